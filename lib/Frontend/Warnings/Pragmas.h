// `#pragma clang diagnostic` for our own warnings, whose names Clang does not know.

#ifndef CLC_FRONTEND_WARNINGS_PRAGMAS_H
#define CLC_FRONTEND_WARNINGS_PRAGMAS_H

#include "Frontend/Warnings/Flags.h"

#include <clang/Basic/SourceLocation.h>

#include <map>
#include <vector>

namespace clang {
class Preprocessor;
class SourceManager;
} // namespace clang

namespace clc::frontend {

class WarningPragmas {
public:
  /// Before parsing. This must outlive the preprocessor's work.
  void watch(clang::Preprocessor &preprocessor);

  /// Nothing where the options decide.
  std::optional<WarningLevel> levelAt(std::string_view name, clang::SourceLocation place,
                                      const clang::SourceManager &sources) const;
  bool turnsOn(std::string_view name) const;

private:
  class Reader;
  using Levels = std::map<std::string_view, WarningLevel>;

  /// What holds from each pragma on, in the order of the source.
  std::vector<std::pair<clang::SourceLocation, Levels>> changes;
};

} // namespace clc::frontend

#endif
