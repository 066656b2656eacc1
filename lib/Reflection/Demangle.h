// Linkage names as an OpenCL C programmer would write them.

#ifndef CLC_REFLECTION_DEMANGLE_H
#define CLC_REFLECTION_DEMANGLE_H

#include <string>
#include <string_view>
#include <vector>

namespace clc {

/// "_Z3mixPU3AS1KDv4_fj" gives "mix(global const float4*, uint)". Any other name comes back as it
/// is. The result is not escaped for a terminal.
std::string demangle(std::string_view name);
std::vector<std::string> demangleAll(std::vector<std::string> names);

/// The same without a function's result and parameters: "mix".
std::string demangleWithoutParameters(std::string_view name);

/// Whether it is the mangled name of an instance of a template, or of a member of one.
bool isTemplateInstance(std::string_view name);

} // namespace clc

#endif
