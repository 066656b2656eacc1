// The form of the build that --for makes for a device.

#ifndef CLC_DRIVER_FORMS_H
#define CLC_DRIVER_FORMS_H

#include "Container/Container.h"
#include "Target/Device.h"
#include "Worker/Job.h"

namespace clc {

/// A build without code, in the best form that the device takes.
Result<DeviceBuild> planBuild(const Device &device, bool mayEmbedSource);

/// Makes a job that is complete for the device's target give what that form needs.
void fitJobToForm(Job &job, const Device &device, BuildForm form);

} // namespace clc

#endif
