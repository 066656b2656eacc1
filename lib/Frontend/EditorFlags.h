// The arguments with which clangd, of any version, sees a source as we do.

#ifndef CLC_FRONTEND_EDITORFLAGS_H
#define CLC_FRONTEND_EDITORFLAGS_H

#include "Worker/Job.h"

namespace clc::frontend {

/// For Clang's driver. They leave out the source and our built-in headers.
std::vector<std::string> editorFlags(const Job &job);

} // namespace clc::frontend

#endif
