#include "Recording.h"

#include "Launch.h"
#include "Support/File.h"
#include "Support/FolderLock.h"
#include "Support/Identity.h"
#include "Support/Limits.h"
#include "runtime/format/Identity.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstring>
#include <filesystem>

namespace clc::tool {
namespace {

namespace fs = std::filesystem;
using layer::RecordedBinary;
using layer::RecordedBuild;

struct Contents {
  std::vector<PackModule> modules;
  PackOptions options;
};

Result<Contents> readContents(const std::string &path) {
  if (std::error_code ignored; !fs::exists(path, ignored))
    return Contents();
  Result<std::string> bytes = readFile(path, limits::containerSize);
  if (!bytes)
    return bytes.diagnostics();
  if (!isContainer(*bytes))
    return inputError(path, "this is no .clpack container");
  Result<Container> whole = readContainer(path, *bytes);
  Result<std::vector<PackModule>> modules = unpackInput(path, std::move(*bytes));
  if (!whole || !modules)
    return modules.diagnostics();
  return Contents{std::move(*modules), {whole->reflection.tag}};
}

/// Returns whether that has changed the module.
bool addBinary(PackModule &module, const RecordedBinary &recorded) {
  const char *identity[IdentityFieldCount];
  std::ranges::transform(recorded.identity, identity, &std::string::c_str);
  BakedBinary binary = {.driver = driverInfoOf(identity, recorded.addressBits),
                        .options = layer::entryVersion,
                        .isFromSource = true,
                        .bytes = serialize(recorded.entry)};
  std::vector<BakedBinary> &binaries = module.contents.binaries;
  auto old = std::ranges::find_if(binaries, [&](const BakedBinary &other) {
    return other.driver == binary.driver && other.options == binary.options;
  });
  if (old == binaries.end())
    old = binaries.emplace(old);
  else if (auto entry = deserialize<layer::Entry>(old->bytes);
           entry && entry->binary == recorded.entry.binary)
    return false;
  *old = std::move(binary);
  return true;
}

bool holds(std::string_view bytes, std::string_view part) {
  return !part.empty() && memmem(bytes.data(), bytes.size(), part.data(), part.size());
}

bool holds(const ModuleContents &code, std::string_view part) {
  return holds(code.spirv, part) ||
         std::ranges::any_of(code.sources, [&](auto &unit) { return holds(unit.text, part); }) ||
         std::ranges::any_of(code.builds, [&](auto &build) { return holds(build.code, part); });
}

/// Gives this process what the application had when it made the build, but for our own layer's
/// part.
void imitate(const RecordedBuild &build, const std::string &folder) {
  // If the folder is gone, the build's name tells whether that matters.
  std::ignore = chdir(build.workingDirectory.c_str());
  clearenv();
  for (const std::string &variable : build.environment)
    if (!variable.starts_with("CLC_LAYER_"))
      putenv(const_cast<char *>(variable.c_str()));
  setenv("CLC_BINARY_CACHE_DIR", "", /*overwrite=*/1);
  movePoclCache(folder);
}

} // namespace

Status checkRecording(const std::string &path) {
  if (!isContainerPath(path))
    return usageError("--record takes a name that ends in .clpack, not '" + printable(path) + "'");
  if (access(fs::absolute(path).parent_path().c_str(), W_OK) != 0)
    return inputError(path, "cannot write in its folder: " + describeError(errno));
  Result<Contents> contents = readContents(path);
  return contents ? ok() : contents.diagnostics();
}

Recording::Recording(std::string path, bool embedsSource, const std::string &folder)
    : path(std::move(path)), folder(folder), embedsSource(embedsSource),
      modules(embedsSource, folder) {}

void Recording::refuse(const std::string &what, const Diagnostics &causes) {
  Diagnostics more = {inputError(path, printable(what))};
  for (const Diagnostic &cause : causes)
    more.push_back(note(cause.file.empty() ? path : cause.file, cause.message));
  if (std::ranges::search(problems, more).empty())
    append(problems, more);
}

void Recording::noteLoss() {
  refuse("a build is not recorded, as the application ended or ran out of memory during it", {});
}

void Recording::add(layer::Report report) {
  if (report.verdict == layer::Verdict::Failed || report.verdict == layer::Verdict::Foreign)
    return;
  if (!report.recorded)
    return refuse(report.subject + " is not recorded: " + report.reason, {});
  Build build = {std::move(*report.recorded), report.subject};
  auto isRepeat = [&](const Build &old) {
    return old.name == build.name &&
           std::ranges::equal(old.binaries, build.binaries, {}, &RecordedBinary::identity,
                              &RecordedBinary::identity);
  };
  if (std::ranges::any_of(builds, isRepeat))
    return;
  Descriptor here(open(".", O_PATH | O_CLOEXEC));
  std::ignore = chdir(build.workingDirectory.c_str());
  Status added = modules.add(build);
  std::ignore = fchdir(here.get());
  if (!added)
    refuse("the source of " + build.subject + " is not recorded", added.diagnostics());
  builds.push_back(std::move(build));
}

/// clc-bake gets the build, and after it all that a link may take as its inputs.
Status Recording::finishBinaries(Build &build, Supervisor &supervisor) const {
  if (std::ranges::none_of(build.binaries, &RecordedBinary::isUnfinished))
    return ok();
  std::vector<RecordedBuild> given = {build};
  for (const Build &other : builds)
    if (build.order.step == layer::Step::Link && !other.order.makesExecutable())
      given.push_back({other.name, other.order, other.workingDirectory});
  std::string file = folder + "/build", tool = fs::path(ownFile()).replace_filename("clc-bake");
  if (Status written = writeFile(file, serialize(given)); !written)
    return written;
  Result<int> status = supervisor.run([&]() -> int {
    imitate(build, folder);
    become({tool, "--finish-recorded-build", file});
  });
  if (!status)
    return status.diagnostics();
  if (WIFSIGNALED(*status))
    return inputError({}, fmt::format("the driver crashed while it compiled every kernel: {}",
                                      strsignal(WTERMSIG(*status))));
  Result<std::string> bytes = readFile(file, limits::containerSize);
  auto binaries = deserialize<std::vector<RecordedBinary>>(bytes && *status == 0 ? *bytes : "");
  if (!binaries)
    return inputError({}, "clc-bake could not repeat it");
  build.binaries = std::move(*binaries);
  return ok();
}

Status Recording::checkPrivacy(const Build &build, const PackModule &module) const {
  auto isInBinary = [&](std::string_view part) {
    return std::ranges::any_of(build.binaries, [&](const RecordedBinary &binary) {
      return holds(binary.entry.binary, part);
    });
  };
  if (std::string home = homeFolder(); isInBinary(home) || holds(module.contents, home))
    return inputError({}, "it would hold the path of your home folder, as -g, -D or __FILE__ can "
                          "cause; record it from a folder outside");
  const layer::Source &source = build.order.source;
  if (!embedsSource && !source.isSpirv && source.text.find("kernel") != std::string::npos &&
      isInBinary(source.text))
    return inputError({}, "the driver's binary holds its source; --embed-source allows that");
  return ok();
}

Status Recording::write() {
  Result<Descriptor> lock = lockFolderOf(path);
  if (!lock)
    return lock.diagnostics();
  Result<Contents> contents = readContents(path);
  if (!contents)
    return contents.diagnostics();
  std::vector<PackModule> &all = contents->modules;
  bool isChanged = false;
  for (const Build &build : builds) {
    const PackModule &made = *modules.find(build.name);
    auto module = std::ranges::find(all, build.name, &PackModule::name);
    if (module == all.end()) {
      module = all.insert(module, made);
    } else if (module->contents.sources.empty() && !made.contents.sources.empty()) {
      module->contents.binaries = std::exchange(*module, made).contents.binaries;
      isChanged = true;
    }
    for (const RecordedBinary &binary : build.binaries)
      isChanged |= addBinary(*module, binary);
  }
  if (!isChanged)
    return ok();
  Result<std::string> bytes = pack(path, std::move(all), contents->options);
  return bytes ? writeFileDurably(path, *bytes) : bytes.diagnostics();
}

Status Recording::finish(Supervisor &supervisor) {
  bool isInterrupted = false;
  std::vector<Build> whole;
  for (Build &build : builds) {
    const PackModule *module = modules.find(build.name);
    bool isUnfinished = std::ranges::any_of(build.binaries, &RecordedBinary::isUnfinished);
    Status done = isInterrupted && isUnfinished ? ok() : finishBinaries(build, supervisor);
    isInterrupted |= isUnfinished && supervisor.wasInterrupted();
    if (isInterrupted && isUnfinished)
      done = inputError({}, "a signal has interrupted the work");
    if (done && module)
      done = checkPrivacy(build, *module);
    if (!done)
      refuse(build.subject + " is not recorded", done.diagnostics());
    else if (module)
      whole.push_back({{.name = build.name, .binaries = std::move(build.binaries)}});
  }
  builds = std::move(whole);
  append(problems, write().diagnostics());
  return hasErrors(problems) ? Status(problems) : ok(problems);
}

} // namespace clc::tool
