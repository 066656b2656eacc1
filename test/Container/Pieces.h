// The stored containers, and a way to damage them. This needs only the reader.

#ifndef CLC_TEST_CONTAINER_PIECES_H
#define CLC_TEST_CONTAINER_PIECES_H

#include "Container/Records.h"
#include "clc-tools/reader.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <functional>
#include <iterator>
#include <vector>

namespace clc::test {

using namespace format;

inline std::string readInput(const std::string &name) {
  std::ifstream file(INPUTS "/" + name, std::ios::binary);
  EXPECT_TRUE(file) << name;
  return {std::istreambuf_iterator<char>(file), {}};
}

inline std::string golden() { return readInput("records-1.clpack"); }

inline std::string bakedGolden() { return readInput("records-1.1.clpack"); }

inline std::string goldenWithBuilds() { return readInput("records-1.2.clpack"); }

inline std::string goldenForVulkan() { return readInput("records-1.3.clpack"); }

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
inline clc_status open(const std::string &bytes) {
  std::vector<char> exact(bytes.begin(), bytes.end());
  clc_pack *pack = nullptr;
  clc_status status = clc_pack_open_memory(exact.data(), exact.size(), &pack, nullptr);
  EXPECT_EQ(pack != nullptr, status == CLC_OK);
  clc_pack_close(pack);
  return status;
}

} // namespace clc::test

#endif
