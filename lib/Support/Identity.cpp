#include "Support/Identity.h"

#include "Support/Align.h"
#include "Support/File.h"

#include <dlfcn.h>
#include <link.h>
#include <sys/auxv.h>

#include <climits>
#include <cstdlib>
#include <cstring>

namespace clc {
namespace {

/// The C and C++ runtimes don't count: a security update of them shouldn't empty a team's cache.
bool isCompilerLibrary(std::string_view path) {
  std::string_view name = path.substr(path.rfind('/') + 1);
  return name.starts_with("libLLVM") || name.starts_with("libclang") ||
         name.starts_with("libSPIRV");
}

std::string findBuildId(std::string_view notes) {
  auto take = [&](std::size_t size) {
    std::string_view field = notes.substr(0, size);
    notes.remove_prefix(std::min<std::size_t>(alignUp(field.size(), 4), notes.size()));
    return field;
  };
  for (ElfW(Nhdr) header; notes.size() >= sizeof header;) {
    std::memcpy(&header, take(sizeof header).data(), sizeof header);
    std::string_view owner = take(header.n_namesz);
    std::string_view value = take(header.n_descsz);
    if (header.n_type == NT_GNU_BUILD_ID && owner.starts_with(ELF_NOTE_GNU))
      return std::string(value);
  }
  return {};
}

struct Object {
  std::string path;
  std::string buildId;
};

int collectObject(dl_phdr_info *info, std::size_t /*size*/, void *objects) {
  auto here = reinterpret_cast<std::uintptr_t>(&collectObject);
  bool matters = isCompilerLibrary(info->dlpi_name);
  Object object{info->dlpi_name};
  for (const ElfW(Phdr) & segment : std::span(info->dlpi_phdr, info->dlpi_phnum)) {
    std::uintptr_t start = info->dlpi_addr + segment.p_vaddr;
    matters |= segment.p_type == PT_LOAD && here - start < segment.p_memsz;
    if (segment.p_type == PT_NOTE && object.buildId.empty())
      // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as integers.
      object.buildId = findBuildId({reinterpret_cast<const char *>(start), segment.p_memsz});
  }
  if (matters)
    static_cast<std::vector<Object> *>(objects)->push_back(std::move(object));
  return 0;
}

} // namespace

Result<Identity> identifySelf() {
  std::vector<Object> objects;
  dl_iterate_phdr(collectObject, &objects);
  Identity identity;
  std::string ids;
  for (auto &[name, id] : objects) {
    std::string path = name.empty() ? ownFile() : name;
    identity.files.push_back({path, fingerprintOf(path)});
    if (id.empty()) {
      std::optional<Digest> contents = hashFile(path);
      if (!contents)
        return inputError(path, "cannot read this part of the compiler");
      id = contents->hex();
    }
    ids += serialize(id);
  }
  identity.digest = hashBytes(ids);
  return identity;
}

std::string ownFile() {
  Dl_info symbol{};
  link_map *object = nullptr;
  dladdr1(reinterpret_cast<void *>(&ownFile), &symbol, reinterpret_cast<void **>(&object),
          RTLD_DL_LINKMAP);
  // The program has no name in the link map, and a chroot may have no /proc.
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const char *asStarted = reinterpret_cast<const char *>(getauxval(AT_EXECFN));
  char path[PATH_MAX];
  for (const char *name : {object ? object->l_name : "", "/proc/self/exe", asStarted})
    if (name && realpath(name, path))
      return path;
  return {};
}

} // namespace clc
