// The source for --embed-source.

#ifndef CLC_FRONTEND_EMBED_EMBED_H
#define CLC_FRONTEND_EMBED_EMBED_H

#include "Frontend/FileSystem.h"

namespace clc::frontend {

/// Sets the result's flatSource, from the same `files` that were compiled. It is an error if that
/// text would not preprocess to the tokens that were compiled.
void embedSource(const Job &job, const Files &files, JobResult &result);

} // namespace clc::frontend

#endif
