#include "Common/CompilerOptions.h"

#include "Common/Streams.h"

namespace clc::tool {

void CompilerOptions::addTo(Tool &tool) {
  tool.options.insert(
      tool.options.end(),
      {{{"--no-cache", "", "Neither read nor write the cache"}, &noCache},
       {{"--cache-dir", "DIR", "Keep the cache here (default: $CLC_CACHE_DIR, else XDG's folder)"},
        &cacheDirectory},
       {{"--verbose", "", "Show each step, its time, and why the cache missed"}, &verbose, "-v"}});
}

CompilerSettings CompilerOptions::settings() const {
  CompilerSettings settings{
      .useCache = !noCache, .cacheDirectory = cacheDirectory, .useSharedCache = true};
  if (verbose)
    settings.log = [](std::string_view line) { printToErrors(std::string(line) + '\n'); };
  return settings;
}

} // namespace clc::tool
