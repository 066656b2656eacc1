// What the tools take and refuse: old files, future files and damaged ones.

#include "Container/Pieces.h"
#include "Container/Samples.h"
#include "clc-tools/reader.h"
#include "clc-tools/reader.hpp"
#include "runtime/choice/Choice.h"

#include <gtest/gtest.h>
#include <xxhash.h>

#include <algorithm>
#include <numeric>

namespace clc::test {
namespace {

bool holdsTheSample(const std::string &bytes) {
  Result<Container> container = readContainer("file", bytes);
  return container && *container == sampleContainer();
}

std::string refusal(const std::string &bytes) {
  Result<Container> container = readContainer("file", bytes);
  return container ? "accepted" : container.diagnostics().front().message;
}

TEST(Format, GoldenFileIsRead) { EXPECT_TRUE(holdsTheSample(golden())); }

TEST(Format, GoldenFileWithBinariesIsRead) {
  EXPECT_TRUE(*readContainer("file", bakedGolden()) == bakedSampleContainer());
}

TEST(Format, BinariesAreOptionalPartsOfVersion11) {
  EXPECT_EQ(Pieces(*writeContainer("file", sampleContainer())).header.version, 1U);
  Pieces pieces(*writeContainer("file", bakedSampleContainer()));
  EXPECT_EQ(pieces.header.version, 1U | 1U << 16);
  // This is all that a reader of format 1.0 looks at.
  EXPECT_EQ(std::erase_if(pieces.tables, [](auto &t) { return !(t.flags & PartIsRequired); }), 2U);
  EXPECT_TRUE(holdsTheSample(pieces.join()));
}

TEST(Format, DamagedBinaryCostsOnlyItself) {
  std::string bytes = bakedGolden();
  ++bytes.back();
  Result<Container> container = readContainer("file", bytes);
  ASSERT_TRUE(container);
  Container rest = bakedSampleContainer();
  rest.contents[1].binaries.clear();
  EXPECT_TRUE(*container == rest);
  EXPECT_TRUE(container.diagnostics().at(0).message.starts_with("the binary of the module 'f32'"));
}

TEST(Format, GoldenFileWithBuildsIsRead) {
  EXPECT_TRUE(*readContainer("file", goldenWithBuilds()) == sampleContainerWithBuilds());
}

TEST(Format, BuildsAreOptionalUnlessAModuleHasNoGenericOne) {
  auto isOptional = [](auto &table) { return !(table.flags & PartIsRequired); };
  Container container = sampleContainerWithBuilds();
  EXPECT_EQ(std::ranges::count_if(Pieces(*writeContainer("file", container)).tables, isOptional),
            6);

  container.contents[1].lacksGeneric = false;
  Pieces pieces(*writeContainer("file", container));
  EXPECT_EQ(pieces.header.version, 1U | 2U << 16);
  EXPECT_EQ(std::erase_if(pieces.tables, isOptional), 7U);
  std::string bytes = pieces.join();
  Pack pack = Pack::openMemory(bytes.data(), bytes.size());
  EXPECT_EQ(pack.unpack(pack.modules()[0]), "first module");
}

TEST(Format, PublicReaderShowsBuildsAndBinaries) {
  Container container = sampleContainerWithBuilds();
  std::string bytes = goldenWithBuilds();
  Pack pack = Pack::openMemory(bytes.data(), bytes.size());
  auto binary = pack.binaries()[0];
  const BakedBinary &baked = container.contents[binary.module].binaries.at(0);
  EXPECT_EQ(binary.device, baked.driver.device);
  EXPECT_EQ(binary.options, baked.options);
  EXPECT_EQ(pack.unpack(binary), baked.bytes);
  EXPECT_THROW(pack.binaries()[pack.binaries().size()], PackError);

  for (clc_module module : pack.modules()) {
    const ModuleContents &contents = container.contents[module.index];
    EXPECT_EQ(module.lacks_generic_build, contents.lacksGeneric);
    ASSERT_EQ(module.build_count, contents.builds.size());
    for (clc_device_build build : pack.builds(module)) {
      const DeviceBuild &written = contents.builds[build.index];
      EXPECT_EQ(build.device, written.device);
      EXPECT_EQ(int{build.form}, int{written.form});
      ASSERT_GT(build.unit_count, 0U);
      EXPECT_EQ(pack.unpack(build, 0),
                build.form == CLC_FORM_SPIRV ? written.code.spirv : written.code.sources[0].text);
      EXPECT_THROW(pack.unpack(build, build.unit_count), PackError);
    }
  }
}

TEST(Format, GoldenFileForVulkanIsRead) {
  EXPECT_TRUE(*readContainer("file", goldenForVulkan()) == sampleContainerForVulkan());
}

TEST(Format, OnlyVersion13HasTheLongerRecordsOfBuilds) {
  auto strideOf = [](const Pieces &pieces) {
    return std::ranges::find(pieces.tables, "BLDS", &Pieces::Table::id)->stride;
  };
  Pieces pieces(*writeContainer("file", sampleContainerForVulkan()));
  EXPECT_EQ(pieces.header.version, 1U | 3U << 16);
  EXPECT_EQ(strideOf(pieces), 20U);
  EXPECT_EQ(strideOf(Pieces(*writeContainer("file", sampleContainerWithBuilds()))), 16U);
}

TEST(Format, NoOpenClDeviceGetsABuildForVulkan) {
  std::string bytes = goldenForVulkan();
  Pack pack = Pack::openMemory(bytes.data(), bytes.size());
  for (const char *vendor : {"vendor", "vulkan", ""}) {
    DeviceFacts device = {.vendor = vendor,
                          .version = "OpenCL 3.0",
                          .intermediateLanguages = "SPIR-V_1.4",
                          .addressBits = 64};
    Candidate chosen;
    EXPECT_EQ(clc_choose_build(pack.get(), 1, &device, &chosen, nullptr), CLC_UNSUPPORTED_DEVICE);
  }
}

TEST(Format, BuildOfALaterFormIsPassedOver) {
  std::string bytes =
      Pieces(goldenWithBuilds()).edit<CodeRecord>("CODE", 0, [](auto &r) { r.form = 99; }).join();
  Pack pack = Pack::openMemory(bytes.data(), bytes.size());
  DeviceFacts device = {.vendor = "vendor", .version = "OpenCL 3.0"};
  Candidate chosen;
  ASSERT_EQ(clc_choose_build(pack.get(), 0, &device, &chosen, nullptr), CLC_OK);
  EXPECT_STREQ(chosen.device, "other device");
  EXPECT_NE(refusal(bytes).find(clc_status_string(CLC_TOO_NEW)), std::string::npos);
}

TEST(Format, ChecksumIsXxh64) {
  std::string bytes(200, '\0');
  std::iota(bytes.begin(), bytes.end(), 100);
  for (std::size_t size = 0; size <= bytes.size(); ++size)
    EXPECT_EQ(clc_checksum(bytes.data(), size, size << 30), XXH64(bytes.data(), size, size << 30));
}

TEST(Format, LongerRecordsAreRead) {
  Pieces pieces;
  pieces.header.version |= 7 << 16;
  for (Pieces::Table &table : pieces.tables) {
    if (table.id == "STRS")
      continue;
    std::string longer;
    for (std::size_t i = 0; i < table.bytes.size(); i += table.stride)
      longer += table.bytes.substr(i, table.stride) + std::string(12, '\xff');
    table.bytes = longer;
    table.stride += 12;
  }
  EXPECT_TRUE(holdsTheSample(pieces.join()));
}

TEST(Format, UnknownOptionalPartIsSkipped) {
  Pieces pieces;
  pieces.tables.insert(pieces.tables.begin(), {"NEWS", 0, 1, "odd"});
  EXPECT_TRUE(holdsTheSample(pieces.join()));
}

TEST(Format, UnknownRequiredPartIsRefusedByName) {
  Pieces pieces;
  pieces.tables.push_back({"NEWS", PartIsRequired, 4, "news"});
  EXPECT_EQ(open(pieces.join()), CLC_TOO_NEW);
  EXPECT_EQ(refusal(pieces.join()),
            "the container has the required part 'NEWS', which needs a newer reader");
}

TEST(Format, NewerMajorVersionIsRefusedByName) {
  std::string bytes = golden();
  store(bytes, MagicSize, 2 | 3 << 16);
  EXPECT_EQ(open(bytes), CLC_TOO_NEW);
  EXPECT_EQ(refusal(bytes),
            "the container has format version 2.3, which is newer than this reader's 1");
}

TEST(Format, EverySingleByteChangeIsRefused) {
  std::string bytes = golden();
  std::size_t tablesEnd = Pieces().header.tablesEnd;
  auto isAccepted = [&](std::size_t changed) {
    return changed < tablesEnd ? open(bytes) == CLC_OK : bool(readContainer("file", bytes));
  };
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    for (int value = 1; value < 256; ++value) {
      ++bytes[i];
      ASSERT_FALSE(isAccepted(i)) << "byte " << i << " plus " << value;
    }
    ++bytes[i];
  }
  EXPECT_TRUE(holdsTheSample(bytes));
}

TEST(Format, NoWordLeadsOutsideTheFile) {
  std::size_t refused = 0;
  for (std::size_t offset = MagicSize; offset < Pieces().header.tablesEnd; offset += 4)
    for (std::uint32_t value : {0U, 1U, 5U, 1000U, 0x80000000U, 0xffffffffU}) {
      std::string bytes = golden();
      store(bytes, offset, value);
      reseal(bytes);
      refused += !readContainer("file", bytes);
    }
  EXPECT_GT(refused, 500U);
}

TEST(Format, DeclaredSizesAreLimited) {
  std::string bytes = golden();
  store(bytes, MagicSize + offsetof(Header, totalSize), std::uint32_t{CLC_MAX_CONTAINER_SIZE + 1});
  EXPECT_EQ(open(bytes), CLC_TOO_LARGE);

  auto withSize = [](std::uint32_t size) {
    return Pieces().edit<ModuleRecord>("MODS", 0, [&](auto &m) { m.spirv.size = size; });
  };
  EXPECT_EQ(open(withSize(CLC_MAX_UNPACKED_SIZE).join()), CLC_OK);
  EXPECT_EQ(open(withSize(CLC_MAX_UNPACKED_SIZE + 1).join()), CLC_TOO_LARGE);

  Pieces many = withSize(CLC_MAX_UNPACKED_SIZE);
  for (int i = 0; i < 4; ++i)
    many["MODS"] += many["MODS"].substr(0, sizeof(ModuleRecord));
  EXPECT_EQ(refusal(many.join()), "the container unpacks to more than the limit of 1024 MiB");
}

/// The first argument becomes `depth` levels of `width` members that share one long name.
std::string nestedFields(std::uint32_t depth, std::uint32_t width) {
  Pieces pieces;
  StringRef name = pieces["STRS"].size();
  pieces["STRS"] += std::string(10'000, 'n') + '\0';
  std::string &fields = pieces["FLDS"];
  Run level = {};
  for (std::uint32_t i = 0; i < depth; ++i) {
    FieldRecord field = {.name = name, .flags = HasFields, .fields = level};
    level = {std::uint32_t(fields.size() / sizeof field), width};
    for (std::uint32_t j = 0; j < width; ++j)
      fields.append(reinterpret_cast<const char *>(&field), sizeof field);
  }
  return pieces.edit<TypeRecord>("TYPS", 0, [&](auto &type) { type.fields = level; }).join();
}

TEST(Format, SharedFieldsCannotExhaustMemoryOrStack) {
  EXPECT_EQ(refusal(nestedFields(255, 1)), "accepted");
  EXPECT_EQ(refusal(nestedFields(256, 1)), "types nest deeper than the limit of 255");
  EXPECT_EQ(refusal(nestedFields(60, 2)),
            "the container unpacks to more than the limit of 1024 MiB");
}

TEST(Format, TextWithANulIsNotCutShort) {
  Container container = sampleContainer();
  container.reflection.tag = std::string("a\0b", 3);
  EXPECT_FALSE(writeContainer("file", container));
}

TEST(Format, AbsencesComeBackAndAreChecked) {
  Container container = sampleContainerWithBuilds();
  const KernelInfo &kernel = container.reflection.kernels[0];
  container.contents[kernel.module].builds[0].code.absentKernels = {kernel.name};
  std::string bytes = *writeContainer("a", container);
  EXPECT_EQ(*readContainer("a", bytes), container);
  EXPECT_EQ(bytes[MagicSize + 2], MinorVersionOfDescriptions);

  auto statusWith = [&](auto change) {
    return open(Pieces(bytes).edit<AbsenceRecord>("LACK", 0, change).join());
  };
  EXPECT_EQ(statusWith([](auto &) {}), CLC_OK);
  EXPECT_EQ(statusWith([](auto &r) { r.kernel = 99; }), CLC_DAMAGED);
  EXPECT_EQ(statusWith([](auto &r) { r.build = 4; }), CLC_DAMAGED);
}

} // namespace
} // namespace clc::test
