#include "layer/Cache.h"

#include "Support/Text.h"
#include "layer/keys/Identity.h"
#include "runtime/opencl/Variables.h"
#include "runtime/store/BinaryCache.h"

namespace clc::layer {
namespace {

::Digest variablesAtStart;

const BinaryCache &cache() {
  static const BinaryCache configured = [] {
    BinaryCache result = {};
    clc_cache_configure(&result, nullptr, /*orDefault=*/true);
    return result;
  }();
  return configured;
}

/// `call` takes the runtime's log, whose line becomes the error.
Status explained(auto call, const char *otherwise = "") {
  if (!cache().folder)
    return inputError({}, "the cache is off");
  char *log = nullptr;
  bool isDone = call(&log);
  Owned<char *, std::free> owner(log);
  return isDone ? ok() : inputError({}, std::string(trim(log ? log : otherwise)));
}

Result<::Digest> keyOf(const std::string &name, cl_device_id device) {
  Identity identity(device);
  if (!identity.isKnown)
    return inputError({}, "the driver does not say what it is");
  ::Digest key = digestText(digestText(clc_digest_identity(&identity), entryVersion), name.c_str());
  return clc_digest(key, &variablesAtStart, sizeof variablesAtStart);
}

} // namespace

void noteVariablesAtStart() {
  Owned<char *, std::free> variables(clc_describe_variables());
  variablesAtStart = variables ? digestText({}, variables.get()) : ::Digest();
}

Status prepareCache() {
  return explained([](char **log) { return clc_cache_prepare(&cache(), log); });
}

Result<Entry> loadFromCache(const std::string &name, cl_device_id device) {
  Result<::Digest> key = keyOf(name, device);
  if (!key)
    return key.diagnostics();
  Bytes bytes = {};
  Status loaded = explained([&](char **log) { return clc_cache_load(&cache(), *key, &bytes, log); },
                            "the cache had no entry for this text, options, headers and driver");
  if (!loaded)
    return loaded.diagnostics();
  Owned<unsigned char *, std::free> owner(bytes.data);
  if (auto entry = deserialize<Entry>({reinterpret_cast<const char *>(bytes.data), bytes.size}))
    return std::move(*entry);
  return inputError({}, "the cache's entry is damaged");
}

Status storeInCache(const std::string &name, cl_device_id device, const Entry &entry) {
  Result<::Digest> key = keyOf(name, device);
  if (!key)
    return key.diagnostics();
  std::string bytes = serialize(entry);
  return explained([&](char **log) { return clc_cache_store(&cache(), *key, viewOf(bytes), log); });
}

} // namespace clc::layer
