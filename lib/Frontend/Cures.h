// To Clang, a builtin that the options have turned off is only undeclared or ambiguous. No table
// could list all that each language and feature brings, so the source is parsed again with others.

#ifndef CLC_FRONTEND_CURES_H
#define CLC_FRONTEND_CURES_H

#include "Worker/Job.h"

namespace clc::frontend {

/// Adds a note for each -cl-std or -cl-ext that mends errors of the job's parse, after the first of
/// those errors.
void addCures(const Job &job, Diagnostics &diagnostics);

} // namespace clc::frontend

#endif
