// Which of a container's builds a GPU gets.

#ifndef CLC_RUNTIME_VULKAN_CONTAINER_H
#define CLC_RUNTIME_VULKAN_CONTAINER_H

#include "Gpu.h"
#include "runtime/format/Builds.h"

/// Reads the first build for Vulkan that can run with what the GPU has enabled. The caller frees
/// the module, also after a failure.
clc_status clc_vk_choose_build(const Gpu *gpu, const clc_pack *pack, uint32_t index,
                               Candidate *build, Module *module, clc_error *error);

#endif
