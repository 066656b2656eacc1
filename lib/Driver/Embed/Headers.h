// Finds and reads a job's headers, in the order in which the compiler searches.

#ifndef CLC_DRIVER_EMBED_HEADERS_H
#define CLC_DRIVER_EMBED_HEADERS_H

#include "Driver/Embed/Lexer.h"
#include "Protocol/Job.h"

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

SourceFile scanFile(std::string_view path, std::string_view text);

/// A file, and how the search came to it.
struct Found {
  const SourceFile *file = nullptr; ///< Null if there is none.
  std::string path;
  std::size_t nextFolder = 0; ///< Where #include_next goes on.
};

class Headers {
public:
  explicit Headers(const Job &job);

  /// `spelling` has its quotes or angle brackets.
  Found find(std::string_view spelling, const Found &includer, bool next);

  /// Of the files read from disk.
  const std::vector<std::string> &paths() const { return pathsRead; }

private:
  const SourceFile *open(const std::string &path);
  const SourceFile *add(const std::string &key, SourceFile file);

  const Job &job;
  std::vector<std::string> folders;
  std::map<std::string, std::string_view> inMemory;
  std::map<std::string, SourceFile> files; ///< By canonical path.
  std::vector<std::string> pathsRead;
};

} // namespace clc::embed

#endif
