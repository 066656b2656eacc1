// clc-cache: shows and tidies the local store.

#include "Cache/LocalStore.h"
#include "Common/Streams.h"
#include "Common/Tool.h"
#include "Support/Text.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

using namespace clc;
using namespace clc::cache;

namespace {

struct Statistics {
  Counters counters;
  Usage usage;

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

std::string asText(const Settings &settings, const Statistics &statistics) {
  auto orNone = [](const std::string &text) { return text.empty() ? "none" : printable(text); };
  return fmt::format("Folder:        {}\n"
                     "Shared store:  {}{}\n"
                     "Hits:          {} ({} from the shared store)\n"
                     "Misses:        {}\n"
                     "Entries:       {}\n"
                     "Size:          {} of {}\n",
                     orNone(settings.directory), orNone(settings.remote.publicUrl()),
                     settings.remote.readOnly ? " (read-only)" : "", statistics.hits(),
                     statistics.counters.remoteHits, statistics.counters.misses,
                     statistics.usage.entries, describeSize(statistics.usage.size),
                     describeSize(settings.maxSize));
}

std::string asJson(const Settings &settings, const Statistics &statistics) {
  using Json = nlohmann::ordered_json;
  auto orNull = [](const std::string &text) { return text.empty() ? Json() : Json(text); };
  Json json = {{"directory", orNull(settings.directory)},
               {"remote", orNull(settings.remote.publicUrl())},
               {"hits", statistics.hits()},
               {"remote_hits", statistics.counters.remoteHits},
               {"misses", statistics.counters.misses},
               {"entries", statistics.usage.entries},
               {"size", statistics.usage.size},
               {"max_size", settings.maxSize}};
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

Status checkUsage(const std::vector<std::string> &operands, bool json) {
  const std::vector<std::string_view> commands{"stats", "clear", "trim"};
  if (operands.size() != 1)
    return usageError("give one command: stats, clear or trim");
  if (std::ranges::count(commands, operands[0]) == 0)
    return usageError(fmt::format("unknown command '{}'{}", printable(operands[0]),
                                  didYouMean(operands[0], commands)));
  if (json && operands[0] != "stats")
    return usageError("--json goes with stats only");
  return ok();
}

Status runCommand(std::string_view command, const Settings &settings, bool json) {
  Statistics statistics;
  if (LocalStore::exists(settings)) {
    Result<LocalStore> store = LocalStore::open(settings);
    if (!store)
      return store.diagnostics();
    if (command != "stats")
      return command == "clear" ? store->clear() : store->trim();
    statistics = {store->counters(), store->usage()};
  }
  if (command != "stats")
    return ok();
  return tool::writeOutput("-", (json ? asJson : asText)(settings, statistics));
}

} // namespace

int main(int argc, char **argv) {
  bool json = false;
  std::string directory;
  tool::Tool definition{
      .name = "clc-cache",
      .summary = "show, trim or clear the cache of compiled kernels",
      .operands = "stats|clear|trim",
      .options = {{{"--json", "", "Give the statistics as JSON"}, &json},
                  {{"--cache-dir", "DIR", "The cache's folder, in place of CLC_CACHE_DIR"},
                   &directory}},
      .examples = {{"clc-cache stats", "Show the hits, the misses and the size"},
                   {"CLC_CACHE_MAX_SIZE=200M clc-cache trim",
                    "Evict the least recently used entries until the rest fit"},
                   {"clc-cache clear", "Remove every entry and zero the counters"}}};
  return tool::run(definition, argc, argv, [&](const tool::CommandLine &line) -> Status {
    if (Status usage = checkUsage(line.operands, json); !usage)
      return usage;
    Result<Settings> settings = settingsFromEnvironment(directory);
    if (!settings)
      return settings.diagnostics();
    return runCommand(line.operands[0], *settings, json);
  });
}
