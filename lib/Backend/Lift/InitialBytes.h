// The bytes with which variables start.

#ifndef CLC_BACKEND_LIFT_INITIALBYTES_H
#define CLC_BACKEND_LIFT_INITIALBYTES_H

#include <llvm/IR/Module.h>

#include <map>

namespace clc::lift {

class InitialBytes {
public:
  InitialBytes(const llvm::DataLayout &layout, std::uint64_t size) : bytes(size), layout(layout) {}

  /// False if the value does more with an address than add to it.
  bool put(llvm::Constant &value, std::uint64_t offset);

  std::vector<std::uint8_t> bytes;
  /// By offset, the variables whose address must be added to the 64 bits there.
  std::map<std::uint64_t, llvm::GlobalVariable *> bases;

private:
  const llvm::DataLayout &layout;
};

} // namespace clc::lift

#endif
