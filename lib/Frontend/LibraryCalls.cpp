#include "Frontend/LibraryCalls.h"

#include "Frontend/SourceProgram.h"
#include "Frontend/Symbols.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

namespace clc::frontend {
namespace {

constexpr llvm::StringRef sharedFunctions[] = {
    "acos",   "acosh", "asin",   "asinh", "atan",  "atan2", "atanh",     "cbrt",
    "cosh",   "erf",   "erfc",   "exp10", "expm1", "fdim",  "frexp",     "hypot",
    "ilogb",  "ldexp", "lgamma", "log1p", "logb",  "modf",  "nextafter", "remainder",
    "remquo", "sinh",  "tan",    "tanh",  "tgamma"};

/// Only the name tells the translator anything. The rest keeps overloads apart.
std::string mangle(llvm::StringRef name, const llvm::FunctionType &type) {
  const char *real = type.getParamType(0)->isFloatTy() ? "f" : "d";
  std::string mangled = "_Z" + std::to_string(name.size()) + name.str();
  for (const llvm::Type *parameter : type.params()) {
    if (parameter->isPointerTy())
      mangled += "PU3AS" + std::to_string(parameter->getPointerAddressSpace());
    mangled += parameter->isFloatingPointTy() || name == "modf" ? real : "i";
  }
  return mangled;
}

/// Complex products and quotients are calls too. OpenCL's builtins are mangled or start with __.
bool isNamedAsInC(llvm::StringRef name) {
  if (name.consume_front("__mul") || name.consume_front("__div"))
    return name == "hc3" || name == "sc3" || name == "dc3";
  auto isLower = [](char c) { return c >= 'a' && c <= 'z'; };
  return !name.empty() && isLower(name.front()) &&
         llvm::all_of(name, [&](char c) { return isLower(c) || llvm::isDigit(c) || c == '_'; });
}

} // namespace

bool isOfCLibrary(const llvm::Function &function, const SourceProgram &source) {
  return function.isDeclaration() && function.getName() != "printf" &&
         isNamedAsInC(function.getName()) && !isImport(function, source);
}

void callOpenClMath(llvm::Module &module, const SourceProgram &source) {
  for (llvm::Function &function : module) {
    llvm::StringRef name = function.getName();
    // Clang 19 makes an intrinsic of it, which translator 19 lacks.
    if (name.consume_front("llvm.ldexp."))
      name = "ldexp";
    else if (!isOfCLibrary(function, source))
      continue;
    if (!llvm::is_contained(sharedFunctions, name) && !name.consume_back("f"))
      name.consume_back("l");
    if (!llvm::is_contained(sharedFunctions, name))
      continue;
    // Calls with pointers into different spaces share one declaration, through casts.
    for (llvm::SmallVector<llvm::User *> users(function.users()); !users.empty();) {
      llvm::User *user = users.pop_back_val();
      auto *call = llvm::dyn_cast<llvm::CallInst>(user);
      if (!call) {
        llvm::append_range(users, user->users());
        continue;
      }
      llvm::FunctionType *type = call->getFunctionType();
      call->setCalledFunction(module.getOrInsertFunction(mangle(name, *type), type));
      call->getCalledFunction()->setCallingConv(call->getCallingConv());
    }
  }
}

} // namespace clc::frontend
