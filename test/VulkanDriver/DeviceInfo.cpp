// The device has all that the back end can lower, and the limits of the GPU.

#include "Icd/Driver.h"
#include "Instance.h"

#include <cstdio>
#include <stdexcept>

namespace icd {
namespace {

struct GpuFacts {
  GpuFacts() {
    vkGetPhysicalDeviceProperties(onvulkan::gpu().physical_device, &properties);
    VkPhysicalDeviceFeatures2 all = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &newer};
    vkGetPhysicalDeviceFeatures2(onvulkan::gpu().physical_device, &all);
    hasDoubles = all.features.shaderFloat64;
  }

  VkPhysicalDeviceProperties properties;
  VkPhysicalDeviceVulkan12Features newer = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
  bool hasDoubles;
};

std::string extensionsOf(const GpuFacts &gpu) {
  std::string names = "cl_khr_icd cl_khr_il_program cl_khr_byte_addressable_store "
                      "cl_khr_3d_image_writes cl_khr_depth_images cl_khr_subgroups "
                      "cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics "
                      "cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics";
  if (gpu.newer.shaderFloat16)
    names += " cl_khr_fp16";
  if (gpu.hasDoubles)
    names += " cl_khr_fp64";
  if (gpu.newer.shaderBufferInt64Atomics && gpu.newer.shaderSharedInt64Atomics)
    names += " cl_khr_int64_base_atomics cl_khr_int64_extended_atomics";
  return names;
}

cl_int answerFeatures(const GpuFacts &gpu, Answer answer) {
  std::vector<cl_name_version> list;
  for (std::string_view name :
       {"3d_image_writes", "atomic_order_acq_rel", "atomic_order_seq_cst", "atomic_scope_device",
        "atomic_scope_all_devices", "generic_address_space", "images", "int64",
        "program_scope_global_variables", "read_write_images", "subgroups",
        "work_group_collective_functions", "fp64"})
    if (name != "fp64" || gpu.hasDoubles) {
      list.push_back({CL_MAKE_VERSION(3, 0, 0), "__opencl_c_"});
      std::ranges::copy(name, std::ranges::find(list.back().name, 0));
    }
  return answer.bytes(list.data(), list.size() * sizeof list[0]);
}

cl_int describeGpu(cl_device_info property, Answer answer) {
  static const GpuFacts gpu;
  const VkPhysicalDeviceLimits &limits = gpu.properties.limits;
  const std::uint32_t *sizes = limits.maxComputeWorkGroupSize;
  switch (property) {
  case CL_DEVICE_NAME:
    return answer.text(gpu.properties.deviceName);
  case CL_DEVICE_EXTENSIONS:
    return answer.text(extensionsOf(gpu));
  case CL_DEVICE_OPENCL_C_FEATURES:
    return answerFeatures(gpu, answer);
  case CL_DEVICE_MAX_WORK_GROUP_SIZE:
    return answer.value<std::size_t>(limits.maxComputeWorkGroupInvocations);
  case CL_DEVICE_MAX_WORK_ITEM_SIZES:
    return answer.value(Triple{sizes[0], sizes[1], sizes[2]});
  case CL_DEVICE_LOCAL_MEM_SIZE:
    return answer.value<cl_ulong>(limits.maxComputeSharedMemorySize);
  default:
    return CL_INVALID_VALUE;
  }
}

} // namespace

cl_int describePlatform(cl_platform_info property, Answer answer) {
  switch (property) {
  case CL_PLATFORM_NAME:
    return answer.text("OpenCL on clc::vulkan");
  case CL_PLATFORM_VENDOR:
    return answer.text("clc-tools");
  case CL_PLATFORM_VERSION:
    return answer.text("OpenCL 3.0 Vulkan");
  case CL_PLATFORM_PROFILE:
    return answer.text("FULL_PROFILE");
  case CL_PLATFORM_EXTENSIONS:
    return answer.text("cl_khr_icd");
  case CL_PLATFORM_ICD_SUFFIX_KHR:
    return answer.text("VK");
  default:
    return CL_INVALID_VALUE;
  }
}

cl_int describeDevice(cl_device_info property, Answer answer) try {
  switch (property) {
  case CL_DEVICE_VERSION:
  case CL_DRIVER_VERSION:
    return describePlatform(CL_PLATFORM_VERSION, answer);
  case CL_DEVICE_PROFILE:
    return describePlatform(CL_PLATFORM_PROFILE, answer);
  case CL_DEVICE_VENDOR:
    return describePlatform(CL_PLATFORM_VENDOR, answer);
  case CL_DEVICE_OPENCL_C_VERSION:
    return answer.text("OpenCL C 1.2");
  case CL_DEVICE_IL_VERSION:
    return answer.text("SPIR-V_1.0 SPIR-V_1.1 SPIR-V_1.2 SPIR-V_1.3 SPIR-V_1.4");
  case CL_DEVICE_TYPE:
    return answer.value<cl_device_type>(CL_DEVICE_TYPE_GPU);
  case CL_DEVICE_AVAILABLE:
  case CL_DEVICE_COMPILER_AVAILABLE:
  case CL_DEVICE_ENDIAN_LITTLE:
  case CL_DEVICE_IMAGE_SUPPORT:
  case CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT:
    return answer.value<cl_bool>(CL_TRUE);
  case CL_DEVICE_ADDRESS_BITS:
    return answer.value<cl_uint>(64);
  case CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS:
    return answer.value<cl_uint>(3);
  case CL_DEVICE_SINGLE_FP_CONFIG:
  case CL_DEVICE_DOUBLE_FP_CONFIG:
    return answer.value<cl_device_fp_config>(CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST |
                                             CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT);
  default:
    return describeGpu(property, answer);
  }
} catch (const std::runtime_error &fault) {
  std::fprintf(stderr, "OpenCL on clc::vulkan: error: %s\n", fault.what());
  return CL_OUT_OF_RESOURCES;
}

} // namespace icd
