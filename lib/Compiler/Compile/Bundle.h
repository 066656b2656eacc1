// --bundle: each source is a compile of its own, and their modules stand side by side.

#ifndef CLC_COMPILER_COMPILE_BUNDLE_H
#define CLC_COMPILER_COMPILE_BUNDLE_H

#include "Compiler/Compile/CompileArguments.h"
#include "Compiler/Session.h"

namespace clc {

/// A request without --bundle for each source. `arguments` are the request's options.
std::vector<CompileRequest> splitBundle(const CompileRequest &request,
                                        const CompileArguments &arguments);

Result<CompileOutput> compileBundle(Session &session, const CompileRequest &request,
                                    const CompileArguments &arguments);

} // namespace clc

#endif
