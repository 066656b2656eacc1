// A way to change a container's bytes and keep them well-formed.

#ifndef CLC_TEST_CONTAINER_RECORDS_H
#define CLC_TEST_CONTAINER_RECORDS_H

#include "runtime/format/Format.h"

#include <cstdint>
#include <cstring>
#include <string>

namespace clc::test {

template <typename Record>
Record load(const std::string &bytes, std::size_t offset) {
  Record record;
  std::memcpy(&record, bytes.data() + offset, sizeof record);
  return record;
}

template <typename Record>
void store(std::string &bytes, std::size_t offset, const Record &record) {
  std::memcpy(bytes.data() + offset, &record, sizeof record);
}

/// Makes the header's size and checksum right again, so that a change reaches the later checks.
inline void reseal(std::string &bytes) {
  if (bytes.size() < format::PartTableStart)
    return;
  auto header = load<format::Header>(bytes, format::MagicSize);
  if (header.tablesEnd < format::PartTableStart || header.tablesEnd > bytes.size())
    return;
  header.totalSize = bytes.size();
  std::uint64_t checksum = format::tablesChecksum(&header, bytes.data());
  header.checksum = {static_cast<std::uint32_t>(checksum),
                     static_cast<std::uint32_t>(checksum >> 32)};
  store(bytes, format::MagicSize, header);
}

} // namespace clc::test

#endif
