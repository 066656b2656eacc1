#include "Cache/Cache.h"

#include "Cache/Entry.h"
#include "Cache/KnownWorkers.h"
#include "Cache/LocalStore.h"
#include "Cache/Manifest.h"
#include "Cache/RemoteStore.h"

#include <fmt/core.h>
#include <zstd.h>

#include <array>
#include <map>

namespace clc::cache {
namespace {

constexpr std::array tiers{Tier::Local, Tier::Remote};

std::string reasonOf(const Diagnostics &errors) {
  const Diagnostic &error = errors.front();
  return error.file.empty() ? error.message : printable(error.file) + ": " + error.message;
}

/// One job's dealings with both stores, and the account of them that the user gets.
class Visit {
public:
  Visit(const Settings &settings, RemoteStore &remote)
      : local(LocalStore::open(settings)), remote(remote) {
    if (!local)
      notStored(reasonOf(local.diagnostics()));
  }

  LocalStore *localStore() { return local ? &*local : nullptr; }

  std::optional<std::string> read(Tier tier, const Digest &key) {
    std::optional<std::string> entry;
    if (tier == Tier::Remote)
      entry = remote.read(key);
    else if (local)
      entry = local->read(key);
    if (!entry)
      return std::nullopt;
    std::optional<std::string> value = openEntry(key, std::move(*entry));
    if (!value)
      damaged(tier);
    return value;
  }

  template <typename Record>
  std::optional<Record> readRecord(Tier tier, const Digest &key) {
    std::optional<std::string> value = read(tier, key);
    std::optional<Record> record = value ? deserialize<Record>(*value) : std::nullopt;
    if (value && !record)
      damaged(tier);
    return record;
  }

  void write(Tier tier, const Digest &key, std::string_view value) {
    if (tier == Tier::Remote ? !remote.takesUploads() : !local)
      return;
    std::optional<std::string> entry = sealEntry(key, value, tier);
    if (!entry)
      notStored("the result is too large");
    else if (tier == Tier::Remote)
      remote.write(key, *entry);
    else if (Status status = local->write(key, *entry); !status)
      notStored(reasonOf(status.diagnostics()));
  }

  /// Of several reasons, the first is reported.
  void missed(std::string reason) {
    if (whyMissed.empty())
      whyMissed = std::move(reason);
  }
  void notStored(std::string reason) { whyNotStored = std::move(reason); }

  template <typename T>
  Answer<T> hit(Tier tier, T result) {
    bool isLocal = tier == Tier::Local;
    count(isLocal ? &Counters::localHits : &Counters::remoteHits);
    return {std::move(result), isLocal ? "cache hit" : "cache hit in the shared store",
            remote.takeWarnings()};
  }

  template <typename T>
  Answer<T> miss(T result) {
    count(&Counters::misses);
    std::string report = "cache miss: " + whyMissed;
    if (!whyNotStored.empty())
      report += "; not stored: " + whyNotStored;
    return {std::move(result), std::move(report), remote.takeWarnings()};
  }

private:
  void damaged(Tier tier) {
    missed("the entry is damaged");
    if (tier == Tier::Remote)
      remote.reportDamage();
  }

  void count(std::uint64_t Counters::*counter) {
    if (local)
      local->count(counter);
  }

  Result<LocalStore> local;
  RemoteStore &remote;
  std::string whyMissed;
  std::string whyNotStored;
};

/// A compile job's manifest in each store, and the results that they lead to.
class CompileEntries {
public:
  CompileEntries(Visit &visit, const Job &job, const Digest &compiler)
      : visit(visit), view(job), key(view.key(compiler)) {}

  std::optional<JobResult> find(Tier tier) {
    manifestOf(tier) = visit.readRecord<Manifest>(tier, key).value_or(Manifest());
    for (const Candidate &candidate : manifestOf(tier)) {
      if (std::optional<std::string> difference = view.difference(candidate)) {
        visit.missed(std::move(*difference));
        continue;
      }
      std::optional<std::string> stored = visit.read(tier, candidate.result);
      if (stored && tier == Tier::Remote)
        add(Tier::Local, candidate, *stored);
      if (auto result = stored ? view.replay(candidate, std::move(*stored)) : std::nullopt)
        return result;
      visit.missed("the result was evicted");
    }
    return std::nullopt;
  }

  void store(const JobResult &result) {
    Result<Recording> recording = view.record(result);
    if (!recording)
      return visit.notStored(reasonOf(recording.diagnostics()));
    for (Tier tier : tiers)
      add(tier, recording->candidate, recording->result);
  }

private:
  Manifest &manifestOf(Tier tier) { return manifests[static_cast<std::size_t>(tier)]; }

  /// Of two processes that add to one manifest at once, one loses its candidate: a later miss.
  void add(Tier tier, const Candidate &candidate, std::string_view result) {
    addCandidate(manifestOf(tier), candidate);
    visit.write(tier, candidate.result, result);
    visit.write(tier, key, serialize(manifestOf(tier)));
  }

  Visit &visit;
  JobView view;
  Digest key;
  std::array<Manifest, tiers.size()> manifests;
};

struct TaskRecord {
  std::string output;
  Diagnostics warnings;
  Digest labels;
};

auto fieldsOf(Like<TaskRecord> auto &record) {
  auto &[output, warnings, labels] = record;
  return std::tie(output, warnings, labels);
}

Digest hashAll(const std::vector<std::string_view> &texts) {
  std::string digests;
  for (std::string_view text : texts)
    digests += serialize(hashBytes(text));
  return hashBytes(digests);
}

} // namespace

class Cache::Implementation {
public:
  explicit Implementation(Settings settings)
      : settings(std::move(settings)), remote(this->settings.remote) {}

  Visit visit() { return {settings, remote}; }

  std::optional<Digest> workerIdentity(WorkerPool &workers, Visit &visit) {
    std::scoped_lock lock(mutex);
    std::optional<Digest> &worker = identities[workers.path()];
    if (!worker)
      worker = identifyWorker(workers, visit.localStore());
    return worker;
  }

private:
  Settings settings;
  RemoteStore remote;
  std::mutex mutex;
  std::map<std::string, std::optional<Digest>> identities; ///< By the worker's path.
};

Cache::Cache(Settings settings)
    : implementation(std::make_unique<Implementation>(std::move(settings))) {}

Cache::~Cache() = default;

Answer<JobResult> Cache::compile(const Job &job, WorkerPool &workers, protocol::Deadline deadline) {
  Visit visit = implementation->visit();
  std::optional<Digest> compiler = implementation->workerIdentity(workers, visit);
  if (!compiler) {
    visit.missed("the compiler did not identify itself");
    return visit.miss(workers.run(job, deadline));
  }

  CompileEntries entries(visit, job, *compiler);
  for (Tier tier : tiers)
    if (std::optional<JobResult> result = entries.find(tier))
      return visit.hit(tier, std::move(*result));
  visit.missed("no entry for this source, these options and this compiler");

  JobResult result = workers.run(job, deadline);
  if (hasErrors(result.diagnostics))
    return visit.miss(std::move(result));
  // After an upgrade the pool may hold workers of either version.
  if (result.worker == *compiler)
    entries.store(result);
  else
    visit.notStored("the compiler was replaced while in use");
  return visit.miss(std::move(result));
}

Answer<Result<std::string>> Cache::run(const Task &task,
                                       const std::function<Result<std::string>()> &work) {
  Visit visit = implementation->visit();
  Result<Identity> self = identifySelf();
  if (!self) {
    visit.missed(reasonOf(self.diagnostics()));
    return visit.miss(work());
  }

  // The bytes of a container depend on zstd too.
  Digest key = hashBytes(fmt::format("{} task {} {} {}", entryMagic, self->digest.hex(),
                                     ZSTD_versionNumber(), hashAll(task.inputs).hex()));
  Digest labels = hashAll(task.labels);
  for (Tier tier : tiers) {
    std::optional<TaskRecord> record = visit.readRecord<TaskRecord>(tier, key);
    if (!record)
      continue;
    if (!record->warnings.empty() && record->labels != labels) {
      visit.missed("the warnings were stored for other paths");
      continue;
    }
    if (tier == Tier::Remote)
      visit.write(Tier::Local, key, serialize(*record));
    return visit.hit(tier,
                     Result<std::string>(std::move(record->output), std::move(record->warnings)));
  }
  visit.missed("no entry for these inputs, these options and this tool");

  Result<std::string> result = work();
  if (result) {
    std::string value = serialize(TaskRecord{*result, result.diagnostics(), labels});
    for (Tier tier : tiers)
      visit.write(tier, key, value);
  }
  return visit.miss(std::move(result));
}

} // namespace clc::cache
