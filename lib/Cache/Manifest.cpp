#include "Cache/Manifest.h"

#include "Cache/Entry.h"
#include "Support/File.h"
#include "Support/Limits.h"
#include "Support/Text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <sys/stat.h>
#include <utility>

namespace clc::cache {
namespace {

using Found = FileAccess::Found;

constexpr std::size_t maxCandidates = 16;

std::array<std::string *, 3> textsOf(Diagnostic &diagnostic) {
  return {&diagnostic.file, &diagnostic.message, &diagnostic.rendered};
}

std::string describe(std::string_view path, std::string_view event) {
  return fmt::format("'{}' {}", printable(path), event);
}

/// What each of the maps makes of the path, so that it doesn't matter which one Clang prefers.
std::vector<std::string> mappedForms(const std::string &path,
                                     const std::vector<std::string> &prefixMaps) {
  std::vector<std::string> forms;
  for (std::size_t index = 0; index < prefixMaps.size(); ++index) {
    std::string_view map = prefixMaps[index];
    std::string_view from = map.substr(0, map.find('='));
    if (path.starts_with(from))
      forms.push_back(fmt::format("{}{}", index, path.substr(from.size())));
  }
  forms.push_back(forms.empty() ? path : "");
  return forms;
}

} // namespace

void addCandidate(Manifest &manifest, const Candidate &candidate) {
  std::string added = serialize(candidate);
  std::erase_if(manifest, [&](const Candidate &old) { return serialize(old) == added; });
  manifest.insert(manifest.begin(), candidate);
  manifest.resize(std::min(manifest.size(), maxCandidates));
}

Digest JobView::key(const Digest &compiler) const {
  Job portable = job;
  CompileOptions &options = portable.options;
  portable.source.name = roots.portablePath(job.source.name);
  for (auto *paths : {&options.includeDirs, &options.systemIncludeDirs, &options.forcedIncludes})
    for (std::string &path : *paths)
      path = roots.portablePath(path);
  portable.workingDirectory.clear();
  // A candidate holds the time and the mapped folders for the few results that depend on them. That
  // a time is set at all changes the warnings about built-in macros.
  if (portable.sourceDateEpoch)
    portable.sourceDateEpoch = 0;
  for (std::string &map : options.prefixMaps)
    if (map.starts_with('/'))
      map.replace(0, map.find('='), "/");
  return hashBytes(fmt::format("{} compile {}", entryMagic, compiler.hex()) + serialize(portable));
}

std::optional<std::string> JobView::difference(const Candidate &candidate) {
  std::vector<Observation> observations;
  for (const FileAccess &access : candidate.accesses) {
    std::string path = roots.expand(access.path);
    auto [place, isNew] = observed.try_emplace(path);
    if (isNew)
      place->second = observe(path);
    if (std::optional<std::string> reason = change(access, path, place->second))
      return reason;
    observations.push_back(place->second);
  }
  if (aliasesOf(observations) != candidate.aliases)
    return "links between the included files or folders have changed";
  if (candidate.paths != pathDigest(candidate))
    return "the result holds paths, and was stored for other ones";
  if (candidate.shownTime && candidate.shownTime != job.sourceDateEpoch)
    return "the source shows the time, and SOURCE_DATE_EPOCH has changed";
  return std::nullopt;
}

Result<Recording> JobView::record(const JobResult &result) const {
  Candidate candidate;
  if (result.usedClock) {
    if (!job.sourceDateEpoch)
      return inputError({}, "the source shows the time, and SOURCE_DATE_EPOCH is not set");
    candidate.shownTime = job.sourceDateEpoch;
  }

  std::vector<Observation> observations;
  for (const FileAccess &access : result.accesses) {
    observations.push_back(observe(access.path));
    if (observations.back().kind == Observation::Kind::Special)
      return inputError({}, describe(access.path, "is not a regular file"));
    candidate.accesses.push_back({roots.portablePath(access.path), access.found, access.contents});
  }
  candidate.aliases = aliasesOf(observations);

  JobResult stored = result;
  stored.accesses.clear();
  std::string bytes = std::exchange(stored.output, {});
  candidate.outputSize = bytes.size();
  if (auto portable = result.dependsOnExactPaths ? std::nullopt : portableDiagnostics(result)) {
    stored.diagnostics = std::move(*portable);
    candidate.pathUse = result.outputHasPaths ? PathUse::Mapped : PathUse::None;
  } else {
    candidate.pathUse = PathUse::Exact;
  }
  candidate.paths = pathDigest(candidate);

  bytes += serialize(stored);
  candidate.result = hashBytes(bytes);
  return Recording{std::move(candidate), std::move(bytes)};
}

std::optional<JobResult> JobView::replay(const Candidate &candidate, std::string result) const {
  if (candidate.outputSize > result.size())
    return std::nullopt;
  auto replayed = deserialize<JobResult>(std::string_view(result).substr(candidate.outputSize));
  if (!replayed)
    return std::nullopt;
  result.resize(candidate.outputSize);
  replayed->output = std::move(result);
  replayed->accesses = candidate.accesses;
  for (FileAccess &access : replayed->accesses)
    access.path = roots.expand(access.path);
  if (candidate.pathUse != PathUse::Exact)
    for (Diagnostic &diagnostic : replayed->diagnostics)
      for (std::string *text : textsOf(diagnostic))
        *text = roots.expand(*text);
  return replayed;
}

std::vector<std::size_t> JobView::aliasesOf(const std::vector<Observation> &observations) {
  std::map<decltype(Observation::identity), std::size_t> first;
  std::vector<std::size_t> aliases;
  aliases.reserve(observations.size());
  for (const Observation &observation : observations)
    aliases.push_back(first.try_emplace(observation.identity, aliases.size()).first->second);
  return aliases;
}

std::string JobView::locate(const std::string &path) const {
  if (path.starts_with('/') || job.workingDirectory.empty())
    return path;
  return job.workingDirectory + '/' + path;
}

JobView::Observation JobView::observe(const std::string &path) const {
  struct stat status = {};
  if (::stat(locate(path).c_str(), &status) != 0)
    return {};
  Observation::Kind kind = S_ISREG(status.st_mode)   ? Observation::Kind::File
                           : S_ISDIR(status.st_mode) ? Observation::Kind::Directory
                                                     : Observation::Kind::Special;
  return {kind, {status.st_dev, status.st_ino}};
}

std::optional<std::string> JobView::change(const FileAccess &access, const std::string &path,
                                           Observation &now) const {
  using Kind = Observation::Kind;
  Kind then = access.found == Found::Nothing     ? Kind::Nothing
              : access.found == Found::Directory ? Kind::Directory
                                                 : Kind::File;
  if (now.kind != then)
    return describe(path, then == Kind::Nothing       ? "now exists"
                          : now.kind == Kind::Nothing ? "no longer exists"
                                                      : "has changed");
  if (access.found != Found::FileContents)
    return std::nullopt;
  if (!now.contents)
    now.contents = hashFile(locate(path));
  if (now.contents != access.contents)
    return describe(path, "has changed");
  return std::nullopt;
}

Digest JobView::pathDigest(const Candidate &candidate) const {
  const std::vector<std::string> &maps = job.options.prefixMaps;
  if (candidate.pathUse == PathUse::None)
    return {};
  if (candidate.pathUse == PathUse::Exact)
    return hashBytes(roots.digest().hex() + serialize(maps));
  std::string forms = serialize(mappedForms(job.source.name, maps));
  for (const FileAccess &access : candidate.accesses)
    if (access.found == Found::FileContents)
      forms += serialize(mappedForms(roots.expand(access.path), maps));
  return hashBytes(forms);
}

std::optional<Diagnostics> JobView::portableDiagnostics(const JobResult &result) const {
  Diagnostics diagnostics = result.diagnostics;
  if (diagnostics.empty())
    return diagnostics;
  std::vector<std::string_view> paths{job.source.name};
  for (const FileAccess &access : result.accesses)
    if (access.found == Found::FileContents)
      paths.emplace_back(access.path);
  for (Diagnostic &diagnostic : diagnostics)
    for (std::string *text : textsOf(diagnostic)) {
      std::optional<std::string> portable = roots.portableText(*text, paths);
      if (!portable)
        return std::nullopt;
      *text = std::move(*portable);
    }
  // A warning quotes source text, and a path inside that doesn't move with the checkout.
  std::erase_if(paths, [](std::string_view path) { return !path.starts_with('/'); });
  if (!paths.empty() && inputsMention(paths, result))
    return std::nullopt;
  return diagnostics;
}

bool JobView::inputsMention(const std::vector<std::string_view> &paths,
                            const JobResult &result) const {
  auto mentions = [&](std::string_view text) {
    return std::ranges::any_of(
        paths, [&](std::string_view path) { return text.find(path) != std::string_view::npos; });
  };
  auto fileMentions = [&](const FileAccess &access) {
    if (access.found != Found::FileContents)
      return false;
    Result<std::string> bytes = readFile(locate(access.path), limits::sourceSize);
    if (!bytes || hashBytes(*bytes) != access.contents)
      return true; // What was compiled is gone, so it may have.
    Result<std::string> text = decodeText(access.path, std::move(*bytes));
    return !text || mentions(*text);
  };
  return mentions(job.source.text) || std::ranges::any_of(job.options.macros, mentions) ||
         std::ranges::any_of(job.headers, mentions, &TextFile::text) ||
         std::ranges::any_of(result.accesses, fileMentions);
}

} // namespace clc::cache
