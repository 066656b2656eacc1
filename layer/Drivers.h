// What some drivers' binaries can't be trusted with.

#ifndef CLC_LAYER_DRIVERS_H
#define CLC_LAYER_DRIVERS_H

#include "layer/Request.h"

namespace clc::layer {

/// An error, with the reason, if a program from a binary would differ from the driver's build.
Status checkBinaryIsFaithful(const Request &request, const std::string &name);

/// An error, with the reason, if taking an Entry would make the driver compile more.
Status checkEntryIsFree(const Request &request);

} // namespace clc::layer

#endif
