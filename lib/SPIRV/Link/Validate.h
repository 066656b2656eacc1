// Validates the linker's output.

#ifndef CLC_SPIRV_LINK_VALIDATE_H
#define CLC_SPIRV_LINK_VALIDATE_H

#include "SPIRV/Module.h"
#include "Support/Diagnostics.h"

namespace clc::spirv {

/// `bytes` is `module` as written.
///
/// SPIRV-Tools' validator (2023.1) walks all that each function reaches, which takes quadratic
/// time. So a large module is validated with its calls cut. That leaves out only whether the
/// interfaces list the variables of callees, and those lists have just been rebuilt.
Status validateOutput(Module module, std::string_view bytes);

} // namespace clc::spirv

#endif
