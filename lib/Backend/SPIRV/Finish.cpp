#include "Backend/SPIRV/Finish.h"

#include "Backend/SPIRV/Repair/Passes.h"
#include "Reflection/Demangle.h"
#include "SPIRV/Binary.h"
#include "SPIRV/Growth.h"
#include "SPIRV/InlineAssembly.h"
#include "SPIRV/Requirements.h"
#include "SPIRV/Strings.h"
#include "SPIRV/Transforms.h"

#include <fmt/core.h>

namespace clc::backend {
namespace {

using spirv::Instruction;

void addStrings(spirv::Module &module, const std::vector<std::string> &strings) {
  spirv::Instructions added;
  for (const std::string &text : strings)
    added.emplace_back(Instruction{spv::Op::OpString, 0, module.newId()}).appendString(text);
  module.strings.insert(module.strings.begin(), std::make_move_iterator(added.begin()),
                        std::make_move_iterator(added.end()));
}

Status fitVersion(spirv::Module &module, const Job &job) {
  const Target &target = job.target;
  spirv::VersionNeed need = spirv::lowestVersion(module);
  // The translator may have been allowed the extension only to stay below 1.4.
  spirv::forbidWrapExtension(module);
  // Without overflow hints loops run slower, and Intel's CPU runtime 2026 miscompiles some.
  if (target.features.contains("cl_khr_spirv_no_integer_wrap_decoration"))
    spirv::allowWrapExtension(module);
  else if (target.spirvCeiling && spirv::hasWrapHints(module))
    need.preferred = {1, 4};

  SpirvVersion version = need.preferred;
  if (target.spirvCeiling && version > *target.spirvCeiling)
    version = std::min(need.version, *target.spirvCeiling);
  return spirv::setVersion(module, target.spirvVersion.value_or(version), job.source.name);
}

/// Clang refuses most uses of a feature that is off, but not all: `long`, for one. With a device,
/// the driver makes this check for each kernel.
Diagnostics checkFeatures(const spirv::Module &module, const Job &job) {
  Diagnostics errors;
  if (!job.target.deviceName.empty())
    return errors;
  for (const Instruction &capability : module.capabilities) {
    const Feature *feature = featureFor(capability.operand<spv::Capability>(0));
    if (!feature || job.target.features.contains(feature->name))
      continue;
    Diagnostic error =
        inputError(job.source.name, fmt::format("the program needs {} ({}), which is turned off",
                                                feature->name, feature->summary));
    if (errors.empty() || errors.back() != error)
      errors.push_back(std::move(error));
  }
  return errors;
}

/// A program may declare a builtin that has no instruction.
Diagnostics checkNoImports(const spirv::Module &module, const Job &job) {
  Diagnostics errors;
  for (const Instruction &decoration : module.decorations) {
    std::optional<spirv::Linkage> linkage = spirv::linkageIn(decoration);
    if (!linkage || linkage->type != spv::LinkageType::Import ||
        linkage->name.starts_with("__spirv_") || spirv::inlineAssemblyIn(linkage->name))
      continue;
    errors.push_back(
        inputError(job.source.name, fmt::format("the builtin '{}' has no form in SPIR-V",
                                                demangleWithoutParameters(linkage->name))));
  }
  return errors;
}

/// The validator lets OpBitcast change a pointer's storage class, but drivers don't.
Status checkPointerCasts(const spirv::Module &module, const Job &job) {
  using enum spv::Op;
  spirv::Index index(module);
  bool changesSpace = false;
  spirv::forEachInstruction(module, [&](const Instruction &cast) {
    bool isConstant = cast.opcode == OpSpecConstantOp;
    if ((isConstant ? cast.operand<spv::Op>(0) : cast.opcode) != OpBitcast)
      return;
    const Instruction &from = index.typeOf(cast.operand(isConstant ? 1 : 0));
    const Instruction &to = index.definition(cast.type);
    changesSpace |= from.opcode == OpTypePointer && to.opcode == OpTypePointer &&
                    from.operand(0) != to.operand(0);
  });
  return changesSpace ? internalError(job.source.name, "the compiler made a faulty module: a "
                                                       "bitcast changes an address space")
                      : ok();
}

Diagnostics blameOurselves(Diagnostics errors) {
  for (Diagnostic &error : errors) {
    error.fault = Fault::Internal;
    error.message = "the compiler made a faulty module: " + error.message;
  }
  return errors;
}

} // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param): the repairs on bytes change it.
Result<spirv::Module> repair(std::string translated, const Job &job) {
  for (const Repair &pass : allRepairs)
    if (const auto *apply = std::get_if<OnBytes *>(&pass.apply))
      (*apply)(translated);
  auto module = spirv::readModule(job.source.name, translated);
  if (!module)
    return blameOurselves(module.diagnostics());
  if (!wantsFullDebugInfo(job))
    spirv::removeDebugInfo(*module);
  for (const Repair &pass : allRepairs)
    pass.applyTo(*module, job.target);
  return module;
}

Result<std::string> finish(spirv::Module module, const std::vector<std::string> &strings,
                           const Job &job) {
  const std::string &name = job.source.name;
  if (Status merged = spirv::mergeSpecConstants(module, name); !merged)
    return merged.diagnostics();
  addStrings(module, strings);

  if (job.options.wholeProgram) {
    spirv::keepOnlyKernels(module);
    if (Diagnostics errors = checkNoImports(module, job); !errors.empty())
      return errors;
  }
  spirv::constructAtLaunch(module);
  if (job.options.wholeProgram)
    spirv::dropInitializers(module);
  spirv::setMathOptions(module, job.options.buildFlags);
  if (job.options.strip)
    spirv::strip(module);
  else
    spirv::removeUnused(module);
  if (Status fits = spirv::checkGrowth(name, module); !fits)
    return fits.diagnostics();
  spirv::declareCapabilities(module);
  if (Diagnostics errors = checkFeatures(module, job); !errors.empty())
    return errors;
  if (Status sound = checkPointerCasts(module, job); !sound)
    return sound.diagnostics();
  if (Status set = fitVersion(module, job); !set)
    return set.diagnostics();
  spirv::renumber(module);
  return spirv::writeModule(module);
}

Status validateOwnOutput(std::string_view bytes, const Job &job) {
  Status valid = spirv::validate(job.source.name, bytes);
  return valid ? valid : blameOurselves(valid.diagnostics());
}

} // namespace clc::backend
