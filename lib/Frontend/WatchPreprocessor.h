// Notes what, besides the contents of files, the preprocessor lets into a compilation.

#ifndef CLC_FRONTEND_WATCHPREPROCESSOR_H
#define CLC_FRONTEND_WATCHPREPROCESSOR_H

#include <functional>

namespace clang {
class Preprocessor;
class Token;
} // namespace clang

namespace clc {
struct JobResult;
} // namespace clc

namespace clc::frontend {

/// Sets the flags of `result` that tell the cache about clocks and paths.
void watchPreprocessor(clang::Preprocessor &preprocessor, JobResult &result);

using TokenWatcher = std::function<void(const clang::Token &)>;

/// Shows `next` each token that the parser gets. Clang keeps only one watcher of tokens, so setting
/// it directly would remove that of watchPreprocessor.
void watchTokens(clang::Preprocessor &preprocessor, TokenWatcher next);

} // namespace clc::frontend

#endif
