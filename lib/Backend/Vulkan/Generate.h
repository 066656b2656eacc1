// From a finished SPIR-V module for OpenCL to one for Vulkan. docs/vulkan.md describes the way.

#ifndef CLC_BACKEND_VULKAN_GENERATE_H
#define CLC_BACKEND_VULKAN_GENERATE_H

#include "Worker/Job.h"

namespace clc::vulkan {

/// The job's source is a valid module, and its target a Vulkan device. Of its options, only those
/// for a driver and -g count.
JobResult generate(const Job &job, const StageCallback &enterStage);

} // namespace clc::vulkan

#endif
