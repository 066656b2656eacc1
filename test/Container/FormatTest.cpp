// What the reader takes and refuses: old files, future files and damaged ones.

#include "Container/Samples.h"
#include "Runtime/Choice.h"
#include "Support/File.h"
#include "Support/Limits.h"
#include "clc-tools/reader.h"
#include "clc-tools/reader.hpp"

#include <gtest/gtest.h>
#include <xxhash.h>

#include <algorithm>
#include <functional>
#include <numeric>

namespace clc::test {
namespace {

using namespace format;

const std::string goldenPath = INPUTS "/records-1.clpack";

std::string golden() { return *readFile(goldenPath, limits::containerSize); }

std::string bakedGolden() { return *readFile(INPUTS "/records-1.1.clpack", limits::containerSize); }

std::string goldenWithBuilds() {
  return *readFile(INPUTS "/records-1.2.clpack", limits::containerSize);
}

/// A container taken apart, to be put together again with changes.
struct Pieces {
  struct Table {
    std::string id;
    std::uint32_t flags, stride;
    std::string bytes;
  };

  explicit Pieces(const std::string &bytes = golden())
      : header(load<Header>(bytes, MagicSize)), frames(bytes.substr(header.tablesEnd)) {
    for (std::size_t i = 0; i < header.partCount; ++i) {
      std::size_t entry = PartTableStart + i * sizeof(Part);
      auto part = load<Part>(bytes, entry);
      tables.push_back({bytes.substr(entry, 4), part.flags, part.stride,
                        bytes.substr(part.offset, part.count * part.stride)});
    }
  }

  std::string &operator[](std::string_view id) {
    return std::ranges::find(tables, id, &Table::id)->bytes;
  }

  template <typename Record>
  Pieces &edit(std::string_view id, std::size_t index,
               const std::function<void(Record &)> &change) {
    auto record = load<Record>((*this)[id], index * sizeof(Record));
    change(record);
    store((*this)[id], index * sizeof(Record), record);
    return *this;
  }

  std::string join() {
    std::string bytes = CLC_PACK_MAGIC;
    bytes.resize(PartTableStart + tables.size() * sizeof(Part));
    for (std::size_t i = 0; const Table &table : tables) {
      store(bytes, PartTableStart + i++ * sizeof(Part),
            Part{load<std::uint32_t>(table.id, 0), table.flags, std::uint32_t(bytes.size()),
                 std::uint32_t(table.bytes.size() / table.stride), table.stride});
      bytes += table.bytes;
    }
    header.partCount = tables.size();
    header.tablesEnd = bytes.size();
    store(bytes, MagicSize, header);
    bytes += frames;
    reseal(bytes);
    return bytes;
  }

  Header header;
  std::string frames;
  std::vector<Table> tables;
};

/// Opens a copy that has no slack after it, so that a sanitizer sees any read past the end.
clc_status open(const std::string &bytes) {
  std::vector<char> exact(bytes.begin(), bytes.end());
  clc_pack *pack = nullptr;
  clc_status status = clc_pack_open_memory(exact.data(), exact.size(), &pack, nullptr);
  EXPECT_EQ(pack != nullptr, status == CLC_OK);
  clc_pack_close(pack);
  return status;
}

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

TEST(Format, RecordsOfBinariesAreChecked) {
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

TEST(Format, GoldenFileWithBuildsIsRead) {
  EXPECT_TRUE(*readContainer("file", goldenWithBuilds()) == sampleContainerWithBuilds());
}

TEST(Format, BuildsAreOptionalPartsOfVersion12) {
  Pieces pieces(*writeContainer("file", sampleContainerWithBuilds()));
  EXPECT_EQ(pieces.header.version, 1U | 2U << 16);
  EXPECT_EQ(std::erase_if(pieces.tables, [](auto &t) { return !(t.flags & PartIsRequired); }), 7U);
  std::string bytes = pieces.join();
  Pack pack = Pack::openMemory(bytes.data(), bytes.size());
  EXPECT_EQ(pack.unpack(pack.modules()[0]), "first module");
  EXPECT_STREQ(pack.strings(pack.modules()[1].required_features)[0], CLC_FEATURE_OF_NO_DEVICE);
}

template <typename Record>
std::string refusalWith(const char *part, auto change) {
  return refusal(Pieces(goldenWithBuilds()).edit<Record>(part, 0, change).join());
}

TEST(Format, RecordsOfBuildsAreChecked) {
  EXPECT_EQ(refusalWith<CodeRecord>("CODE", [](auto &) {}), "accepted");
  for (const std::string &message :
       {refusalWith<BinaryRecord>("BINS", [](auto &r) { r.flags = 4 << BuildNumberShift; }),
        refusalWith<ExtraRecord>("MEXT", [](auto &r) { r.builds.count = 99; }),
        refusalWith<ExtraRecord>("MEXT", [](auto &r) { r.conditionalOptions = UINT32_MAX; }),
        refusalWith<BuildRecord>("BLDS", [](auto &r) { r.code = 99; }),
        refusalWith<BuildRecord>("BLDS", [](auto &r) { r.vendor = UINT32_MAX; }),
        refusalWith<CodeRecord>("CODE", [](auto &r) { r.spirv.offset = UINT32_MAX; }),
        refusalWith<CodeRecord>("CODE", [](auto &r) { r.sources.count = 99; }),
        refusalWith<CodeRecord>("CODE", [](auto &r) { r.limits.count = 99; }),
        refusalWith<CodeRecord>("CODE", [](auto &r) { r.shapes.count = 99; }),
        refusalWith<ShapeRecord>("SHPS", [](auto &r) { r.kernel = UINT32_MAX; })})
    EXPECT_TRUE(message.starts_with("damaged container: record")) << message;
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
    EXPECT_EQ(clc_pack_checksum(bytes.data(), size, size << 30),
              XXH64(bytes.data(), size, size << 30));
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

TEST(Format, EveryTruncationIsRefused) {
  std::string bytes = golden();
  for (std::size_t size = 0; size < bytes.size(); ++size)
    EXPECT_EQ(open(bytes.substr(0, size)), size < MagicSize ? CLC_NOT_A_CONTAINER : CLC_DAMAGED);
  EXPECT_EQ(open(bytes + '\0'), CLC_DAMAGED);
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

TEST(Format, OffsetsAreCheckedEvenWithARightChecksum) {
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

} // namespace
} // namespace clc::test
