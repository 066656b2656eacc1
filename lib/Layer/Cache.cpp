#include "Layer/Cache.h"

#include "Layer/Identity.h"
#include "Layer/Protocol.h"
#include "Runtime/BinaryCache.h"

namespace clc::layer {
namespace {

struct Entry {
  std::uint64_t microseconds = 0;
  std::string log;
  KernelFacts facts;
  std::string_view binary;
};

auto fieldsOf(Like<Entry> auto &record) {
  auto &[microseconds, log, facts, binary] = record;
  return std::tie(microseconds, log, facts, binary);
}

const BinaryCache &cache() {
  static const BinaryCache configured = [] {
    BinaryCache result = {};
    clc_cache_configure(&result, nullptr, /*orDefault=*/true);
    return result;
  }();
  return configured;
}

/// The runtime's messages about the cache, which no application expects in its build log.
struct Unheard {
  Unheard() = default;
  Unheard(const Unheard &) = delete;
  Unheard &operator=(const Unheard &) = delete;
  ~Unheard() { std::free(log); }

  char *log = nullptr;
};

std::optional<::Digest> keyOf(const std::string &name, cl_device_id device) {
  Identity identity(device);
  if (!identity.isKnown || !cache().folder)
    return std::nullopt;
  // The number changes with Entry.
  return digestText(digestText(clc_digest_identity(&identity), "layer 1"), name.c_str());
}

using Buffers = std::vector<Owned<unsigned char *, std::free>>;

/// Its binary lies in the last of the buffers.
std::optional<Entry> load(const std::string &name, cl_device_id device, Buffers &buffers) {
  std::optional<::Digest> key = keyOf(name, device);
  Unheard unheard;
  Bytes bytes = {};
  if (!key || !clc_cache_load(&cache(), *key, &bytes, &unheard.log))
    return std::nullopt;
  buffers.emplace_back(bytes.data);
  return deserialize<Entry>({reinterpret_cast<const char *>(bytes.data), bytes.size});
}

void store(const std::string &name, cl_device_id device, const Entry &entry) {
  std::string bytes = serialize(entry);
  Unheard unheard;
  if (std::optional<::Digest> key = keyOf(name, device))
    clc_cache_store(&cache(), *key, {reinterpret_cast<unsigned char *>(bytes.data()), bytes.size()},
                    &unheard.log);
}

} // namespace

bool canCache() {
  Unheard unheard;
  return cache().folder && clc_cache_prepare(&cache(), &unheard.log);
}

const char *cacheFolder() { return cache().folder; }

std::optional<Duration> loadFromCache(const Request &request, Outcome &outcome) {
  Buffers buffers;
  std::vector<std::string_view> binaries;
  std::vector<std::string> logs;
  std::optional<Entry> entry;
  for (cl_device_id device : request.devices) {
    entry = load(outcome.name, device, buffers);
    if (!entry || entry->binary.empty())
      return std::nullopt;
    binaries.push_back(entry->binary);
    logs.push_back(std::move(entry->log));
  }
  outcome.twin = loadBinaries(request, binaries);
  if (!entry || !outcome.twin)
    return std::nullopt;
  outcome.logs = std::move(logs);
  outcome.facts = std::move(entry->facts);
  if (clc_system_variable(recordVariable))
    outcome.binaries.assign(binaries.begin(), binaries.end());
  return Duration(entry->microseconds);
}

void storeInCache(cl_program built, const Outcome &outcome,
                  const std::vector<std::string> &binaries, Duration buildTime) {
  Entry entry = {.microseconds = static_cast<std::uint64_t>(buildTime.count())};
  if (outcome.binaryType == CL_PROGRAM_BINARY_TYPE_EXECUTABLE)
    entry.facts = askDriver(built);
  for (std::size_t i = 0; i < binaries.size(); ++i) {
    entry.log = askText([&](auto... rest) {
      return clGetProgramBuildInfo(built, outcome.devices[i], CL_PROGRAM_BUILD_LOG, rest...);
    });
    entry.binary = binaries[i];
    store(outcome.name, outcome.devices[i], entry);
  }
}

void promise(const std::string &name, cl_device_id device) { store(name, device, Entry()); }

bool isPromised(const std::string &name, cl_device_id device) {
  Buffers buffers;
  std::optional<Entry> entry = load(name, device, buffers);
  return entry && entry->binary.empty();
}

} // namespace clc::layer
