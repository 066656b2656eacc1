// Mends the instructions that go wrong after the last pass. LLVM's instruction selection makes them
// of many forms of the IR, so only the text shows them all.

#ifndef CLC_BACKEND_PTX_MENDTEXT_H
#define CLC_BACKEND_PTX_MENDTEXT_H

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

namespace clc::ptx {

/// Takes what LLVM has written. Inline assembly stays as it is, but loses the comments around it.
std::string mendText(llvm::StringRef text, llvm::ArrayRef<llvm::StringRef> kernels);

} // namespace clc::ptx

#endif
