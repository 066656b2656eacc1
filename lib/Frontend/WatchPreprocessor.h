// Notes what, besides the contents of files, the preprocessor lets into a compilation.

#ifndef CLC_FRONTEND_WATCHPREPROCESSOR_H
#define CLC_FRONTEND_WATCHPREPROCESSOR_H

namespace clang {
class Preprocessor;
} // namespace clang

namespace clc {
struct JobResult;
} // namespace clc

namespace clc::frontend {

/// Sets the flags of `result` that tell the cache about clocks and paths.
void watchPreprocessor(clang::Preprocessor &preprocessor, JobResult &result);

} // namespace clc::frontend

#endif
