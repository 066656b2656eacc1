// Reads what identifies a program or shared library, from a few pages of it.

#ifndef CLC_CACHE_ELF_H
#define CLC_CACHE_ELF_H

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clc::cache {

struct ElfFile {
  std::uint64_t size = 0;
  unsigned machine = 0;
  std::string buildId; ///< Empty if it has none.
  std::string soname;
  std::vector<std::string> needed;
  std::string rpath;
  std::string runpath;
};

/// Returns nothing unless the file is ELF, with the word size of this program.
std::optional<ElfFile> readElfFile(const std::string &path);

/// Returns the build id in the bytes of a note segment, or an empty string.
std::string findBuildId(std::string_view notes);

} // namespace clc::cache

#endif
