#include "Bindings/Layouts.h"

#include <fmt/core.h>

namespace clc::bindings {
namespace {

/// "struct Params" as it is spelled outside its namespace.
std::string qualified(const std::string &type, std::string_view space) {
  std::size_t gap = type.find(' ');
  return gap == std::string::npos
             ? type
             : fmt::format("{} {}::{}", type.substr(0, gap), space, type.substr(gap + 1));
}

std::string checksOf(const Twins::Field &field, std::string_view record, std::string_view space) {
  std::string text = fmt::format(
      R"(    static_assert(offsetof(Host, {1}) == {2}, "{0}.{1} is at offset {2} on the device");
    static_assert(sizeof(Host::{1}) == {3}, "{0}.{1} has {3} bytes on the device");
)",
      record, field.name, field.offset, field.size);
  if (field.element)
    text += fmt::format(
        "    static_assert(holds<decltype(Host::{1}), {2}>(), \"{0}.{1} is {3} on the device\");\n",
        record, field.name, qualified(field.element->spelling, space), commentText(field.type));
  return text;
}

} // namespace

std::string emitLayouts(const std::vector<Twins::Record> &records, std::string_view space) {
  std::string text;
  for (const auto &[spelling, label, size, fields] : records) {
    std::string record = commentText(label), checks;
    for (const Twins::Field &field : fields)
      checks += checksOf(field, record, space);
    // Without names there is nothing to check, so only the twin itself will do.
    std::string resembles =
        fields.empty()
            ? fmt::format("std::enable_if_t<std::is_same_v<Host, {}>>", qualified(spelling, space))
            : fmt::format("std::void_t<decltype(Host::{})>", fields.front().name);
    text += fmt::format(R"(
template <>
struct Layout<{0}> {{
  static constexpr bool is_known = true;
  template <typename Host>
  using Resembles = {1};
  template <typename Host>
  static constexpr bool check() {{
{2}    static_assert(sizeof(Host) == {4}, "{3} has {4} bytes on the device");
    return true;
  }}
}};
)",
                        qualified(spelling, space), resembles, checks, record, size);
  }
  return text;
}

} // namespace clc::bindings
