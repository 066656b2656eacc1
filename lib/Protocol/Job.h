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
  /// The names of the Job::headers that were included.
  std::vector<std::string> usedHeaders;
  /// The source showed the time: __DATE__, __TIME__ or __TIMESTAMP__.
  bool usedClock = false;
  /// The output holds paths: through __FILE__, -g or -E.
  bool outputHasPaths = false;
  /// An #include, __has_include or #line named an absolute path.
  bool spelledAbsolutePath = false;
};

auto fieldsOf(Like<TextFile> auto &f) { return std::tie(f.name, f.text); }
auto fieldsOf(Like<CompileOptions> auto &o) {
  return std::tie(o.language, o.optLevel, o.output, o.debugInfo, o.wholeProgram, o.strip, o.macros,
                  o.includeDirs, o.systemIncludeDirs, o.forcedIncludes, o.warningFlags,
                  o.buildFlags, o.prefixMaps);
}
auto fieldsOf(Like<Target> auto &t) {
  return std::tie(t.addressBits, t.spirvVersion, t.spirvCeiling, t.openclVersion, t.embeddedProfile,
                  t.features, t.deviceName);
}
auto fieldsOf(Like<Job> auto &j) {
  return std::tie(j.source, j.headers, j.workingDirectory, j.options, j.target, j.sourceDateEpoch);
}
auto fieldsOf(Like<FileAccess> auto &a) { return std::tie(a.path, a.found, a.contents); }
auto fieldsOf(Like<JobResult> auto &r) {
  return std::tie(r.diagnostics, r.output, r.accesses, r.usedHeaders, r.usedClock, r.outputHasPaths,
                  r.spelledAbsolutePath);
}

} // namespace clc

#endif
