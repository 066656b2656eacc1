// Images and samplers are names in PTX. The optimiser sees them as numbers that a mov has made.

#include "Backend/PTX/Passes.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InlineAsm.h>

namespace clc::ptx {
namespace {

const llvm::InlineAsm *assemblyOf(const llvm::Value &value) {
  const auto *call = llvm::dyn_cast<llvm::CallInst>(&value);
  return call ? llvm::dyn_cast<llvm::InlineAsm>(call->getCalledOperand()) : nullptr;
}

/// Empty unless the value comes straight from loadHandle.
llvm::StringRef handleName(const llvm::Value &value) {
  const llvm::InlineAsm *assembly = assemblyOf(value);
  llvm::StringRef text = assembly ? llvm::StringRef(assembly->getAsmString()) : "";
  return text.consume_front(handlePrefix) ? text.drop_back() : "";
}

bool takesHandles(const llvm::Instruction &instruction) {
  const llvm::InlineAsm *assembly = assemblyOf(instruction);
  llvm::StringRef name = assembly ? llvm::StringRef(assembly->getAsmString()).split('.').first : "";
  return name == "tex" || name == "txq" || name == "sust" || name == "suld" || name == "suq";
}

llvm::Value *bind(llvm::IRBuilder<> &, llvm::Instruction &instruction) {
  auto &call = llvm::cast<llvm::CallInst>(instruction);
  const llvm::InlineAsm &old = *assemblyOf(call);
  std::string text(old.getAsmString());
  unsigned results = llvm::StringRef(old.getConstraintString()).count('=');
  // Handles come first, so their numbers have one digit.
  for (llvm::Use &operand : call.args()) {
    llvm::StringRef name = handleName(*operand);
    std::size_t place =
        text.find("$" + std::to_string(results + operand.getOperandNo()), text.find('['));
    if (name.empty() || place == text.npos)
      continue;
    text.replace(place, 2, name.str());
    operand.set(llvm::PoisonValue::get(operand->getType()));
  }
  call.setCalledOperand(llvm::InlineAsm::get(old.getFunctionType(), text, old.getConstraintString(),
                                             old.hasSideEffects()));
  return nullptr;
}

} // namespace

void nameHandles(llvm::Function &function) {
  llvm::IRBuilder<> builder(&function.getEntryBlock().front());
  for (llvm::Argument &argument : function.args()) {
    llvm::StringRef declaration = declarationOf(argument);
    if (declaration != ".texref" && declaration != ".surfref" && declaration != ".samplerref")
      continue;
    // In LLVM's assembly a dollar is written twice.
    argument.replaceAllUsesWith(
        loadHandle(builder, llvm::join(llvm::split(parameterName(argument), '$'), "$$")));
  }
}

void bindHandles(llvm::Function &function) {
  if (rewriteEach(function, takesHandles, bind))
    transforms::removeDeadInstructions(function);
}

} // namespace clc::ptx
