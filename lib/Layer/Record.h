// Leaves the programs of the application, and their binaries, for clc-run to put in a container.

#ifndef CLC_LAYER_RECORD_H
#define CLC_LAYER_RECORD_H

#include "Layer/Request.h"

namespace clc::layer {

bool isRecording();

/// Compiles the request now, while its headers are there. An object stays in the outcome for its
/// link; the binaries of a link's inputs go with the executable.
void recordProgram(const Request &request, Outcome &outcome);

/// Of an executable, one for each device.
void recordBinaries(cl_context context, const Outcome &outcome, std::vector<std::string> binaries);

} // namespace clc::layer

#endif
