// The options of clBuildProgram and clc-compile, from strings.

#ifndef CLC_COMPILER_COMPILE_COMPILEARGUMENTS_H
#define CLC_COMPILER_COMPILE_COMPILEARGUMENTS_H

#include "Compiler/Forms/Forms.h"

namespace clc {

/// One of several builds of the same sources in a container.
struct Variant {
  std::string name;
  Arguments options; ///< They follow those that all variants share.
};

/// A build of each module for one device.
struct DeviceRequest {
  std::string device; ///< As TargetOptions has it.
  Arguments options;  ///< They follow the shared ones and a variant's.
};

/// What one source of a bundle is compiled with.
struct SourceOptions {
  std::string source; ///< Its name as given, or that of its module.
  Arguments options;  ///< They follow the shared ones.
};

struct CompileArguments {
  CompileOptions options;
  TargetOptions target;
  bool languageGiven = false;
  bool languageFollowsDevice = false; ///< -cl-std=device
  bool assembly = false;              ///< -S
  bool linkable = false;              ///< -c
  bool embedSource = false;
  const Form *emitted = nullptr; ///< The form that an option such as --emit-vulkan asks for.
  std::optional<std::string> tag;
  std::vector<Variant> variants;
  std::vector<DeviceRequest> devices; ///< --for
  bool noGeneric = false;
  bool explainFeatures = false;
  bool bundle = false;
  std::vector<SourceOptions> sourceOptions;

  /// The options for one source, whose name may imply its language.
  CompileOptions optionsFor(std::string_view sourceName) const;
};

std::span<const OptionSpec> compileOptionSpecs();

/// Whether the word is of the kind of -cl-nv-verbose, which only one vendor's driver gets.
bool isVendorOption(std::string_view word);

/// Reads no file. Errors are usage errors.
Result<CompileArguments> parseCompileArguments(const Arguments &arguments);

} // namespace clc

#endif
