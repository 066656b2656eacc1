// Random records, from fixed seeds, come back from a container as they went in.

#include "Container/Container.h"
#include "clc-tools/reader.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace clc {
namespace {

class Generator {
public:
  explicit Generator(unsigned seed) : random(seed) {}

  Container container() {
    Container result = {{maybe(text())}};
    for (std::uint32_t module = 0, count = 1 + below(3); module < count; ++module) {
      result.reflection.modules.push_back({text() + std::to_string(module),
                                           {1, below(7)},
                                           32U << below(2),
                                           texts(),
                                           texts(),
                                           texts(),
                                           texts()});
      result.contents.push_back({text(), text(), several([&] {
                                   return SourceUnit{text(), text(), text()};
                                 })});
      for (std::uint32_t i = below(12); i > 0; --i)
        result.reflection.kernels.push_back(kernel(text() + std::to_string(i + 10), module));
      for (std::uint32_t id = below(4); id > 0; --id)
        result.reflection.specConstants.push_back(
            {id, maybe(text()), module, maybe(text()), 1U << below(4), random()});
    }
    return result;
  }

private:
  std::uint32_t below(std::uint32_t limit) { return random() % limit; }
  bool coin() { return below(2) == 0; }
  /// Often zero, so that equal records occur and are shared.
  std::uint64_t number() { return coin() ? 0 : random(); }

  template <typename T>
  std::optional<T> maybe(T value) {
    return coin() ? std::optional(value) : std::nullopt;
  }

  template <typename Make>
  std::vector<std::invoke_result_t<Make>> several(Make make) {
    std::vector<std::invoke_result_t<Make>> items(below(4));
    std::ranges::generate(items, make);
    return items;
  }

  std::string text() {
    std::vector<char> characters = several([&] { return "ab\xc3\xff"[below(4)]; });
    return {characters.begin(), characters.end()};
  }

  std::vector<std::string> texts() {
    return several([&] { return text(); });
  }

  std::optional<std::vector<FieldInfo>> fields(int depth) {
    if (depth == 0 || coin())
      return std::nullopt;
    return several([&] {
      return FieldInfo{maybe(text()), maybe(text()), maybe(text()),    number(),
                       number(),      number(),      fields(depth - 1)};
    });
  }

  ArgumentInfo argument() {
    return {maybe(text()),
            static_cast<ArgumentKind>(below(7)),
            maybe(text()),
            maybe(text()),
            static_cast<AddressQualifier>(below(4)),
            static_cast<AccessQualifier>(below(4)),
            maybe(TypeQualifiers{coin(), coin(), coin(), coin()}),
            maybe(number()),
            maybe(number()),
            maybe(number()),
            maybe(number()),
            fields(3)};
  }

  KernelInfo kernel(std::string name, std::uint32_t module) {
    auto size = [&] { return maybe(WorkGroupSize{below(9), below(9), below(9)}); };
    return {std::move(name), module,         several([&] { return argument(); }),
            size(),          size(),         maybe(below(64)),
            maybe(text()),   maybe(text()),  maybe(number()),
            texts(),         maybe(texts()), maybe(texts())};
  }

  std::mt19937_64 random;
};

TEST(RoundTrip, KeepsEveryRecordAndFindsEveryName) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    Container original = Generator(seed).container();
    std::string bytes = *writeContainer("file", original);
    Result<Container> copy = readContainer("file", bytes);
    ASSERT_TRUE(copy && *copy == original);
    ASSERT_EQ(*writeContainer("file", *copy), bytes);

    Pack pack = Pack::openMemory(bytes.data(), bytes.size());
    for (std::uint32_t ordinal = 0; const KernelInfo &info : original.reflection.kernels) {
      const std::string &module = original.reflection.modules[info.module].name;
      clc_kernel kernel = pack.findKernel(info.name.c_str(), module.c_str()).value();
      ASSERT_EQ(kernel.ordinal, ordinal++);
      for (const ArgumentInfo &argument : info.args) {
        if (!argument.name)
          continue;
        auto first = std::ranges::find(info.args, argument.name, &ArgumentInfo::name);
        ASSERT_EQ(pack.findArgument(kernel, argument.name->c_str()).value().index,
                  first - info.args.begin());
      }
    }
  }
}

} // namespace
} // namespace clc
