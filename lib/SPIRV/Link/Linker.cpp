#include "SPIRV/Link/Linker.h"

#include "SPIRV/Binary.h"
#include "SPIRV/Growth.h"
#include "SPIRV/Link/Bind.h"
#include "SPIRV/Link/Contraction.h"
#include "SPIRV/Link/Declarations.h"
#include "SPIRV/Link/Kernels.h"
#include "SPIRV/Link/MathOptions.h"
#include "SPIRV/Link/Names.h"
#include "SPIRV/Link/Recursion.h"
#include "SPIRV/Link/SpecConstants.h"
#include "SPIRV/Reflect/Needs.h"
#include "SPIRV/Reflect/Reflect.h"
#include "SPIRV/Reflect/Types.h"
#include "SPIRV/Requirements.h"
#include "SPIRV/Strings.h"
#include "SPIRV/Transforms.h"
#include "runtime/format/MacroMark.h"

#include <fmt/core.h>

#include <algorithm>

namespace clc::spirv {
namespace {

using enum spv::Op;

Result<Module> readInput(const InputFile &file) {
  Result<Module> module = readModule(file.name, file.bytes);
  if (!module)
    return module;
  if (Status valid = validate(file.name, file.bytes); !valid)
    return valid.diagnostics();
  if (Status isForOpenCl = checkIsForOpenCl(*module, file.name); !isForOpenCl)
    return isForOpenCl.diagnostics();
  return module;
}

Result<std::vector<Input>> readInputs(std::span<const InputFile> files) {
  std::vector<Input> inputs;
  Diagnostics errors;
  for (const InputFile &file : files) {
    if (Result<Module> module = readInput(file))
      inputs.push_back({file.name, std::move(*module), file.knownConstants});
    else
      append(errors, module.diagnostics());
  }
  if (!errors.empty())
    return errors;
  return inputs;
}

Diagnostics checkAddressBits(std::span<const Input> inputs) {
  Diagnostics errors;
  unsigned bits = addressBitsOf(inputs.front().module);
  for (const Input &input : inputs)
    if (addressBitsOf(input.module) != bits)
      errors.push_back(inputError(
          {}, fmt::format("mixed address bits: {} has {}-bit addresses, but {} has {}-bit ones",
                          printable(input.name), addressBitsOf(input.module),
                          printable(inputs.front().name), bits)));
  return errors;
}

/// The highest version that an input has by choice, and not because its code needs it.
SpirvVersion chosenVersion(std::span<const Input> inputs) {
  SpirvVersion chosen;
  for (const Input &input : inputs)
    if (input.module.version > chosen &&
        input.module.version > lowestVersion(input.module).preferred)
      chosen = input.module.version;
  return chosen;
}

SpirvVersion outputVersion(const Module &module, SpirvVersion chosen, const Target &target) {
  if (target.spirvVersion)
    return *target.spirvVersion;
  SpirvVersion version = std::max(chosen, lowestVersion(module).preferred);
  return std::min(version, target.spirvCeiling.value_or(version));
}

/// Returns whether all the inputs took the options.
bool applyMathOptions(std::span<Input> inputs, const LinkOptions &options) {
  bool allTookThem = true;
  for (Input &input : inputs) {
    // Only -enable-link-options lets them undo FP_CONTRACT OFF.
    LibraryMath math = libraryMathOf(input.module);
    if (math == LibraryMath::Open)
      applyMathFlags(input.module, options.mathFlags);
    if (inputs.size() > 1)
      markUnfusedFunctions(input.module);
    if (math == LibraryMath::NoLibrary)
      applyMathFlags(input.module, options.mathFlags);
    allTookThem &= math != LibraryMath::Fixed;
  }
  return allTookThem;
}

void makeExecutable(Module &module) {
  keepOnlyKernels(module);
  if (removeUnusedSpecConstants(module))
    removeUnused(module);
  removeStrings(module, symbolTypePrefix);
  std::erase_if(module.extensions, [](const Instruction &extension) {
    return extension.string(0) == linkOnceExtension;
  });
}

Result<std::string> write(Module module, SpirvVersion chosen, const Target &target) {
  if (Status fits = checkGrowth({}, module); !fits)
    return fits.diagnostics();
  declareCapabilities(module);
  // As a compile for the device would: SPIR-V 1.4 has the hints, and an older version loses them.
  if (!target.features.contains("cl_khr_spirv_no_integer_wrap_decoration") &&
      std::erase_if(module.extensions,
                    [](const Instruction &extension) {
                      return extension.string(0) == "SPV_KHR_no_integer_wrap_decoration";
                    }) > 0 &&
      target.spirvCeiling >= SpirvVersion{1, 4})
    chosen = std::max(chosen, SpirvVersion{1, 4});
  if (Status set = setVersion(module, outputVersion(module, chosen, target), {}); !set)
    return set.diagnostics();
  renumber(module);
  std::string bytes = writeModule(module);
  module = {}; // The validator can reuse its memory.
  if (Status valid = validate({}, bytes); !valid)
    return internalError({}, "linking gave an " + valid.diagnostics().front().message);
  return bytes;
}

} // namespace

Result<Linked> link(std::span<const InputFile> files, const LinkOptions &options,
                    const Target &target, std::vector<std::string> sharedOptions) {
  if (files.empty())
    return usageError("no input files");
  Result<std::vector<Input>> inputs = readInputs(files);
  if (!inputs)
    return inputs.diagnostics();

  Diagnostics errors = checkAddressBits(*inputs);
  Result<ConstantValues> values = resolveSpecConstants(*inputs, options.specConstants);
  append(errors, values.diagnostics());
  SpirvVersion chosen = chosenVersion(*inputs);
  bool isMathOpen = applyMathOptions(*inputs, options);
  renameGeneratedKernels(*inputs);
  bool hasUniformGroups = std::ranges::any_of(*inputs, needsUniformGroups, &Input::module);
  Diagnostics warnings = compareDeclarations(*inputs);
  bool knowsMacros = true;
  for (Input &input : *inputs) {
    markRepeatable(input.module);
    knowsMacros &= !stringsAfter(input.module, CLC_MACRO_MARKS_PREFIX).empty();
  }

  Merged merged = merge(std::move(*inputs));
  Result<Bindings> bindings = resolveSymbols(merged, !options.createLibrary);
  append(errors, bindings.diagnostics());
  if (bindings)
    append(errors, checkForRecursion(merged, *bindings).diagnostics());
  if (!errors.empty())
    return errors;

  Module &module = merged.module;
  if (hasUniformGroups)
    markUniformGroups(module);
  std::vector<std::size_t> inputsOfKernels;
  inputsOfKernels.reserve(module.entryPoints.size());
  for (const Instruction &entry : module.entryPoints)
    inputsOfKernels.push_back(merged.origins.inputOf(entry.operand(1)));
  wrapCalledKernels(module, *bindings);
  if (Status applied = applyBindings(merged, *bindings); !applied)
    return applied.diagnostics();
  turnContractionOff(merged, inputsOfKernels);
  freezeSpecConstants(module, *values);
  if (options.createLibrary) {
    removeUnused(module);
    restoreRepeatable(module);
  } else {
    makeExecutable(module);
  }
  constructAtLaunch(module);
  if (!options.createLibrary)
    dropInitializers(module);
  makeNamesUnique(module);
  setLibraryMath(module, !options.createLibrary                    ? LibraryMath::NoLibrary
                         : options.enableLinkOptions && isMathOpen ? LibraryMath::Open
                                                                   : LibraryMath::Fixed);
  if (isMathOpen)
    sharedOptions.insert(sharedOptions.end(), options.mathFlags.begin(), options.mathFlags.end());
  setMathOptions(module, sharedOptions);
  if (!knowsMacros)
    removeStrings(module, CLC_MACRO_MARKS_PREFIX);

  if (!options.createLibrary && module.entryPoints.empty())
    warnings.push_back(warning({}, "the inputs define no kernel, so the output is empty; "
                                   "-create-library keeps their functions and variables"));
  Result<std::string> bytes = write(std::move(module), chosen, target);
  if (!bytes)
    return bytes.diagnostics();
  return {Linked{std::move(*bytes), std::move(*values),
                 isMathOpen ? options.mathFlags : std::vector<std::string>{}},
          std::move(warnings)};
}

} // namespace clc::spirv
