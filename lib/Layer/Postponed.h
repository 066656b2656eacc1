// What the layer hands to clc-store: the builds that it is to repeat and store.

#ifndef CLC_LAYER_POSTPONED_H
#define CLC_LAYER_POSTPONED_H

#include "Layer/Request.h"

namespace clc::layer {

struct PostponedBuild {
  std::string name;
  std::uint64_t microseconds = 0;
  std::string workingDirectory;
  std::vector<std::string> devices; ///< As describeDevice gives them.
  Step step = Step::Build;
  std::string options;
  std::string source;
  std::vector<std::string> inputs; ///< The names of their entries in the cache.
};

auto fieldsOf(Like<PostponedBuild> auto &record) {
  auto &[name, microseconds, workingDirectory, devices, step, options, source, inputs] = record;
  return std::tie(name, microseconds, workingDirectory, devices, step, options, source, inputs);
}

} // namespace clc::layer

#endif
