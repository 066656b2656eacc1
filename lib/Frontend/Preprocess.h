// The jobs that end after the preprocessor.

#ifndef CLC_FRONTEND_PREPROCESS_H
#define CLC_FRONTEND_PREPROCESS_H

#include "Frontend/FileSystem.h"

namespace clc::frontend {

/// For -E, the text becomes the result's output.
void preprocess(const Job &job, const Files &files, JobResult &result);

} // namespace clc::frontend

#endif
