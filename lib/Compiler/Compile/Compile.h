// One compile request, from options as strings to the bytes of the output.

#ifndef CLC_COMPILER_COMPILE_COMPILE_H
#define CLC_COMPILER_COMPILE_COMPILE_H

#include "Compiler/Session.h"

namespace clc {

Result<CompileOutput> compileRequest(Session &session, const CompileRequest &request);

} // namespace clc

#endif
