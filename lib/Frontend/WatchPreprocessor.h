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

using TokenWatcher = std::function<void(const clang::Token &)>;

/// Sets the flags of `result` that tell the cache about clocks and paths. This takes the place of
/// the one watcher of tokens that Clang keeps, so it shows each token to `next` as well.
void watchPreprocessor(clang::Preprocessor &preprocessor, JobResult &result,
                       TokenWatcher next = nullptr);

} // namespace clc::frontend

#endif
