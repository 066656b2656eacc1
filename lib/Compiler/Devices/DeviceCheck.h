// Says in full why a device can't run something. It is stricter than the runtime in one way: that
// leaves the limits of the generic build and of source to the driver.

#ifndef CLC_COMPILER_DEVICES_DEVICECHECK_H
#define CLC_COMPILER_DEVICES_DEVICECHECK_H

#include "Container/Container.h"
#include "Target/Device.h"

namespace clc {

class Session;

/// `language` is a value of -cl-std. With SPIR-V, a device need not know C++.
Status checkLanguage(const Device &device, std::string_view language, BuildForm form,
                     std::string_view file);

/// The value of -cl-std for the highest version of OpenCL C that the device has in that form.
std::string highestLanguage(const Device &device, BuildForm form);

/// One build of the module `name`. With `kernel`, only what the kernel of that name needs counts.
Status checkCode(const Device &device, const ModuleContents &code, BuildForm form,
                 std::string_view name, std::string_view file,
                 const std::optional<std::string> &kernel = {});

/// The note that ends the errors of a check which knows no line for a feature.
constexpr std::string_view featureLineHint =
    "clc-compile --explain-features shows the line that requires a feature";

/// A note for each feature that each kernel requires, of a module with line information.
Diagnostics explainFeatures(std::string_view file, std::string_view spirv);

struct CheckScope {
  std::optional<std::string> kernel; ///< Only this, in the modules that have it.
  /// It was compiled for this very device, so only the generic build counts, in the device's form.
  bool isCompiledForIt = false;
};

/// Checks what the runtime would give the device of each module of a module or container. A
/// module that is not meant for the device counts only if none is.
Status checkRunnable(Session &session, const Device &device, std::string_view file,
                     std::string_view bytes, const CheckScope &scope = {});

} // namespace clc

#endif
