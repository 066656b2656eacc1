#include "Backend/PTX/Write.h"

#include "Backend/Lift/Compat.h"
#include "Backend/Lift/Machine.h"
#include "Backend/PTX/Conventions.h"
#include "Backend/PTX/MendText.h"
#include "Backend/PTX/Targets/Targets.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/CodeGen/TargetLowering.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

namespace clc::ptx {
namespace {

std::string headerOf(const llvm::Module &module, unsigned generation) {
  // Only Volta and later GPUs take more, and only they report that they do.
  constexpr std::uint64_t maxwellArgumentBytes = 4352;
  bool needsVolta = llvm::any_of(module, [&](const llvm::Function &function) {
    return isKernel(function) && argumentBytes(function) > maxwellArgumentBytes;
  });
  unsigned version = std::max(ptxVersionFor(generation), needsVolta ? 81U : 0U);
  return fmt::format("// Made by clc-tools for NVIDIA's OpenCL driver.\n"
                     ".version {}.{}\n.target sm_{}, texmode_independent\n",
                     version / 10, version % 10, std::max(generation, needsVolta ? 70U : 0U));
}

/// What a kernel's header needs, of which each version of LLVM can say another part.
struct Signature {
  std::vector<std::string> declarations; ///< Empty where LLVM's own will do.
  std::string directives;
};

llvm::StringMap<Signature> signaturesOf(const llvm::Module &module) {
  llvm::StringMap<Signature> signatures;
  for (const llvm::Function &kernel : llvm::make_filter_range(module, isKernel)) {
    Signature &signature = signatures[kernel.getName()];
    signature.directives = kernel.getFnAttribute(directivesAttribute).getValueAsString();
    for (const llvm::Argument &argument : kernel.args())
      signature.declarations.emplace_back(declarationOf(argument));
  }
  return signatures;
}

/// LLVM gives each parameter a line, after that of `.entry` and before that of the brace.
std::string applySignatures(llvm::StringRef text, const llvm::StringMap<Signature> &signatures) {
  std::string result;
  const Signature *kernel = nullptr;
  std::size_t parameter = 0;
  for (llvm::StringRef line : llvm::split(text.substr(text.find(".address_size")), '\n')) {
    if (llvm::StringRef rest = line;
        rest.consume_front(".entry ") || rest.consume_front(".visible .entry ")) {
      auto found = signatures.find(rest.split('(').first);
      kernel = found == signatures.end() ? nullptr : &found->second;
      parameter = 0;
    } else if (kernel && line == "{") {
      result += std::exchange(kernel, nullptr)->directives;
    } else if (kernel && line.contains(".param ")) {
      if (const std::string &declaration = kernel->declarations.at(parameter++);
          !declaration.empty()) {
        result += "\t.param " + declaration + " ";
        line = line.rsplit(' ').second;
      }
    }
    if (!line.empty())
      result.append(line.data(), line.size()) += '\n';
  }
  return result;
}

/// The code generator makes these operations itself, so no pass before it can help.
struct FaultyOperations : llvm::TargetLowering {
  static void avoid(const llvm::TargetSubtargetInfo &target) {
    void (TargetLoweringBase::*setAction)(unsigned, llvm::MVT, LegalizeAction) =
        &FaultyOperations::setOperationAction;
    auto &lowering = const_cast<TargetLowering &>(*target.getTargetLowering());
    // LLVM 15 has no instruction for a product of two bits.
    (lowering.*setAction)(llvm::ISD::MUL, llvm::MVT::i1, Promote);
    // It turns ~(1 << n) into a rotation, which is wrong for a count of 64 or more.
    for (unsigned rotation : {llvm::ISD::ROTL, llvm::ISD::ROTR})
      (lowering.*setAction)(rotation, llvm::MVT::i64, Expand);
  }
};

} // namespace

std::string write(llvm::Module &module, unsigned generation) {
  std::string header = headerOf(module, generation);
  llvm::StringMap<Signature> signatures = signaturesOf(module);
  llvm::TargetLibraryInfoImpl library{llvm::Triple(module.getTargetTriple())};
  library.disableAllFunctions();

  std::unique_ptr<llvm::TargetMachine> machine = makeMachine();
  for (llvm::Function &function : module) {
    FaultyOperations::avoid(*machine->getSubtargetImpl(function));
    // LLVM 20 would write brx.idx, which neither the tests' interpreter nor a GPU has run.
    function.addFnAttr("no-jump-tables", "true");
  }
  llvm::SmallString<0> text;
  llvm::raw_svector_ostream stream(text);
  {
    llvm::legacy::PassManager passes;
    passes.add(new llvm::TargetLibraryInfoWrapperPass(library));
    machine->addPassesToEmitFile(passes, stream, nullptr, compat::assemblyFile);
    passes.run(module);
  }
  return header + applySignatures(mendText(text, llvm::to_vector(signatures.keys())), signatures);
}

} // namespace clc::ptx
