// Calls of OpenCL's builtin functions, by the names that the source gives them.

#include "Transforms/Passes.h"

#include <llvm/IR/Module.h>

namespace clc::transforms {

std::string_view builtinName(const llvm::Value &value) {
  const auto *call = llvm::dyn_cast<llvm::CallInst>(&value);
  const llvm::Function *callee = call ? call->getCalledFunction() : nullptr;
  llvm::StringRef name = callee && callee->isDeclaration() ? callee->getName() : "";
  std::size_t length = 0;
  if (name.consume_front("_Z"))
    name = name.consumeInteger(10, length) ? "" : name.take_front(length);
  else if (!std::string_view(name).starts_with("__"))
    name = ""; // An import of the program's own.
  return {name.data(), name.size()};
}

void renameBuiltin(llvm::CallInst &call, std::string_view name) {
  llvm::Function &old = *call.getCalledFunction();
  std::string_view oldName = builtinName(call);
  llvm::StringRef parameters = old.getName().split(oldName).second;
  std::string mangled = "_Z" + std::to_string(name.size()) + std::string(name) + parameters.str();
  llvm::FunctionCallee renamed =
      call.getModule()->getOrInsertFunction(mangled, old.getFunctionType(), old.getAttributes());
  llvm::cast<llvm::Function>(renamed.getCallee())->setCallingConv(old.getCallingConv());
  call.setCalledFunction(renamed);
}

llvm::CallInst *callOverload(llvm::CallInst &call, llvm::StringRef mangledName,
                             llvm::ArrayRef<llvm::Value *> arguments) {
  llvm::SmallVector<llvm::Type *> types;
  for (const llvm::Value *argument : arguments)
    types.push_back(argument->getType());
  llvm::FunctionCallee overload = call.getModule()->getOrInsertFunction(
      mangledName, llvm::FunctionType::get(call.getType(), types, /*isVarArg=*/false));
  llvm::cast<llvm::Function>(overload.getCallee())->setCallingConv(call.getCallingConv());
  llvm::CallInst *replacement = llvm::IRBuilder<>(&call).CreateCall(overload, arguments);
  replacement->setCallingConv(call.getCallingConv());
  return replacement;
}

llvm::SmallVector<llvm::CallInst *> callsOf(llvm::Module &module, llvm::StringRef mangledName) {
  llvm::SmallVector<llvm::CallInst *> calls;
  if (llvm::Function *function = module.getFunction(mangledName))
    for (llvm::User *user : function->users())
      if (auto *call = llvm::dyn_cast<llvm::CallInst>(user))
        calls.push_back(call);
  return calls;
}

} // namespace clc::transforms
