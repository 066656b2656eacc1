// The code by which a kernel notes a bad access in the buffer of Support/BoundsCheck.h.

#ifndef CLC_TRANSFORMS_BOUNDS_REPORTER_H
#define CLC_TRANSFORMS_BOUNDS_REPORTER_H

#include "Support/BoundsCheck.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/IRBuilder.h>

namespace clc::transforms {

/// Values of the running kernel, as a bounds::Record has them.
struct Violation {
  llvm::Value *hasHappened;
  llvm::Value *access, *object, *offset, *size, *bytes;
};

inline constexpr llvm::Value *Violation::*violationParts[] = {
    &Violation::access, &Violation::object, &Violation::offset, &Violation::size,
    &Violation::bytes};

class Reporter {
public:
  explicit Reporter(llvm::Module &module) : module(module) {}

  /// A number that stands for the text. A long one loses its start.
  llvm::Value *text(llvm::StringRef contents, std::size_t room = sizeof bounds::Record::object);

  using Report = llvm::SmallVector<llvm::Value *>;
  /// Describes it for the builder's place in the source.
  Report describe(llvm::IRBuilder<> &builder, const Violation &violation);
  void note(llvm::IRBuilder<> &builder, Report report);

  /// Defines the function that the reports call. No text may follow.
  void finish();

private:
  void writeRecord(llvm::IRBuilder<> &builder, llvm::Value *record);

  llvm::Module &module;
  llvm::Function *function = nullptr;
  std::vector<std::uint64_t> texts; ///< Each starts a word, and ends with a NUL.
  llvm::StringMap<unsigned> starts;
};

/// The kernel's argument for the buffer.
inline llvm::Argument *stateOf(llvm::Function &kernel) { return std::prev(kernel.arg_end()); }

/// The address that lies `offset` bytes after `start` in the buffer.
llvm::Value *stateField(llvm::IRBuilder<> &builder, llvm::Value *start, llvm::Type *type,
                        std::size_t offset);

/// What follows the function's variables.
llvm::Instruction *startOfCode(llvm::Function &function);

/// Calls the builtin of that mangled name, which it declares if need be.
llvm::CallInst *callByName(llvm::IRBuilder<> &builder, llvm::Type *result, llvm::StringRef name,
                           llvm::ArrayRef<llvm::Value *> arguments);

} // namespace clc::transforms

#endif
