// Which headers a source reads is known only after compiling it. So the key of a job leads to a
// manifest: a list of earlier compiles, each with all that it asked of the file system. The one
// whose answers still hold names the entry with the result.

#ifndef CLC_CACHE_MANIFEST_H
#define CLC_CACHE_MANIFEST_H

#include "Cache/Roots.h"
#include "Support/Diagnostics.h"

#include <map>

namespace clc::cache {

/// How far a result depends on where the job's files are.
enum class PathUse {
  None,
  Mapped, ///< On their paths after -ffile-prefix-map.
  Exact,
};

struct Candidate {
  std::vector<FileAccess> accesses; ///< With portable paths.
  /// For each access, the index of the first that found the same file or folder: links change
  /// what `#pragma once` and `#include_next` do.
  std::vector<std::size_t> aliases;
  PathUse pathUse = PathUse::None;
  Digest paths; ///< Of whatever pathUse names.
  std::optional<std::uint64_t> shownTime;
  std::size_t outputSize = 0;
  Digest result; ///< The hash of the stored result, which is also its key.
};

/// The newest first.
using Manifest = std::vector<Candidate>;

auto fieldsOf(Like<Candidate> auto &record) {
  auto &[accesses, aliases, pathUse, paths, shownTime, outputSize, result] = record;
  return std::tie(accesses, aliases, pathUse, paths, shownTime, outputSize, result);
}

/// Puts `candidate` first, and drops the oldest from a long manifest.
void addCandidate(Manifest &manifest, const Candidate &candidate);

/// A finished compile, ready to be stored.
struct Recording {
  Candidate candidate;
  /// The output, then the rest of the JobResult: so a hit keeps a large output where it is.
  std::string result;
};

/// One job, seen in the terms of the cache. It looks at each file at most once.
class JobView {
public:
  explicit JobView(const Job &job) : job(job), roots(job) {}

  /// The key of the job's manifest.
  Digest key(const Digest &compiler) const;

  /// Says why the candidate is not a compile of this job with today's files, or nothing if it is.
  std::optional<std::string> difference(const Candidate &candidate);

  /// The error says why the result can't be cached.
  Result<Recording> record(const JobResult &result) const;
  /// Undoes `record`, for a candidate without a difference.
  std::optional<JobResult> replay(const Candidate &candidate, std::string result) const;

private:
  struct Observation {
    enum class Kind { Nothing, Directory, File, Special };

    Kind kind = Kind::Nothing;
    std::pair<std::uint64_t, std::uint64_t> identity; ///< Device and inode.
    std::optional<Digest> contents;                   ///< Read on demand.
  };

  static std::vector<std::size_t> aliasesOf(const std::vector<Observation> &observations);

  std::string locate(const std::string &path) const;
  Observation observe(const std::string &path) const;
  std::optional<std::string> change(const FileAccess &access, const std::string &path,
                                    Observation &now) const;
  Digest pathDigest(const Candidate &candidate) const;
  std::optional<Diagnostics> portableDiagnostics(const JobResult &result) const;
  bool inputsMention(const std::vector<std::string_view> &paths, const JobResult &result) const;

  const Job &job;
  Roots roots;
  std::map<std::string, Observation> observed;
};

} // namespace clc::cache

#endif
