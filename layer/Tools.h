// Hands a request to clc-compile or clc-link, which keeps LLVM out of the application.

#ifndef CLC_LAYER_TOOLS_H
#define CLC_LAYER_TOOLS_H

#include "Support/Arguments.h"
#include "layer/Request.h"

namespace clc::layer {

/// An option that runTools replaces by the path of the device's description.
constexpr std::string_view deviceFile = "<device>";

struct Made {
  std::string bytes; ///< Empty on failure.
  std::string messages;
};

/// A container for the request's device of that index. `extra` goes after the request's options.
Made runTools(const Request &request, std::size_t device, Arguments extra);

/// What that option of clc-link makes of a request whose source is SPIR-V.
Made runBackEnd(const Request &request, const char *emitOption);

/// As --device takes it. It states no limits, which are the driver's to enforce.
std::string describeDevice(cl_device_id device);

bool takesSpirv(cl_device_id device);

} // namespace clc::layer

#endif
