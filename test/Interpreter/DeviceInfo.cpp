// The device has the vendor and the limits of NVIDIA's GPUs, so that it gets their builds.

#include "Icd/Driver.h"

#include <CL/cl_ext.h>

namespace icd {

constexpr std::size_t largestGroup = 1024;

cl_int describePlatform(cl_platform_info property, Answer answer) {
  switch (property) {
  case CL_PLATFORM_NAME:
    return answer.text("PTX interpreter");
  case CL_PLATFORM_VENDOR:
    return answer.text("clc-tools");
  case CL_PLATFORM_VERSION:
    return answer.text("OpenCL 1.2 interpreter");
  case CL_PLATFORM_PROFILE:
    return answer.text("FULL_PROFILE");
  case CL_PLATFORM_EXTENSIONS:
    return answer.text("cl_khr_icd");
  case CL_PLATFORM_ICD_SUFFIX_KHR:
    return answer.text("PTX");
  default:
    return CL_INVALID_VALUE;
  }
}

cl_int describeDevice(cl_device_info property, Answer answer) {
  switch (property) {
  case CL_DEVICE_NAME:
    return describePlatform(CL_PLATFORM_NAME, answer);
  case CL_DEVICE_VERSION:
  case CL_DRIVER_VERSION:
    return describePlatform(CL_PLATFORM_VERSION, answer);
  case CL_DEVICE_PROFILE:
    return describePlatform(CL_PLATFORM_PROFILE, answer);
  case CL_DEVICE_VENDOR:
    return answer.text("NVIDIA Corporation");
  case CL_DEVICE_OPENCL_C_VERSION:
    return answer.text("OpenCL C 1.2");
  case CL_DEVICE_EXTENSIONS:
    return answer.text("cl_khr_byte_addressable_store cl_khr_fp64 cl_khr_icd "
                       "cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics "
                       "cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics "
                       "cl_khr_int64_base_atomics cl_khr_int64_extended_atomics");
  case CL_DEVICE_TYPE:
    return answer.value<cl_device_type>(CL_DEVICE_TYPE_GPU);
  case CL_DEVICE_AVAILABLE:
  case CL_DEVICE_COMPILER_AVAILABLE:
  case CL_DEVICE_ENDIAN_LITTLE:
    return answer.value<cl_bool>(CL_TRUE);
  case CL_DEVICE_IMAGE_SUPPORT:
    return answer.value<cl_bool>(CL_FALSE);
  case CL_DEVICE_ADDRESS_BITS:
    return answer.value<cl_uint>(64);
  case CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV:
    return answer.value<cl_uint>(8);
  case CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV:
    return answer.value<cl_uint>(6);
  case CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS:
    return answer.value<cl_uint>(3);
  case CL_DEVICE_MAX_WORK_GROUP_SIZE:
    return answer.value(largestGroup);
  case CL_DEVICE_MAX_WORK_ITEM_SIZES:
    return answer.value(std::array<std::size_t, 3>{largestGroup, largestGroup, 64});
  case CL_DEVICE_LOCAL_MEM_SIZE:
    return answer.value<cl_ulong>(48 << 10);
  case CL_DEVICE_SINGLE_FP_CONFIG:
  case CL_DEVICE_DOUBLE_FP_CONFIG:
    return answer.value<cl_device_fp_config>(CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST |
                                             CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF | CL_FP_FMA |
                                             CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT);
  default:
    return CL_INVALID_VALUE;
  }
}

} // namespace icd
