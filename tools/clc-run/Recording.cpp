#include "Recording.h"

#include "Driver/Pack.h"
#include "Layer/Protocol.h"
#include "Runtime/Identity.h"
#include "Support/File.h"
#include "Support/FolderLock.h"
#include "Support/Limits.h"
#include "Support/Text.h"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <set>

namespace clc::tool {
namespace {

namespace fs = std::filesystem;
using Modules = std::vector<PackModule>;

Result<Modules> readModules(const std::string &path) {
  if (!fs::exists(path))
    return Modules();
  Result<std::string> bytes = readFile(path, limits::containerSize);
  if (!bytes)
    return bytes.diagnostics();
  if (!isContainer(*bytes))
    return inputError(path, "this is no .clpack container");
  return unpackInput(path, std::move(*bytes));
}

std::string folderOf(const std::string &path) { return fs::absolute(path).parent_path(); }

std::set<fs::path> filesOf(const std::string &folder, std::string_view suffix) {
  std::set<fs::path> files;
  for (const fs::path &file : fs::directory_iterator(folder))
    if (file.extension() == suffix)
      files.insert(file);
  return files;
}

/// Returns whether the module is new.
Result<bool> addModule(Modules &modules, const fs::path &file) {
  std::string name = file.stem();
  if (std::ranges::count(modules, name, &PackModule::name) > 0)
    return false;
  Result<Modules> made = readModules(file);
  if (!made)
    return made.diagnostics();
  modules.push_back(std::move(made->front()));
  modules.back().name = name;
  return true;
}

/// Returns whether the binary is new.
bool addBinary(Modules &modules, const fs::path &file) {
  Result<std::string> bytes = readFile(file, limits::moduleSize);
  auto recorded = bytes ? deserialize<layer::RecordedBinary>(*bytes) : std::nullopt;
  if (!recorded || recorded->identity.size() != IdentityFieldCount)
    return false;
  auto module = std::ranges::find(modules, recorded->module, &PackModule::name);
  if (module == modules.end())
    return false;
  const char *identity[IdentityFieldCount];
  std::ranges::transform(recorded->identity, identity, &std::string::c_str);
  BakedBinary binary = {.driver = driverInfoOf(identity, recorded->addressBits),
                        .options = recorded->options,
                        .isFromSource = true,
                        .bytes = std::move(recorded->bytes)};

  std::vector<BakedBinary> &binaries = module->contents.binaries;
  if (std::ranges::count(binaries, binary) > 0)
    return false;
  std::erase_if(binaries, [&](const BakedBinary &old) {
    return old.driver == binary.driver && old.options == binary.options;
  });
  binaries.push_back(std::move(binary));
  return true;
}

Diagnostics failuresIn(const std::string &folder, const std::string &path) {
  Diagnostics warnings;
  for (const fs::path &file : filesOf(folder, layer::failureSuffix)) {
    warnings.push_back(warning(path, "a program is not recorded"));
    if (Result<std::string> log = readFile(file, limits::sourceSize))
      for (std::string_view line : split(*log, "\n"))
        warnings.push_back(note(path, printable(line)));
  }
  return warnings;
}

} // namespace

Status checkRecording(const std::string &path) {
  if (!isContainerPath(path))
    return usageError("--record takes a name that ends in .clpack, not '" + printable(path) + "'");
  if (access(folderOf(path).c_str(), W_OK) != 0)
    return inputError(path, "cannot write in its folder: " + describeError(errno));
  Result<Modules> modules = readModules(path);
  return modules ? ok() : modules.diagnostics();
}

Status addToRecording(const std::string &path, const std::string &folder) {
  Result<Descriptor> lock = lockFolderOf(path);
  if (!lock)
    return lock.diagnostics();
  Result<Modules> modules = readModules(path);
  if (!modules)
    return modules.diagnostics();

  bool isChanged = false;
  for (const fs::path &file : filesOf(folder, layer::containerSuffix)) {
    Result<bool> isNew = addModule(*modules, file);
    if (!isNew)
      return isNew.diagnostics();
    isChanged |= *isNew;
  }
  for (const fs::path &file : filesOf(folder, layer::binarySuffix))
    isChanged |= addBinary(*modules, file);

  Diagnostics warnings = failuresIn(folder, path);
  if (modules->empty())
    warnings.push_back(warning(path, "not written, as there is no program to record"));
  if (!isChanged)
    return ok(warnings);
  Result<std::string> bytes = pack(path, std::move(*modules), {});
  return after(warnings, bytes ? writeFile(path, *bytes) : bytes.diagnostics());
}

} // namespace clc::tool
