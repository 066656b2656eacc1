// The form of the build that --for makes for a device.

#ifndef CLC_DRIVER_FORMS_H
#define CLC_DRIVER_FORMS_H

#include "Container/Container.h"
#include "Target/Device.h"
#include "Worker/Job.h"

namespace clc {

/// Builds without code, the best form first: one, or PTX and then source.
Result<std::vector<DeviceBuild>> planForms(const Device &device, bool mayEmbedSource);

/// As -cl-ext takes them: what our PTX has beyond NVIDIA's own OpenCL.
std::vector<std::string> featuresOfPtx();

/// Drops those needs that PTX meets by itself, whatever the driver reports.
void fitLimitsToForm(Limits &needs, BuildForm form);

/// A warning that tells the first of the errors for which a device has only one of PTX and source.
Diagnostic warnOfLostForm(const DeviceBuild &build, const Diagnostics &errors);

/// Makes a job that is complete for the device's target give what that form needs.
void fitJobToForm(Job &job, const Device &device, BuildForm form);

} // namespace clc

#endif
