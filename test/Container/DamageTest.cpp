// What the reader alone refuses. These tests also run on the targets of cross builds.

#include "Container/Pieces.h"
#include "clc-tools/reader.hpp"

namespace clc::test {
namespace {

/// Opens the container and unpacks all of it.
std::string refusal(const std::string &bytes) {
  try {
    Pack pack = Pack::openMemory(bytes.data(), bytes.size());
    for (clc_module module : pack.modules()) {
      if (module.size > 0)
        pack.unpack(module);
      for (std::uint32_t i = 0; i < module.source_count; ++i)
        pack.unpackSource(module, i);
    }
    return "accepted";
  } catch (const PackError &error) {
    return error.what();
  }
}

TEST(Damage, RecordsOfBinariesAreChecked) {
  auto statusWith = [](auto change) {
    return open(Pieces(bakedGolden()).edit<BinaryRecord>("BINS", 0, change).join());
  };
  EXPECT_EQ(statusWith([](auto &) {}), CLC_OK);
  EXPECT_EQ(statusWith([](auto &b) { b.module = 2; }), CLC_DAMAGED);
  EXPECT_EQ(statusWith([](auto &b) { b.identity[DriverVariables] = UINT32_MAX; }), CLC_DAMAGED);
  EXPECT_EQ(statusWith([](auto &b) { b.storedOptions = UINT32_MAX; }), CLC_DAMAGED);
  EXPECT_EQ(statusWith([](auto &b) { b.options = UINT32_MAX; }), CLC_DAMAGED);
  EXPECT_EQ(statusWith([](auto &b) { ++b.settings.count; }), CLC_DAMAGED);
  EXPECT_EQ(statusWith([](auto &b) { b.binary.offset = UINT32_MAX; }), CLC_DAMAGED);
}

template <typename Record>
std::string refusalWith(const char *part, auto change) {
  return refusal(Pieces(goldenWithBuilds()).edit<Record>(part, 0, change).join());
}

TEST(Damage, RecordsOfBuildsAreChecked) {
  EXPECT_EQ(refusalWith<CodeRecord>("CODE", [](auto &) {}), "accepted");
  for (const std::string &message :
       {refusalWith<BinaryRecord>("BINS", [](auto &r) { r.flags = 4 << BuildNumberShift; }),
        refusalWith<ExtraRecord>("MEXT", [](auto &r) { r.builds.count = 99; }),
        refusalWith<ExtraRecord>("MEXT", [](auto &r) { r.conditionalOptions = UINT32_MAX; }),
        refusalWith<BuildRecord>("BLDS", [](auto &r) { r.code = 99; }),
        refusalWith<BuildRecord>("BLDS", [](auto &r) { r.vendor = UINT32_MAX; }),
        refusal(Pieces(goldenForVulkan())
                    .edit<BuildRecord>("BLDS", 0, [](auto &r) { r.description = UINT32_MAX; })
                    .join()),
        refusalWith<CodeRecord>("CODE", [](auto &r) { r.spirv.offset = UINT32_MAX; }),
        refusalWith<CodeRecord>("CODE", [](auto &r) { r.sources.count = 99; }),
        refusalWith<CodeRecord>("CODE", [](auto &r) { r.limits.count = 99; }),
        refusalWith<CodeRecord>("CODE", [](auto &r) { r.shapes.count = 99; }),
        refusalWith<ShapeRecord>("SHPS", [](auto &r) { r.kernel = UINT32_MAX; })})
    EXPECT_TRUE(message.starts_with("damaged container: record")) << message;
}

TEST(Damage, EveryTruncationIsRefused) {
  std::string bytes = golden();
  for (std::size_t size = 0; size < bytes.size(); ++size)
    EXPECT_EQ(open(bytes.substr(0, size)), size < MagicSize ? CLC_NOT_A_CONTAINER : CLC_DAMAGED);
  EXPECT_EQ(open(bytes + '\0'), CLC_DAMAGED);
}

TEST(Damage, OffsetsAreCheckedEvenWithARightChecksum) {
  auto damaged = [](Pieces &pieces) { return open(pieces.join()) == CLC_DAMAGED; };
  auto kernel = [&](auto change) {
    return damaged(Pieces().edit<KernelRecord>("KERN", 0, change));
  };
  EXPECT_FALSE(kernel([](auto &) {}));
  EXPECT_TRUE(kernel([](auto &k) { k.name = Pieces()["STRS"].size(); }));
  EXPECT_TRUE(kernel([](auto &k) { k.module = 2; }));
  EXPECT_TRUE(kernel([](auto &k) { k.arguments.count = 3; }));
  EXPECT_TRUE(kernel([](auto &k) { k.calls = {1, UINT32_MAX}; }));
  EXPECT_TRUE(damaged(Pieces().edit<FieldRecord>("FLDS", 0, [](auto &f) { f.fields = {0, 1}; })));
  EXPECT_TRUE(damaged(Pieces().edit<ModuleRecord>("MODS", 1, [](auto &m) { ++m.spirv.offset; })));
  EXPECT_TRUE(damaged(Pieces().edit<ConstantRecord>("CONS", 0, [](auto &c) { c.size = 16; })));
}

TEST(Damage, EveryFlippedBitIsRefused) {
  std::string bytes = golden();
  ASSERT_EQ(refusal(bytes), "accepted");
  for (std::size_t bit = 0; bit < 8 * bytes.size(); ++bit) {
    std::string changed = bytes;
    changed[bit / 8] ^= 1 << bit % 8;
    ASSERT_NE(refusal(changed), "accepted") << "bit " << bit;
  }
}

TEST(Damage, SizesThatWrapAroundIn32BitsAreRefused) {
  auto statusWith = [](std::size_t offset, std::uint32_t value) {
    std::string bytes = golden();
    store(bytes, offset, value);
    reseal(bytes);
    return open(bytes);
  };
  std::size_t partCount = MagicSize + offsetof(Header, partCount);
  EXPECT_EQ(statusWith(partCount, Pieces().header.partCount), CLC_OK);
  EXPECT_EQ(statusWith(partCount, Pieces().header.partCount + (1U << 30)), CLC_DAMAGED);
  for (std::size_t i = 0; i < Pieces().header.partCount; ++i) {
    std::size_t entry = PartTableStart + i * sizeof(Part);
    EXPECT_EQ(statusWith(entry + offsetof(Part, count), 1U << 30), CLC_DAMAGED);
    EXPECT_EQ(statusWith(entry + offsetof(Part, offset), UINT32_MAX), CLC_DAMAGED);
  }
}

TEST(Damage, MessageGivesTheSizes) {
  std::string bytes = golden();
  EXPECT_EQ(refusal(bytes.substr(0, 100)),
            "damaged container: it has 100 bytes but should have " + std::to_string(bytes.size()));
}

} // namespace
} // namespace clc::test
