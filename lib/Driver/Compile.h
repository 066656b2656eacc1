// One compile request, from options as strings to the bytes of the output.

#ifndef CLC_DRIVER_COMPILE_H
#define CLC_DRIVER_COMPILE_H

#include "Driver/Session.h"

namespace clc {

Result<CompileOutput> compileRequest(Session &session, const CompileRequest &request);

} // namespace clc

#endif
