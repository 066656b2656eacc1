#include "Cache/Identity.h"

#include "Cache/Elf.h"
#include "Support/File.h"
#include "Support/Limits.h"
#include "Support/Serialize.h"

#include <fmt/core.h>
#include <zstd.h>

#include <algorithm>
#include <cstdlib>
#include <link.h>
#include <span>

namespace clc::cache {
namespace {

/// The C and C++ runtimes don't count: a security update of them shouldn't empty a team's cache.
bool isCompilerLibrary(std::string_view path) {
  std::string_view name = path.substr(path.rfind('/') + 1);
  return name.starts_with("libLLVM") || name.starts_with("libclang") ||
         name.starts_with("libSPIRV");
}

Result<std::string> identifyByContents(const std::string &path) {
  if (std::optional<Digest> digest = hashFile(path))
    return digest->hex();
  return inputError(path, "cannot read this part of the compiler");
}

/// Appends the folders of a colon-separated list in which $ORIGIN is the folder of `owner`.
void addFolders(std::vector<std::string> &folders, std::string_view list, std::string_view owner) {
  std::string_view origin = owner.substr(0, owner.rfind('/') + 1);
  for (std::size_t start = 0; !list.empty() && start <= list.size();) {
    std::string folder(list.substr(start, list.find(':', start) - start));
    start += folder.size() + 1;
    for (std::string_view variable : {"$ORIGIN", "${ORIGIN}"})
      if (folder.starts_with(variable))
        folder.replace(0, variable.size(), std::string(origin) + '.');
    folders.push_back(folder.empty() ? "." : folder);
  }
}

/// Follows the search order of ld.so(8).
class LibraryWalk {
public:
  Status visit(const std::string &path, const ElfFile &file, std::vector<std::string> rpaths) {
    Result<std::string> id = file.buildId.empty() ? identifyByContents(path) : file.buildId;
    if (!id)
      return id.diagnostics();
    identities += serialize(*id) + serialize(file.size);
    // A worker with a static LLVM has the name of the shared one, which is then never loaded.
    seen.insert(file.soname);

    if (file.runpath.empty())
      addFolders(rpaths, file.rpath, path);
    std::vector<std::string> folders = file.runpath.empty() ? rpaths : std::vector<std::string>();
    if (const char *libraryPath = std::getenv("LD_LIBRARY_PATH"))
      addFolders(folders, libraryPath, path);
    addFolders(folders, file.runpath, path);

    for (const std::string &name : file.needed)
      if (isCompilerLibrary(name) && seen.insert(name).second)
        if (Status status = visitLibrary(name, file, folders, rpaths); !status)
          return status;
    return ok();
  }

  Digest digest() const { return hashBytes(identities); }

private:
  Status visitLibrary(const std::string &name, const ElfFile &user,
                      const std::vector<std::string> &folders,
                      const std::vector<std::string> &rpaths) {
    std::optional<Status> status;
    auto tryPath = [&](const std::string &path) {
      if (std::optional<ElfFile> file = readElfFile(path); file && file->machine == user.machine)
        status = visit(path, *file, rpaths);
      return status.has_value();
    };
    auto tryFolder = [&](const std::string &folder) { return tryPath(folder + '/' + name); };
    bool found = name.find('/') != std::string::npos
                     ? tryPath(name)
                     : std::ranges::any_of(folders, tryFolder) ||
                           std::ranges::any_of(systemPaths(name), tryPath);
    return found ? *status : inputError(name, "cannot find this library");
  }

  /// Every format of the loader's cache ends in a table of full paths, which is all we need of it.
  std::vector<std::string> systemPaths(const std::string &name) {
    if (!loaderCache) {
      Result<std::string> bytes = readFile("/etc/ld.so.cache", 64 * limits::mebibyte);
      loaderCache = bytes ? std::move(*bytes) : "";
    }
    std::vector<std::string> paths;
    std::string ending = '/' + name + '\0';
    for (std::size_t at = 0; (at = loaderCache->find(ending, at)) != std::string::npos; ++at)
      paths.emplace_back(loaderCache->c_str() + (loaderCache->rfind('\0', at) + 1));
    for (const char *folder : {"/usr/lib/" CLC_LIBRARY_ARCHITECTURE, "/usr/lib64", "/usr/lib"})
      paths.push_back(fmt::format("{}/{}", folder, name));
    return paths;
  }

  std::string identities;
  std::set<std::string> seen;
  std::optional<std::string> loaderCache;
};

struct LoadedFile {
  std::string path;
  std::string buildId;
};

int collectLoadedFile(dl_phdr_info *info, std::size_t /*size*/, void *files) {
  auto here = reinterpret_cast<std::uintptr_t>(&collectLoadedFile);
  bool matters = isCompilerLibrary(info->dlpi_name);
  LoadedFile file{*info->dlpi_name ? info->dlpi_name : "/proc/self/exe"};
  for (const ElfW(Phdr) & segment : std::span(info->dlpi_phdr, info->dlpi_phnum)) {
    std::uintptr_t start = info->dlpi_addr + segment.p_vaddr;
    matters |= segment.p_type == PT_LOAD && here - start < segment.p_memsz;
    if (segment.p_type == PT_NOTE && file.buildId.empty())
      // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as integers.
      file.buildId = findBuildId({reinterpret_cast<const char *>(start), segment.p_memsz});
  }
  if (matters)
    static_cast<std::vector<LoadedFile> *>(files)->push_back(std::move(file));
  return 0;
}

} // namespace

Result<Digest> identifyProgram(const std::string &path) {
  // A file that isn't ELF has no build id and needs no libraries.
  LibraryWalk walk;
  if (Status status = walk.visit(path, readElfFile(path).value_or(ElfFile()), {}); !status)
    return status.diagnostics();
  return walk.digest();
}

Result<Digest> identifySelf() {
  std::vector<LoadedFile> files;
  dl_iterate_phdr(collectLoadedFile, &files);
  // The bytes of a container depend on zstd too.
  std::string identities = serialize(ZSTD_versionNumber());
  for (const LoadedFile &file : files) {
    Result<std::string> id = file.buildId.empty() ? identifyByContents(file.path) : file.buildId;
    if (!id)
      return id.diagnostics();
    identities += serialize(*id);
  }
  return hashBytes(identities);
}

} // namespace clc::cache
