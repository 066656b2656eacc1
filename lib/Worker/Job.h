// What the compiler asks of a worker, and what it gets back.

#ifndef CLC_WORKER_JOB_H
#define CLC_WORKER_JOB_H

#include "Support/Serialize.h"
#include "Target/CompileOptions.h"
#include "Target/Target.h"

#include <functional>

namespace clc {

struct TextFile {
  std::string name;
  std::string text; ///< As decodeText returns it, or the bytes of a SPIR-V module.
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
  bool wantsFlatSource = false;
  /// Set if a driver will compile the source, to the "NAME=VALUE" that it predefines. The module
  /// then only stands in for the driver's: it has the same kernels and symbols, but must not run.
  std::optional<std::vector<std::string>> driverMacros;
  /// The module goes to a back end that takes inline assembly; see SPIRV/InlineAssembly.h.
  bool allowsAssembly = false;
};

/// Whether -g describes types and variables, and not only lines.
inline bool wantsFullDebugInfo(const Job &job) {
  return job.options.debugInfo && job.target.features.contains("cl_khr_spirv_extended_debug_info");
}

inline bool goesToBackEnd(const Job &job) { return job.allowsAssembly || job.target.vulkan; }

/// One question that Clang asked of the file system, and the answer.
struct FileAccess {
  enum class Found { Nothing, Directory, File, FileContents };

  std::string path; ///< As Clang spelled it, so perhaps relative to the working directory.
  Found found = Found::Nothing;
  Digest contents; ///< For FileContents: of the bytes as they were read, before decoding.
};

/// A source with its headers and -D options inside, which means the same to any device's
/// preprocessor. It has no comments, and the name of no folder.
struct FlatSource {
  std::string text;
  bool usesSpecConstants = false;
  bool usesInline = false;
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
  FlatSource flatSource;
  Digest worker; ///< Of the Identity of the one that made this.
};

/// Told of each stage as it begins ("parsing", "translating to SPIR-V"), so that a crash can be
/// blamed on it. The text is a string literal.
using StageCallback = std::function<void(const char *stage)>;

auto fieldsOf(Like<FlatSource> auto &record) {
  auto &[text, usesSpecConstants, usesInline] = record;
  return std::tie(text, usesSpecConstants, usesInline);
}

auto fieldsOf(Like<TextFile> auto &record) {
  auto &[name, text] = record;
  return std::tie(name, text);
}

auto fieldsOf(Like<CompileOptions> auto &record) {
  auto &[language, optLevel, output, debugInfo, boundsChecks, wholeProgram, strip, macros,
         includeDirs, systemIncludeDirs, forcedIncludes, warningFlags, buildFlags, vendorFlags,
         contraction, prefixMaps] = record;
  return std::tie(language, optLevel, output, debugInfo, boundsChecks, wholeProgram, strip, macros,
                  includeDirs, systemIncludeDirs, forcedIncludes, warningFlags, buildFlags,
                  vendorFlags, contraction, prefixMaps);
}

auto fieldsOf(Like<VulkanTarget> auto &record) {
  auto &[minorVersion, hasInt8, hasInt16, hasInt64, missingFeatures, pushConstantBytes,
         localMemoryBytes, uniformBufferBytes, workGroupItems, subGroupSize] = record;
  return std::tie(minorVersion, hasInt8, hasInt16, hasInt64, missingFeatures, pushConstantBytes,
                  localMemoryBytes, uniformBufferBytes, workGroupItems, subGroupSize);
}

auto fieldsOf(Like<Target> auto &record) {
  auto &[addressBits, spirvVersion, spirvCeiling, openclVersion, embeddedProfile, features,
         deviceName, vulkan] = record;
  return std::tie(addressBits, spirvVersion, spirvCeiling, openclVersion, embeddedProfile, features,
                  deviceName, vulkan);
}

auto fieldsOf(Like<Job> auto &record) {
  auto &[source, headers, workingDirectory, options, target, sourceDateEpoch, wantsFlatSource,
         driverMacros, allowsAssembly] = record;
  return std::tie(source, headers, workingDirectory, options, target, sourceDateEpoch,
                  wantsFlatSource, driverMacros, allowsAssembly);
}

auto fieldsOf(Like<FileAccess> auto &record) {
  auto &[path, found, contents] = record;
  return std::tie(path, found, contents);
}

auto fieldsOf(Like<JobResult> auto &record) {
  auto &[diagnostics, output, accesses, usedClock, outputHasPaths, dependsOnExactPaths, flatSource,
         worker] = record;
  return std::tie(diagnostics, output, accesses, usedClock, outputHasPaths, dependsOnExactPaths,
                  flatSource, worker);
}

} // namespace clc

#endif
