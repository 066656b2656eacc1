#include "Cache/Elf.h"

#include "Support/Descriptor.h"

#include <algorithm>
#include <climits>
#include <cstring>
#include <fcntl.h>
#include <link.h>
#include <sys/stat.h>
#include <unistd.h>

namespace clc::cache {
namespace {

using FileHeader = ElfW(Ehdr);
using Segment = ElfW(Phdr);
using DynamicEntry = ElfW(Dyn);
using NoteHeader = ElfW(Nhdr);

constexpr unsigned char nativeClass = sizeof(void *) == 8 ? ELFCLASS64 : ELFCLASS32;

/// Returns fewer records than asked for if the file is cut short or the count is absurd.
template <typename T>
std::vector<T> readRecords(const Descriptor &file, std::uint64_t offset, std::uint64_t count) {
  constexpr std::uint64_t maxCount = 1 << 16;
  std::vector<T> records(std::min(count, maxCount));
  ssize_t size =
      ::pread(file.get(), records.data(), records.size() * sizeof(T), static_cast<off_t>(offset));
  records.resize(std::max<ssize_t>(size, 0) / sizeof(T));
  return records;
}

std::uint64_t fileOffsetOf(std::uint64_t address, const std::vector<Segment> &segments) {
  for (const Segment &segment : segments)
    if (segment.p_type == PT_LOAD && address - segment.p_vaddr < segment.p_filesz)
      return address - segment.p_vaddr + segment.p_offset;
  return 0;
}

void readDynamicSegment(const Descriptor &file, const Segment &dynamic,
                        const std::vector<Segment> &segments, ElfFile &elf) {
  std::vector<DynamicEntry> entries =
      readRecords<DynamicEntry>(file, dynamic.p_offset, dynamic.p_filesz / sizeof(DynamicEntry));
  auto table = std::ranges::find(entries, DT_STRTAB, &DynamicEntry::d_tag);
  if (table == entries.end())
    return;
  std::uint64_t strings = fileOffsetOf(table->d_un.d_ptr, segments);
  auto stringOf = [&](const DynamicEntry &entry, std::size_t limit) {
    std::vector<char> text = readRecords<char>(file, strings + entry.d_un.d_val, limit);
    return std::string(text.begin(), std::ranges::find(text, '\0'));
  };
  for (const DynamicEntry &entry : entries) {
    if (entry.d_tag == DT_NEEDED)
      elf.needed.push_back(stringOf(entry, PATH_MAX));
    else if (entry.d_tag == DT_SONAME)
      elf.soname = stringOf(entry, PATH_MAX);
    else if (entry.d_tag == DT_RPATH)
      elf.rpath = stringOf(entry, 4 * PATH_MAX);
    else if (entry.d_tag == DT_RUNPATH)
      elf.runpath = stringOf(entry, 4 * PATH_MAX);
  }
}

} // namespace

std::string findBuildId(std::string_view notes) {
  auto take = [&](std::size_t size) {
    std::string_view field = notes.substr(0, size);
    notes.remove_prefix(std::min((field.size() + 3) & ~std::size_t{3}, notes.size()));
    return field;
  };
  while (notes.size() >= sizeof(NoteHeader)) {
    NoteHeader header;
    std::memcpy(&header, take(sizeof header).data(), sizeof header);
    std::string_view owner = take(header.n_namesz);
    std::string_view value = take(header.n_descsz);
    if (header.n_type == NT_GNU_BUILD_ID && owner.starts_with(ELF_NOTE_GNU))
      return std::string(value);
  }
  return {};
}

std::optional<ElfFile> readElfFile(const std::string &path) {
  Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status = {};
  if (!file || ::fstat(file.get(), &status) != 0)
    return std::nullopt;
  std::vector<FileHeader> headers = readRecords<FileHeader>(file, 0, 1);
  if (headers.empty() || std::memcmp(headers[0].e_ident, ELFMAG, SELFMAG) != 0 ||
      headers[0].e_ident[EI_CLASS] != nativeClass)
    return std::nullopt;

  ElfFile elf{static_cast<std::uint64_t>(status.st_size), headers[0].e_machine};
  std::vector<Segment> segments =
      readRecords<Segment>(file, headers[0].e_phoff, headers[0].e_phnum);
  for (const Segment &segment : segments) {
    if (segment.p_type == PT_DYNAMIC) {
      readDynamicSegment(file, segment, segments, elf);
    } else if (segment.p_type == PT_NOTE && elf.buildId.empty()) {
      std::vector<char> notes = readRecords<char>(file, segment.p_offset, segment.p_filesz);
      elf.buildId = findBuildId({notes.data(), notes.size()});
    }
  }
  return elf;
}

} // namespace clc::cache
