#include "Reflection/Json.h"

#include "Reflection/Demangle.h"
#include "Reflection/Spelling.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <concepts>

namespace clc {
namespace {

constexpr unsigned schemaVersion = 1;

/// Writes as it goes: building nlohmann's tree first takes longer than all the rest of a run.
class JsonWriter {
public:
  std::string run(const Reflection &reflection) {
    value(reflection);
    return std::move(out) + '\n';
  }

private:
  void open(char bracket) {
    out += bracket;
    ++depth;
    isFirst = true;
  }
  void newLine() { (out += '\n').append(2 * depth, ' '); }
  void next() {
    if (!std::exchange(isFirst, false))
      out += ',';
    newLine();
  }
  void close(char bracket) {
    --depth;
    if (!std::exchange(isFirst, false))
      newLine();
    out += bracket;
  }
  void key(std::string_view name) {
    next();
    value(name);
    out += ": ";
  }
  void member(std::string_view name, const auto &content) {
    key(name);
    value(content);
  }

  void value(std::integral auto number) { out += std::to_string(number); }
  void value(std::string_view text);
  void value(const std::string &text) { value(std::string_view(text)); }
  template <typename T>
  void value(const std::optional<T> &content) {
    if (content)
      value(*content);
    else
      out += "null";
  }
  void value(const std::vector<std::string> &texts) { listOnOneLine(texts); }
  void value(const WorkGroupSize &size) { listOnOneLine(size); }
  template <typename Record>
  void value(const std::vector<Record> &records) {
    open('[');
    for (const Record &record : records) {
      next();
      value(record);
    }
    close(']');
  }
  void listOnOneLine(const auto &items) {
    out += '[';
    for (const auto &item : items) {
      if (&item != &items.front())
        out += ", ";
      value(item);
    }
    out += ']';
  }

  void value(const TypeQualifiers &qualifiers);
  void value(const FieldInfo &field);
  void value(const ArgumentInfo &arg);
  void value(const KernelInfo &kernel);
  void value(const SpecConstantInfo &constant);
  void value(const ModuleInfo &module);
  void value(const Reflection &reflection);

  std::string out;
  std::size_t depth = 0;
  bool isFirst = true;
};

void JsonWriter::value(std::string_view text) {
  auto isPlain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::ranges::all_of(text, isPlain))
    (out += '"').append(text) += '"';
  else
    out += nlohmann::json(text).dump(-1, ' ', /*ensure_ascii=*/true,
                                     nlohmann::json::error_handler_t::replace);
}

void JsonWriter::value(const TypeQualifiers &qualifiers) {
  std::vector<std::string_view> words;
  for (auto [flag, word] : typeQualifierWords)
    if (qualifiers.*flag)
      words.push_back(word);
  listOnOneLine(words);
}

void JsonWriter::value(const FieldInfo &field) {
  open('{');
  member("name", field.name);
  member("type_name", field.typeName);
  member("base_type", field.baseType);
  member("offset", field.offset);
  member("size", field.size);
  member("alignment", field.alignment);
  member("fields", field.fields);
  close('}');
}

void JsonWriter::value(const ArgumentInfo &arg) {
  open('{');
  member("name", arg.name);
  member("kind", spelling(arg.kind));
  member("type_name", arg.typeName);
  member("base_type", arg.baseType);
  member("address_qualifier", spelling(arg.addressQualifier));
  member("access_qualifier", spelling(arg.accessQualifier));
  member("type_qualifiers", arg.typeQualifiers);
  member("size", arg.size);
  member("alignment", arg.alignment);
  member("pointee_size", arg.pointeeSize);
  member("pointee_alignment", arg.pointeeAlignment);
  member("fields", arg.fields);
  close('}');
}

void JsonWriter::value(const KernelInfo &kernel) {
  open('{');
  member("name", kernel.name);
  member("module", kernel.module);
  member("args", kernel.args);
  member("reqd_work_group_size", kernel.reqdWorkGroupSize);
  member("work_group_size_hint", kernel.workGroupSizeHint);
  member("reqd_sub_group_size", kernel.reqdSubGroupSize);
  member("vec_type_hint", kernel.vecTypeHint);
  member("attributes", kernel.attributes);
  member("local_memory_size", kernel.localMemorySize);
  member("requires", kernel.requiredFeatures);
  member("calls", kernel.calls);
  member("globals", kernel.globals);
  close('}');
}

void JsonWriter::value(const SpecConstantInfo &constant) {
  open('{');
  member("id", constant.id);
  member("name", constant.name);
  member("module", constant.module);
  member("type", constant.type);
  member("size", constant.size);
  key("default");
  // JSON has no number for these.
  if (std::string text = defaultValueText(constant); text == "nan" || text.ends_with("inf"))
    value(text);
  else
    out += text;
  close('}');
}

void JsonWriter::value(const ModuleInfo &module) {
  open('{');
  member("name", module.name);
  member("spirv_version", versionText(module.spirvVersion));
  member("address_bits", module.addressBits);
  member("capabilities", module.capabilities);
  member("spirv_extensions", module.spirvExtensions);
  member("exports", module.exports);
  member("imports", module.imports);
  member("demangled_exports", demangleAll(module.exports));
  member("demangled_imports", demangleAll(module.imports));
  close('}');
}

void JsonWriter::value(const Reflection &reflection) {
  open('{');
  member("schema", schemaVersion);
  member("tag", reflection.tag);
  member("modules", reflection.modules);
  member("kernels", reflection.kernels);
  member("spec_constants", reflection.specConstants);
  close('}');
}

} // namespace

std::string toJson(const Reflection &reflection) { return JsonWriter().run(reflection); }

} // namespace clc
