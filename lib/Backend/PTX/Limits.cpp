// The limits that every GPU from Maxwell on sets to a module's variables and a kernel's arguments.

#include "Backend/PTX/Passes.h"

#include <llvm/ADT/SetVector.h>

namespace clc::ptx {
namespace {

constexpr std::uint64_t sharedMemorySize = 48 << 10;
constexpr std::uint64_t mostArgumentBytes = 32764;

struct HandleLimit {
  const char *declaration;
  const char *kind;
  unsigned most;
};
constexpr HandleLimit handleLimits[] = {{".surfref", "images that it may write", 32},
                                        {".texref", "read_only images", 256},
                                        {".samplerref", "samplers", 32},
                                        {".const", "constant arguments", 9}};

/// The functions that reach a variable.
llvm::SetVector<const llvm::Value *> usersOf(const llvm::GlobalVariable &variable) {
  llvm::SetVector<const llvm::Value *> users;
  users.insert(&variable);
  for (std::size_t next = 0; next < users.size(); ++next)
    for (const llvm::User *user : users[next]->users()) {
      const auto *instruction = llvm::dyn_cast<llvm::Instruction>(user);
      users.insert(instruction ? instruction->getFunction() : user);
    }
  return users;
}

void place(const llvm::GlobalVariable &variable, std::uint64_t &total) {
  total = llvm::alignTo(std::max(total, reservedForNull), variable.getAlign().valueOrOne()) +
          variable.getParent()->getDataLayout().getTypeAllocSize(variable.getValueType());
}

} // namespace

std::uint64_t constantBytes(const llvm::Module &module) {
  std::uint64_t total = 0;
  for (const llvm::GlobalVariable &variable : module.globals())
    if (variable.getAddressSpace() == ConstSpace)
      place(variable, total);
  return total;
}

void checkLimits(llvm::Module &module, const PassOptions &options) {
  const llvm::GlobalVariable *lastConstant = nullptr;
  llvm::DenseMap<const llvm::Value *, std::uint64_t> sharedBytes;
  for (const llvm::GlobalVariable &variable : module.globals())
    if (variable.getAddressSpace() == ConstSpace)
      lastConstant = &variable;
    else if (variable.getAddressSpace() == SharedSpace)
      for (const llvm::Value *user : usersOf(variable))
        place(variable, sharedBytes[user]);

  auto check = [&](const llvm::GlobalValue &where, const char *unit, std::uint64_t used,
                   std::uint64_t limit) {
    if (used > limit)
      options.reportProblem(where, "needs " + llvm::Twine(used) + " " + unit +
                                       ", and NVIDIA's GPUs have " + llvm::Twine(limit));
  };
  if (lastConstant)
    check(*lastConstant, "bytes of constant memory with those that the driver reserves",
          constantBytes(module), constantMemorySize);
  for (const llvm::Function &kernel : llvm::make_filter_range(module, isKernel)) {
    check(kernel, "bytes of local memory with those that the driver reserves",
          sharedBytes.lookup(&kernel), sharedMemorySize);
    check(kernel, "bytes of arguments", argumentBytes(kernel), mostArgumentBytes);
    for (const HandleLimit &limit : handleLimits)
      check(kernel, limit.kind,
            llvm::count_if(kernel.args(),
                           [&](const llvm::Argument &each) {
                             return declarationOf(each).contains(limit.declaration);
                           }),
            limit.most);
  }
}

} // namespace clc::ptx
