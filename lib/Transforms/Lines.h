// Source lines as debug locations, which the optimiser carries along.

#ifndef CLC_TRANSFORMS_LINES_H
#define CLC_TRANSFORMS_LINES_H

#include <llvm/IR/DIBuilder.h>

namespace clc::transforms {

class Lines {
public:
  explicit Lines(llvm::Module &module);
  ~Lines() { builder.finalize(); }

  /// Line 0 stands for none.
  llvm::DILocation *at(llvm::Function &function, llvm::StringRef file, unsigned line,
                       unsigned column);

private:
  llvm::DIBuilder builder;
  llvm::DIFile *noFile;
};

} // namespace clc::transforms

#endif
