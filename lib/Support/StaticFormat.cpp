// Compiled with FMT_HEADER_ONLY, this gives a program its own copy of what fmt::format calls, while
// every other file keeps the cheap <fmt/core.h>. CMakeLists.txt says why.

#include <fmt/format.h>

namespace clc {

std::string (*formatFunction)(fmt::string_view, fmt::format_args) = &fmt::vformat;

} // namespace clc
