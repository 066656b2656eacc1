#include "Backend/SPIRV/Translate.h"

#include "Reflection/Spelling.h"
#include "SPIRV/ReservedNames.h"
#include "Transforms/Kernel.h"

#include <LLVMSPIRVLib/LLVMSPIRVLib.h>
#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

#include <sstream>

namespace clc::backend {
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

bool hasUnrollCount(const llvm::BasicBlock &block) {
  llvm::MDNode *hints = block.getTerminator()->getMetadata(llvm::LLVMContext::MD_loop);
  return hints && llvm::findOptionMDForLoopID(hints, "llvm.loop.unroll.count");
}

/// Whether the module has something that the translator writes only from 1.4 on, and that
/// spirv::setVersion can't add.
bool gainsFrom14(const llvm::Module &module) {
  return llvm::any_of(module, [](const llvm::Function &function) {
    return function.getName().contains("_imageui") || llvm::any_of(function, hasUnrollCount);
  });
}

/// From 1.4 on, the translator walks each kernel's calls once for each variable of the module.
bool isSlowFrom14(const llvm::Module &module) {
  constexpr std::size_t manyWalks = 10000;
  std::size_t kernels = llvm::count_if(module, transforms::isKernel);
  return kernels * module.global_size() >= manyWalks;
}

/// The translator gives up where it would need more than its ceiling, with no word of why, so it
/// is normally allowed 1.4 and spirv::setVersion goes down from there.
SpirvVersion ceiling(const llvm::Module &module, const Target &target) {
  if (isSlowFrom14(module) && !gainsFrom14(module))
    return {1, 3};
  return std::max(target.spirvVersion.value_or(SpirvVersion{}), SpirvVersion{1, 4});
}

/// Clang marks each operation by the options and the pragmas in force where it stands.
bool mayFuseEverywhere(const llvm::Module &module) {
  bool hasSums = false;
  for (const llvm::Function &function : module)
    for (const llvm::Instruction &instruction : llvm::instructions(function))
      if (instruction.getOpcode() == llvm::Instruction::FAdd ||
          instruction.getOpcode() == llvm::Instruction::FSub) {
        if (!instruction.hasAllowContract())
          return false;
        hasSums = true;
      }
  return hasSums;
}

void escapeNames(llvm::Module &module) {
  for (llvm::GlobalValue &symbol : module.global_values()) {
    if (llvm::isASCII(symbol.getName()))
      continue;
    std::string escaped;
    for (char byte : symbol.getName())
      escaped += llvm::isASCII(byte) ? std::string(1, byte)
                                     : fmt::format("{}{:x}", spirv::escapedBytePrefix,
                                                   static_cast<unsigned char>(byte));
    symbol.setName(escaped);
  }
}

} // namespace

Status checkVersionIsWritable(const Target &target) {
  auto word = static_cast<unsigned>(SPIRV::VersionNumber::MaximumVersion);
  SpirvVersion highest{word >> 16, word >> 8 & 0xff};
  if (target.spirvVersion <= highest)
    return ok();
  return usageError(
      fmt::format("SPIR-V {} was asked for, but this build's translator writes at most {}",
                  versionText(*target.spirvVersion), versionText(highest)));
}

Result<std::string> translate(std::unique_ptr<llvm::Module> module, const Job &job) {
  SpirvVersion highest = ceiling(*module, job.target);
  auto extensions = allowedExtensions(job.target);
  if (highest < SpirvVersion{1, 4})
    extensions[SPIRV::ExtensionID::SPV_KHR_no_integer_wrap_decoration] = true;
  SPIRV::TranslatorOpts options(
      static_cast<SPIRV::VersionNumber>(highest.major << 16 | highest.minor << 8), extensions);
  // Otherwise it marks each kernel ContractionOff that reaches a sum which must not fuse, or an
  // import.
  if (mayFuseEverywhere(*module))
    options.setFPContractMode(SPIRV::FPContractMode::Fast);
  escapeNames(*module);

  // Translator 19 leaves every builtin as an import in a module that is marked as C++.
  if (llvm::NamedMDNode *mark = module->getNamedMetadata("opencl.cxx.version"))
    mark->eraseFromParent();

  std::ostringstream stream;
  std::string error;
  if (!llvm::writeSpirv(module.get(), options, stream, error))
    return internalError(job.source.name, "translation to SPIR-V failed: " + error);
  return std::move(stream).str();
}

} // namespace clc::backend
