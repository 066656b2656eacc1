#include "Frontend/Invocation.h"

#include "Frontend/Compat.h"
#include "Frontend/FileSystem.h"
#include "Frontend/Warnings/Flags.h"
#include "Target/MathOptions.h"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>

namespace clc::frontend {
namespace {

using Arguments = std::vector<std::string>;

/// Clang defines the macros of these itself, in the language versions that have them.
constexpr std::string_view knownToClang[] = {
#define OPENCLEXTNAME(name) #name,
#include <clang/Basic/OpenCLExtensions.def>
};

/// The options of clBuildProgram that change what Clang generates. The rest concern the driver
/// alone, or ask for what is always done.
bool isForClang(std::string_view flag) {
  const MathOption *math = findMathOption(flag);
  return math ? math->isForClang
              : flag == "-cl-single-precision-constant" || flag == "-cl-uniform-work-group-size";
}

void add(Arguments &arguments, std::initializer_list<std::string_view> more) {
  arguments.insert(arguments.end(), more.begin(), more.end());
}

void addEach(Arguments &arguments, std::string_view option, const Arguments &values) {
  for (const std::string &value : values)
    add(arguments, {option, value});
}

/// Whether a language version shows a feature that Clang has no rule for.
bool hasMacro(std::string_view name, std::string_view language) {
  // The functions that these build on come only with OpenCL C 2.0.
  for (std::string_view prefix :
       {"cl_khr_subgroup_", "cl_khr_work_group_", "cl_ext_float_atomics", "__opencl_c_ext_"})
    if (name.starts_with(prefix))
      return !language.starts_with("CL1.");
  const Feature *feature = findFeature(name);
  bool belongsToExtension =
      feature && !feature->needs.empty() && feature->needs[0].starts_with("cl_");
  return !name.starts_with("__opencl_c_") || belongsToExtension || language.starts_with("CL3.") ||
         language == "CLC++2021";
}

void addFeatures(Arguments &arguments, const Job &job) {
  const Target &target = job.target;
  // Clang's own extensions change nothing until a pragma asks for them.
  std::string extensions = "-cl-ext=-all,+cl_clang_storage_class_specifiers,+__cl_clang_bitfields,"
                           "+__cl_clang_non_portable_kernel_param_types";
  for (const std::string &feature : target.features) {
    if (hasUndeclaredFunctions(feature) && !job.driverMacros)
      continue;
    if (std::ranges::count(knownToClang, feature) > 0)
      extensions += ",+" + feature;
    else if (hasMacro(feature, job.options.language))
      arguments.push_back("-D" + feature);
  }
  arguments.push_back(extensions);

  bool is31 = job.options.language == "CL3.1";
  arguments.push_back(fmt::format("-D__OPENCL_VERSION__={}",
                                  is31 && target.deviceName.empty() ? 310 : target.openclVersion));
  if (is31)
    arguments.emplace_back("-D__CLC_OPENCL_C_3_1");
  add(arguments, {"-U__SPIR__", "-U__IMAGE_SUPPORT__"});
  if (target.features.contains("__opencl_c_images"))
    arguments.emplace_back("-D__IMAGE_SUPPORT__");
  if (!target.features.contains("__opencl_c_int64"))
    arguments.emplace_back("-U__opencl_c_int64");
  if (target.embeddedProfile)
    arguments.emplace_back("-D__EMBEDDED_PROFILE__");
}

/// See StandIn.h. The driver knows attributes and pragmas that Clang does not.
void addDriverDialect(Arguments &arguments, const Arguments &macros) {
  add(arguments, {"-D__CLC_STAND_IN", "-U__SPIR32__", "-U__SPIR64__", "-fgnu-keywords",
                  "-Wno-unknown-attributes", "-Wno-ignored-pragmas"});
  addEach(arguments, "-D", macros);
}

/// Clang reads SOURCE_DATE_EPOCH only from 16 on.
void addFixedTime(Arguments &arguments, std::time_t seconds) {
  constexpr std::pair<const char *, const char *> macros[] = {
      {"__DATE__", "%b %e %Y"}, {"__TIME__", "%T"}, {"__TIMESTAMP__", "%a %b %e %T %Y"}};
  std::tm time{};
  gmtime_r(&seconds, &time);
  for (auto [name, format] : macros) {
    char text[64] = {};
    std::strftime(text, sizeof text, format, &time);
    arguments.push_back(fmt::format("-D{}=\"{}\"", name, text));
  }
  arguments.emplace_back("-Wno-builtin-macro-redefined");
}

void addPreprocessor(Arguments &arguments, const Job &job) {
  const CompileOptions &options = job.options;
  add(arguments, {"-nostdsysteminc", "-nobuiltininc", "-fdeclare-opencl-builtins"});
  if (!job.headers.empty())
    add(arguments, {"-I", givenHeaderFolder});
  addEach(arguments, "-I", options.includeDirs);
  addEach(arguments, "-isystem", options.systemIncludeDirs);
  add(arguments, {"-isystem", builtinFolder});
  // Preprocessed source is compiled with the prelude again, so it must not hold a copy.
  add(arguments, {options.output == OutputKind::Preprocessed ? "-imacros" : "-include",
                  fmt::format("{}/clc-tools/prelude.clh", builtinFolder)});
  addEach(arguments, "-include", options.forcedIncludes);
  arguments.insert(arguments.end(), options.macros.begin(), options.macros.end());
  if (job.sourceDateEpoch)
    addFixedTime(arguments, static_cast<std::time_t>(*job.sourceDateEpoch));
  for (const std::string &map : options.prefixMaps)
    add(arguments, {"-fmacro-prefix-map=" + map, "-fdebug-prefix-map=" + map});
}

/// The translator writes a fused a * b + c as `mad`, of which the embedded profile asks no
/// accuracy.
std::string contractionOf(const Job &job) {
  if (!job.options.contraction.empty())
    return job.options.contraction;
  const std::vector<std::string> &flags = job.options.buildFlags;
  if (std::ranges::count(flags, unsafeMathOption) > 0 ||
      std::ranges::count(flags, fastMathOption) > 0)
    return "fast";
  bool allowsMad = std::ranges::count(flags, madOption) > 0;
  return job.target.embeddedProfile && !allowsMad ? "off" : "on";
}

void addCodeGeneration(Arguments &arguments, const Job &job) {
  const CompileOptions &options = job.options;
  // The level only tells Clang how to mark functions: Optimize.cpp chooses the passes. SPIR-V
  // carries no type-based aliasing, and drivers mishandle the translator's lifetime markers.
  add(arguments,
      {options.optLevel == OptLevel::O0 ? "-O0" : "-O2", "-disable-O0-optnone", "-relaxed-aliasing",
       "-disable-lifetime-markers", "-ffp-contract=" + contractionOf(job),
       "-fno-threadsafe-statics", "-no-enable-noundef-analysis"});
  for (const std::string &flag : options.buildFlags)
    if (isForClang(flag))
      arguments.push_back(flag);
  if (options.debugInfo || options.checksBounds())
    add(arguments,
        {wantsFullDebugInfo(job) ? "-debug-info-kind=limited" : "-debug-info-kind=line-tables-only",
         "-dwarf-version=4", "-fdebug-compilation-dir=."});
  else
    arguments.emplace_back("-discard-value-names");
}

} // namespace

std::vector<std::string> clangArguments(const Job &job) {
  const CompileOptions &options = job.options;
  // What 3.1 adds to 3.0 are builtins and macros.
  std::string standard = options.language == "CL3.1" ? "CL3.0" : options.language;
  Arguments arguments;
  add(arguments, {"-triple", job.target.addressBits == 32 ? "spir" : "spir64", "-x",
                  options.language.starts_with("CLC++") ? "clcpp" : "cl", "-cl-std=" + standard,
                  "-ffreestanding", "-fcolor-diagnostics", "-ferror-limit", "20", "-fbracket-depth",
                  "1000000"});
  // OpenCL only reserves `long double`, but literals such as 1.0L come in with C's headers.
  arguments.emplace_back("-mlong-double-64");
  compat::addVersionArguments(arguments);
  // Clang 21 makes an error of `a < b < c`, which is valid, and which real kernels have.
  if (compat::llvmVersion >= 21)
    arguments.emplace_back("-Wno-error=parentheses");
  std::ranges::remove_copy_if(options.warningFlags, std::back_inserter(arguments), isOwnWarning);
  addFeatures(arguments, job);
  if (job.driverMacros)
    addDriverDialect(arguments, *job.driverMacros);
  if (job.allowsAssembly)
    arguments.emplace_back("-fgnu-keywords"); // For `asm`.
  addPreprocessor(arguments, job);
  addCodeGeneration(arguments, job);
  return arguments;
}

} // namespace clc::frontend
