// What reflection needs from the AST, because code generation forgets it.

#ifndef CLC_FRONTEND_DESCRIBE_H
#define CLC_FRONTEND_DESCRIBE_H

#include <llvm/ADT/ArrayRef.h>

#include <string>
#include <vector>

namespace clang {
class ASTContext;
class FunctionDecl;
} // namespace clang

namespace clc::frontend {

/// The OpStrings that describe these kernel definitions and the program's specialization
/// constants, in the forms of Reflection/Description.h. The program must have no errors.
std::vector<std::string> describeProgram(clang::ASTContext &context,
                                         llvm::ArrayRef<const clang::FunctionDecl *> kernels,
                                         bool areChecked);

} // namespace clc::frontend

#endif
