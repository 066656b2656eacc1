// Clang evaluates each prefix of a chain of && or ||, once to warn and once to generate code.

#ifndef CLC_FRONTEND_LONGCHAINS_H
#define CLC_FRONTEND_LONGCHAINS_H

#include "Frontend/WatchPreprocessor.h"

namespace clc::frontend {

/// Ends the parse with an error at a chain that passes the limit. Shows each token to `next` too.
TokenWatcher refuseLongChains(clang::Preprocessor &preprocessor, TokenWatcher next);

} // namespace clc::frontend

#endif
