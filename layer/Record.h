// Tells clc-run of each build, and hands it the programs for a recording.

#ifndef CLC_LAYER_RECORD_H
#define CLC_LAYER_RECORD_H

#include "layer/Request.h"

namespace clc::layer {

bool isRecording();
/// Whether anybody takes reports.
bool isReporting();

/// Takes an entry for each device. If one has no binary, clc-run has the build repeated.
Result<RecordedBuild> describeForRecording(const Request &request, const std::string &name,
                                           std::vector<Entry> entries);

/// A recorder compiles the program before this returns, while its headers are there.
void sendReport(Report report);

/// Says that a report may be missing.
void reportLoss() noexcept;

} // namespace clc::layer

#endif
