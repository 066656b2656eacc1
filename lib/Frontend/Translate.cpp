#include "Frontend/Translate.h"

#include "Support/Diagnostics.h"

#include <LLVMSPIRVLib/LLVMSPIRVLib.h>

#include <sstream>

namespace clc::frontend {
namespace {

constexpr std::pair<std::string_view, SPIRV::ExtensionID> extensionIds[] = {
#define EXT(name) {#name, SPIRV::ExtensionID::name},
#include <LLVMSPIRVLib/LLVMSPIRVExtensions.inc>
#undef EXT
};

SPIRV::TranslatorOpts::ExtensionsStatusMap allowedExtensions(const Target &target) {
  // For 128-bit integers, which a repair then turns into vectors.
  SPIRV::TranslatorOpts::ExtensionsStatusMap allowed = {
      {SPIRV::ExtensionID::SPV_INTEL_arbitrary_precision_integers, true}};
  for (const Feature &feature : allFeatures())
    if (target.features.contains(feature.name))
      for (auto [name, id] : extensionIds)
        if (llvm::is_contained(feature.spirvExtensions, name))
          allowed[id] = true;
  return allowed;
}

/// The translator gives up where it would need more than its ceiling, with no word of why, so it
/// is allowed 1.4 and spirv::setVersion goes down from there.
SPIRV::VersionNumber ceiling(const Target &target) {
  SpirvVersion version = std::max(target.spirvVersion.value_or(SpirvVersion{}), SpirvVersion{1, 4});
  return static_cast<SPIRV::VersionNumber>(version.major << 16 | version.minor << 8);
}

} // namespace

SpirvVersion highestSpirvVersion() {
  auto word = static_cast<unsigned>(SPIRV::VersionNumber::MaximumVersion);
  return {word >> 16, word >> 8 & 0xff};
}

Result<std::string> translate(llvm::Module &module, const Job &job) {
  SPIRV::TranslatorOpts options(ceiling(job.target), allowedExtensions(job.target));
  // Otherwise each kernel with a separate multiply and add is marked ContractionOff.
  const auto &flags = job.options.buildFlags;
  if (llvm::is_contained(flags, "-cl-fast-relaxed-math") ||
      llvm::is_contained(flags, "-cl-unsafe-math-optimizations"))
    options.setFPContractMode(SPIRV::FPContractMode::Fast);

  // Translator 19 leaves every builtin as an import in a module that is marked as C++.
  if (llvm::NamedMDNode *mark = module.getNamedMetadata("opencl.cxx.version"))
    mark->eraseFromParent();

  std::ostringstream stream;
  std::string error;
  if (!llvm::writeSpirv(&module, options, stream, error))
    return internalError(job.source.name, "translation to SPIR-V failed: " + error);
  return std::move(stream).str();
}

} // namespace clc::frontend
