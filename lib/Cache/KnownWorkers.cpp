#include "Cache/KnownWorkers.h"

#include "Cache/Entry.h"
#include "Support/File.h"
#include "Support/Text.h"

#include <algorithm>
#include <cstdlib>

namespace clc::cache {
namespace {

constexpr std::size_t mostKnownWorkers = 16;

struct KnownWorker {
  Digest situation;
  Identity identity;
};

auto fieldsOf(Like<KnownWorker> auto &record) {
  auto &[situation, identity] = record;
  return std::tie(situation, identity);
}

using KnownWorkers = std::vector<KnownWorker>;

/// A folder's fingerprint changes when a library is put there.
Digest situationOf(const std::string &workerPath) {
  std::vector facts = {workerPath, fingerprintOf(workerPath), fingerprintOf("/etc/ld.so.cache")};
  for (const char *variable : {"LD_LIBRARY_PATH", "LD_PRELOAD"}) {
    const char *value = std::getenv(variable);
    facts.emplace_back(value ? value : "");
    for (std::string_view path : split(value ? value : "", ": "))
      facts.push_back(fingerprintOf(std::string(path)));
  }
  return hashBytes(serialize(facts));
}

bool isUnchanged(const LoadedFile &file) { return fingerprintOf(file.path) == file.fingerprint; }

KnownWorkers readKnownWorkers(const LocalStore &store) {
  std::optional<std::string> value = openEntry({}, store.readKnownWorkers());
  return deserialize<KnownWorkers>(value.value_or("")).value_or(KnownWorkers());
}

} // namespace

std::optional<Digest> identifyWorker(WorkerPool &workers, LocalStore *store) {
  Digest situation = situationOf(workers.path());
  KnownWorkers known = store ? readKnownWorkers(*store) : KnownWorkers();
  if (auto found = std::ranges::find(known, situation, &KnownWorker::situation);
      found != known.end()) {
    if (std::ranges::all_of(found->identity.files, isUnchanged))
      return found->identity.digest;
    known.erase(found);
  }

  std::optional<Identity> identity = workers.identify();
  if (!identity)
    return std::nullopt;
  known.insert(known.begin(), {situation, *identity});
  known.resize(std::min(known.size(), mostKnownWorkers));
  if (auto entry = sealEntry({}, serialize(known), Tier::Local); entry && store)
    store->writeKnownWorkers(*entry);
  return identity->digest;
}

} // namespace clc::cache
