// clc-cache: shows and tidies the compiler's local store and the runtime's cache of binaries.

#include "Cache/LocalStore.h"
#include "Common/Streams.h"
#include "Common/Tool.h"
#include "Support/File.h"
#include "Support/Text.h"
#include "runtime/store/BinaryCache.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

using namespace clc;
using namespace clc::cache;

namespace {

struct Flags {
  bool json = false;
  bool onlyBinaries = false;
  std::string directory;
  std::optional<std::string> binaryDirectory;
};

struct BinarySettings {
  std::string directory; ///< Empty if there is none.
  BinaryCache cache;     ///< Without its folder.
};

struct Statistics {
  Counters counters;
  Usage usage;
  CacheUsage binaries = {};

  std::uint64_t hits() const { return counters.localHits + counters.remoteHits; }
};

std::string describeSize(std::uint64_t bytes) {
  constexpr std::string_view prefixes = "KMGT";
  double size = static_cast<double>(bytes) / 1024;
  std::size_t prefix = 0;
  for (; size >= 1024 && prefix + 1 < prefixes.size(); ++prefix)
    size /= 1024;
  return fmt::format("{:.1f} {}iB", size, prefixes[prefix]);
}

std::string asText(const Settings &settings, const BinarySettings &binaries,
                   const Statistics &statistics) {
  auto orNone = [](const std::string &text) { return text.empty() ? "none" : printable(text); };
  return fmt::format("Folder:        {}\n"
                     "Shared store:  {}{}\n"
                     "Hits:          {} ({} from the shared store)\n"
                     "Misses:        {}\n"
                     "Entries:       {}\n"
                     "Size:          {} of {}\n"
                     "Binary folder: {}\n"
                     "Binaries:      {}\n"
                     "Binary size:   {} of {}\n",
                     orNone(settings.directory), orNone(settings.remote.publicUrl()),
                     settings.remote.readOnly ? " (read-only)" : "", statistics.hits(),
                     statistics.counters.remoteHits, statistics.counters.misses,
                     statistics.usage.entries, describeSize(statistics.usage.size),
                     describeSize(settings.maxSize), orNone(binaries.directory),
                     statistics.binaries.entries, describeSize(statistics.binaries.size),
                     describeSize(binaries.cache.maxSize));
}

std::string asJson(const Settings &settings, const BinarySettings &binaries,
                   const Statistics &statistics) {
  using Json = nlohmann::ordered_json;
  auto orNull = [](const std::string &text) { return text.empty() ? Json() : Json(text); };
  Json json = {{"directory", orNull(settings.directory)},
               {"remote", orNull(settings.remote.publicUrl())},
               {"hits", statistics.hits()},
               {"remote_hits", statistics.counters.remoteHits},
               {"misses", statistics.counters.misses},
               {"entries", statistics.usage.entries},
               {"size", statistics.usage.size},
               {"max_size", settings.maxSize},
               {"binaries",
                {{"directory", orNull(binaries.directory)},
                 {"entries", statistics.binaries.entries},
                 {"size", statistics.binaries.size},
                 {"max_size", binaries.cache.maxSize}}}};
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

Status checkUsage(const std::vector<std::string> &operands, const Flags &flags) {
  const std::vector<std::string_view> commands{"stats", "clear", "trim"};
  if (operands.size() != 1)
    return usageError("give one command: stats, clear or trim");
  if (std::ranges::count(commands, operands[0]) == 0)
    return usageError(fmt::format("unknown command '{}'{}", printable(operands[0]),
                                  didYouMean(operands[0], commands)));
  if (flags.json && operands[0] != "stats")
    return usageError("--json goes with stats only");
  if (flags.onlyBinaries && operands[0] == "stats")
    return usageError("--binaries goes with clear and trim only");
  return ok();
}

Result<BinarySettings> binarySettings(const Flags &flags) {
  // Who names the compiler's folder does not expect another to be cleared by default.
  BinaryCache cache;
  bool isWellFormed =
      clc_cache_configure(&cache, flags.binaryDirectory ? flags.binaryDirectory->c_str() : nullptr,
                          flags.directory.empty() || flags.onlyBinaries);
  BinarySettings settings = {cache.folder ? cache.folder : "", cache};
  std::free(std::exchange(settings.cache.folder, nullptr));
  if (!isWellFormed)
    return usageError(fmt::format("{} is '{}', but must be a size such as 500M or 2G",
                                  CLC_CACHE_SIZE_VARIABLE,
                                  printable(clc_system_variable(CLC_CACHE_SIZE_VARIABLE))));
  return settings;
}

Status runOnStore(std::string_view command, const Settings &settings, Statistics &statistics) {
  if (!LocalStore::exists(settings))
    return ok();
  Result<LocalStore> store = LocalStore::open(settings);
  if (!store)
    return store.diagnostics();
  if (command != "stats")
    return command == "clear" ? store->clear() : store->trim();
  statistics.counters = store->counters();
  statistics.usage = store->usage();
  return ok();
}

Status runOnBinaries(std::string_view command, BinarySettings settings, Statistics &statistics) {
  if (settings.directory.empty())
    return ok();
  BinaryCache &cache = settings.cache;
  cache.folder = settings.directory.data();
  bool onlyLooks = command == "stats";
  int error = onlyLooks ? clc_cache_usage(&cache, &statistics.binaries)
                        : clc_cache_trim(&cache, command == "clear" ? 0 : cache.maxSize);
  if (error)
    return inputError(settings.directory,
                      fmt::format("cannot {} the cache of binaries: {}",
                                  onlyLooks ? "read" : command, describeError(error)));
  return ok();
}

Status runCommand(std::string_view command, const Flags &flags) {
  Result<Settings> settings = settingsFromEnvironment(flags.directory, /*withRemote=*/true);
  if (!settings)
    return settings.diagnostics();
  Result<BinarySettings> binaries = binarySettings(flags);
  if (!binaries)
    return binaries.diagnostics();

  Statistics statistics;
  Diagnostics errors = runOnBinaries(command, *binaries, statistics).diagnostics();
  if (!flags.onlyBinaries)
    append(errors, runOnStore(command, *settings, statistics).diagnostics());
  if (hasErrors(errors))
    return errors;
  if (command != "stats")
    return ok();
  return tool::writeOutput("-", (flags.json ? asJson : asText)(*settings, *binaries, statistics));
}

} // namespace

int main(int argc, char **argv) {
  Flags flags;
  tool::Tool definition{
      .name = "clc-cache",
      .summary = "show, trim or clear the caches of compiled kernels and of driver binaries",
      .operands = "stats|clear|trim",
      .options = {{{"--json", "", "Give the statistics as JSON"}, &flags.json},
                  {{"--cache-dir", "DIR", "The cache's folder, in place of CLC_CACHE_DIR"},
                   &flags.directory},
                  {{"--binary-cache-dir", "DIR",
                    "The folder of driver binaries, in place of CLC_BINARY_CACHE_DIR"},
                   &flags.binaryDirectory},
                  {{"--binaries", "", "Clear or trim only the driver binaries"},
                   &flags.onlyBinaries}},
      .examples = {{"clc-cache stats", "Show the hits, the misses and the size"},
                   {"CLC_CACHE_MAX_SIZE=200M clc-cache trim",
                    "Evict the least recently used entries until the rest fit"},
                   {"clc-cache clear", "Remove every entry and zero the counters"}}};
  return tool::run(definition, argc, argv, [&](const tool::CommandLine &line) -> Status {
    if (Status usage = checkUsage(line.operands, flags); !usage)
      return usage;
    return runCommand(line.operands[0], flags);
  });
}
