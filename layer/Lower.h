// Lets a driver that takes no SPIR-V build a module all the same, in a form of our back ends.

#ifndef CLC_LAYER_LOWER_H
#define CLC_LAYER_LOWER_H

#include "Support/Diagnostics.h"
#include "layer/Request.h"

namespace clc::layer {

bool canLowerFor(cl_device_id device);

/// For a request whose source is SPIR-V. The outcome's entries must be there.
bool buildLowered(const Request &request, Outcome &outcome);

/// Why a driver that takes no form of ours can't be checked.
Diagnostic refusalOfChecks();

} // namespace clc::layer

#endif
