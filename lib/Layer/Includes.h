// Finds every file that a driver might read for a source, without its preprocessor: each #include
// counts, whatever branch it stands in, and in every folder where it might be looked up.

#ifndef CLC_LAYER_INCLUDES_H
#define CLC_LAYER_INCLUDES_H

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace clc::layer {

/// The contents of the files by their paths. Nothing if those can't be known, or if the result of
/// the compile depends on the time. `texts` are the source and the headers that come with it.
std::optional<std::map<std::string, std::string>>
filesWithinReach(std::span<const std::string_view> texts, std::string_view options);

} // namespace clc::layer

#endif
