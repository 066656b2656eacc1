// Lets two checkouts share entries although their builds pass different absolute paths.
//
// Clang reaches a file by appending to a folder that the job names: the source's, an include
// folder or a forced include's. The outermost of these that are absolute are the job's roots. A
// portable path has a marker with its root's index in place of the root. Keys and entries hold
// portable paths, so two jobs with one key search the same places, each below its own roots.

#ifndef CLC_CACHE_ROOTS_H
#define CLC_CACHE_ROOTS_H

#include "Worker/Job.h"

namespace clc::cache {

class Roots {
public:
  explicit Roots(const Job &job);

  /// A path below no root stays as it is.
  std::string portablePath(std::string_view path) const;

  /// Makes each of `paths` portable wherever `text` shows it. Returns nothing if the text shows a
  /// root in any other way.
  std::optional<std::string> portableText(std::string_view text,
                                          const std::vector<std::string_view> &paths) const;

  /// Undoes either of the above, with this job's roots.
  std::string expand(std::string_view portable) const;

  Digest digest() const { return hashBytes(serialize(folders)); }

private:
  std::vector<std::string> folders; ///< Without a trailing slash, so "/" is the empty string.
};

} // namespace clc::cache

#endif
