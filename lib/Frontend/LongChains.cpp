#include "Frontend/LongChains.h"

#include "Support/Limits.h"

#include <clang/Lex/Preprocessor.h>

namespace clc::frontend {

TokenWatcher refuseLongChains(clang::Preprocessor &preprocessor, TokenWatcher next) {
  return [&preprocessor, next = std::move(next), count = 0U](const clang::Token &token) mutable {
    if (token.isOneOf(clang::tok::semi, clang::tok::l_brace))
      count = 0;
    if (token.isOneOf(clang::tok::ampamp, clang::tok::pipepipe) &&
        count++ == limits::logicalOperators) {
      clang::DiagnosticsEngine &diagnostics = preprocessor.getDiagnostics();
      diagnostics.Report(
          token.getLocation(),
          diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Fatal,
                                      "the statement has too many '&&' and '||'; the limit is %0"))
          << limits::logicalOperators;
      // Even after a fatal error, Clang would parse and check the rest.
      clang::Token end = token;
      end.setKind(clang::tok::eof);
      preprocessor.EnterToken(end, /*IsReinject=*/true);
    }
    if (next)
      next(token);
  };
}

} // namespace clc::frontend
