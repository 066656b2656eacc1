// Our compiler in the place of the driver's front end.

#ifndef CLC_LAYER_COMPILE_H
#define CLC_LAYER_COMPILE_H

#include "layer/Request.h"

namespace clc::layer {

bool replacesFrontEnd();

/// Whether the device gets SPIR-V only through one of our back ends.
bool lendsSpirv(cl_device_id device);

/// Whether our compiler answers the request.
bool compilesOurselves(const Request &request);

/// Fills in the outcome. A failure is one of the build, and never falls back on the driver.
/// `earlier`, which may be null, has the code for the devices that the request leaves out.
void compileOurselves(const Request &request, const Outcome *earlier, Outcome &outcome);

} // namespace clc::layer

#endif
