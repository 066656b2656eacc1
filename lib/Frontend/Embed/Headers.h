// A job's headers, found by Clang's own search and read from the files that the compile saw.

#ifndef CLC_FRONTEND_EMBED_HEADERS_H
#define CLC_FRONTEND_EMBED_HEADERS_H

#include "Frontend/Embed/Lines.h"
#include "Worker/Job.h"

#include <clang/Lex/HeaderSearch.h>
#include <clang/Lex/Preprocessor.h>

#include <map>

namespace clc::embed {

struct SourceFile {
  unsigned id = 0;
  std::string name; ///< Without its folder.
  std::vector<Line> lines;
  std::string problem;     ///< Why it cannot be used, if so.
  std::string guard;       ///< The macro of its include guard, if it has one.
  bool saysOnce = false;   ///< It has `#pragma once`...
  bool alwaysOnce = false; ///< ...outside any condition but its guard.
};

/// A file, and how the search came to it.
struct Found {
  const SourceFile *file = nullptr; ///< Null if there is none.
  std::optional<clang::FileEntryRef> entry;
  clang::ConstSearchDirIterator folder = nullptr; ///< #include_next goes on after it.
};

class Headers {
public:
  /// `result` is the one that the preprocessor's file system records in.
  Headers(clang::Preprocessor &preprocessor, JobResult &result)
      : preprocessor(preprocessor), result(result) {}

  SourceFile scan(llvm::StringRef path, const std::string &text) const;

  Found mainFile();

  /// `spelling` has its quotes or angle brackets. Clang's own headers are not found, since the
  /// device's compiler brings its own.
  Found find(llvm::StringRef spelling, const Found &includer, bool next);

private:
  SourceFile &open(clang::FileEntryRef entry);

  clang::Preprocessor &preprocessor;
  JobResult &result;
  std::map<llvm::sys::fs::UniqueID, SourceFile> files;
};

} // namespace clc::embed

#endif
