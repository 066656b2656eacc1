#include "Common/CompilerOptions.h"

#include "Common/Streams.h"

namespace clc::tool {

void CompilerOptions::addTo(Tool &tool) {
  tool.options.insert(
      tool.options.end(),
      {{{"--no-cache", "", "Neither read nor write the cache"}, &noCache},
       {{"--cache-dir", "DIR", "Keep the cache here (default: $CLC_CACHE_DIR, else XDG's folder)"},
        &cacheDirectory},
       {.spec = {"--timeout", "SECONDS", "Give up on a source after this long (default: 1800)"},
        .variable = &timeout,
        .unit = "seconds"},
       {.spec = {"--memory-limit", "MIB", "Give up on a source that needs more (default: 8192)"},
        .variable = &memoryLimit,
        .unit = "mebibytes"},
       {{"--verbose", "", "Show each step, its time, and why the cache missed"}, &verbose, "-v"}});
}

CompilerSettings CompilerOptions::settings() const {
  CompilerSettings settings{
      .useCache = !noCache, .cacheDirectory = cacheDirectory, .useSharedCache = true};
  constexpr double year = 365 * 24 * 3600;
  if (timeout)
    settings.timeout = std::chrono::ceil<std::chrono::milliseconds>(
        std::chrono::duration<double>(std::min(*timeout, year)));
  settings.memoryLimitMebibytes = memoryLimit;
  if (verbose)
    settings.log = [](std::string_view line) { printToErrors(std::string(line) + '\n'); };
  return settings;
}

} // namespace clc::tool
