// What the driver asks of a worker, and what it gets back.

#ifndef CLC_PROTOCOL_JOB_H
#define CLC_PROTOCOL_JOB_H

#include "Support/Serialize.h"
#include "Target/CompileOptions.h"
#include "Target/Target.h"

namespace clc {

struct TextFile {
  std::string name;
  std::string text; ///< As decodeText returns it.
};

struct Job {
  TextFile source;
  /// Headers given with the program: searched before -I, and the first of a name wins.
  std::vector<TextFile> headers;
  /// What relative paths are relative to. It never reaches the output.
  std::string workingDirectory;
  CompileOptions options;
  Target target;
  /// Seconds since 1970 that __DATE__, __TIME__ and __TIMESTAMP__ show.
  std::optional<std::uint64_t> sourceDateEpoch;
};

/// One question that Clang asked of the file system, and the answer.
struct FileAccess {
  enum class Found { Nothing, Directory, File, FileContents };

  std::string path; ///< As Clang spelled it, so perhaps relative to the working directory.
  Found found = Found::Nothing;
  Digest contents; ///< For FileContents: of the bytes as they were read, before decoding.
};

struct JobResult {
  /// The job failed if these hold an error.
  Diagnostics diagnostics;
  std::string output;
  /// In order of first access, each path once. The source and Job::headers are not among them.
  std::vector<FileAccess> accesses;
  /// The source showed the time: __DATE__, __TIME__ or __TIMESTAMP__.
  bool usedClock = false;
  /// The output holds paths as -ffile-prefix-map leaves them: through __FILE__ or -g.
  bool outputHasPaths = false;
  /// The result may depend on absolute paths in a way that no map changes.
  bool dependsOnExactPaths = false;
};

auto fieldsOf(Like<TextFile> auto &record) {
  auto &[name, text] = record;
  return std::tie(name, text);
}

auto fieldsOf(Like<CompileOptions> auto &record) {
  auto &[language, optLevel, output, debugInfo, wholeProgram, strip, macros, includeDirs,
         systemIncludeDirs, forcedIncludes, warningFlags, buildFlags, prefixMaps] = record;
  return std::tie(language, optLevel, output, debugInfo, wholeProgram, strip, macros, includeDirs,
                  systemIncludeDirs, forcedIncludes, warningFlags, buildFlags, prefixMaps);
}

auto fieldsOf(Like<Target> auto &record) {
  auto &[addressBits, spirvVersion, spirvCeiling, openclVersion, embeddedProfile, features,
         deviceName] = record;
  return std::tie(addressBits, spirvVersion, spirvCeiling, openclVersion, embeddedProfile, features,
                  deviceName);
}

auto fieldsOf(Like<Job> auto &record) {
  auto &[source, headers, workingDirectory, options, target, sourceDateEpoch] = record;
  return std::tie(source, headers, workingDirectory, options, target, sourceDateEpoch);
}

auto fieldsOf(Like<FileAccess> auto &record) {
  auto &[path, found, contents] = record;
  return std::tie(path, found, contents);
}

auto fieldsOf(Like<JobResult> auto &record) {
  auto &[diagnostics, output, accesses, usedClock, outputHasPaths, dependsOnExactPaths] = record;
  return std::tie(diagnostics, output, accesses, usedClock, outputHasPaths, dependsOnExactPaths);
}

} // namespace clc

#endif
