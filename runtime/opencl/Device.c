#include "Device.h"

#include <CL/cl_ext.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *clc_device_property(cl_device_id device, cl_device_info property, size_t *size) {
  size_t needed = 0;
  if (clGetDeviceInfo(device, property, 0, NULL, &needed) != CL_SUCCESS)
    return NULL;
  void *value = calloc(needed + 1, 1);
  if (!value || clGetDeviceInfo(device, property, needed, value, NULL) != CL_SUCCESS) {
    free(value);
    return NULL;
  }
  if (size)
    *size = needed;
  return value;
}

char *clc_platform_text(cl_device_id device, cl_platform_info property) {
  cl_platform_id platform = NULL;
  size_t size = 0;
  if (clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), (void *)&platform,
                      NULL) != CL_SUCCESS ||
      clGetPlatformInfo(platform, property, 0, NULL, &size) != CL_SUCCESS)
    return NULL;
  char *text = calloc(size + 1, 1);
  if (text && clGetPlatformInfo(platform, property, size, text, NULL) == CL_SUCCESS)
    return text;
  free(text);
  return NULL;
}

bool clc_is_on_platform(cl_device_id device, const char *name) {
  char *text = clc_platform_text(device, CL_PLATFORM_NAME);
  bool isSame = text && strcmp(text, name) == 0;
  free(text);
  return isSame;
}

/// Of any width.
static uint64_t numberProperty(cl_device_id device, cl_device_info property, uint64_t fallback) {
  union {
    cl_uint narrow;
    cl_ulong wide;
  } value = {0};
  size_t size = 0;
  if (clGetDeviceInfo(device, property, sizeof value, &value, &size) != CL_SUCCESS)
    return fallback;
  return size == sizeof value.wide ? value.wide : value.narrow;
}

/// The names, or else the versions, with a space after each. Null if the device has no such list.
static char *listProperty(cl_device_id device, cl_device_info property, bool wantsNames) {
  size_t size = 0, used = 0;
  cl_name_version *items = clc_device_property(device, property, &size);
  char *list = items ? calloc(size + 1, 1) : NULL;
  for (size_t i = 0; list && i < size / sizeof *items; ++i) {
    cl_version version = items[i].version;
    used += (size_t)(wantsNames ? snprintf(list + used, size + 1 - used, "%.*s ",
                                           (int)sizeof items[i].name, items[i].name)
                                : snprintf(list + used, size + 1 - used, "%u.%u ",
                                           CL_VERSION_MAJOR(version), CL_VERSION_MINOR(version)));
  }
  free(items);
  return list;
}

static void askLimits(cl_device_id device, uint64_t limits[LimitKindCount]) {
  static const cl_device_info numbers[LimitKindCount] = {
      [LocalMemorySize] = CL_DEVICE_LOCAL_MEM_SIZE,
      [WorkGroupItems] = CL_DEVICE_MAX_WORK_GROUP_SIZE,
      [ParameterSize] = CL_DEVICE_MAX_PARAMETER_SIZE,
      [ConstantArguments] = CL_DEVICE_MAX_CONSTANT_ARGS,
      [ConstantBufferSize] = CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE,
      [Samplers] = CL_DEVICE_MAX_SAMPLERS,
      [PipeArguments] = CL_DEVICE_MAX_PIPE_ARGS,
      [ReadImages] = CL_DEVICE_MAX_READ_IMAGE_ARGS,
      [WriteImages] = CL_DEVICE_MAX_WRITE_IMAGE_ARGS,
      [WritableImages] = CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS,
      [FloatConfiguration] = CL_DEVICE_SINGLE_FP_CONFIG,
      [FenceCapabilities] = CL_DEVICE_ATOMIC_FENCE_CAPABILITIES};
  for (int kind = 0; kind < LimitKindCount; ++kind)
    limits[kind] = numbers[kind] ? numberProperty(device, numbers[kind], CLC_UNKNOWN_LIMIT)
                                 : CLC_UNKNOWN_LIMIT;

  uint64_t major = numberProperty(device, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV, 0);
  if (major > 0)
    limits[Generation] =
        10 * major + numberProperty(device, CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV, 0);

  size_t size = 0;
  size_t *sizes = clc_device_property(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, &size);
  for (size_t i = 0; sizes && i < size / sizeof *sizes && i < 3; ++i)
    limits[WorkItemsInX + i] = sizes[i];
  free(sizes);

  sizes = clc_device_property(device, CL_DEVICE_SUB_GROUP_SIZES_INTEL, &size);
  for (size_t i = 0; sizes && i < size / sizeof *sizes; ++i)
    limits[SubGroupSizes] = (i > 0 ? limits[SubGroupSizes] : 0) | subGroupBit(sizes[i]);
  free(sizes);
}

DeviceFacts clc_ask_device(cl_device_id device) {
  const cl_device_type processorOrGpu = CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU;
  DeviceFacts facts = {
      .platform = clc_platform_text(device, CL_PLATFORM_NAME),
      .vendor = clc_device_property(device, CL_DEVICE_VENDOR, NULL),
      .version = clc_device_property(device, CL_DEVICE_VERSION, NULL),
      .profile = clc_device_property(device, CL_DEVICE_PROFILE, NULL),
      .intermediateLanguages = clc_device_property(device, CL_DEVICE_IL_VERSION, NULL),
      .extensions = clc_device_property(device, CL_DEVICE_EXTENSIONS, NULL),
      .language = clc_device_property(device, CL_DEVICE_OPENCL_C_VERSION, NULL),
      .addressBits = (uint32_t)numberProperty(device, CL_DEVICE_ADDRESS_BITS, 0),
      .hasImages = numberProperty(device, CL_DEVICE_IMAGE_SUPPORT, 0),
      .isProcessor =
          (numberProperty(device, CL_DEVICE_TYPE, 0) & processorOrGpu) == CL_DEVICE_TYPE_CPU};
  if (clc_opencl_version(&facts) >= 300) {
    facts.features = listProperty(device, CL_DEVICE_OPENCL_C_FEATURES, true);
    facts.languages = listProperty(device, CL_DEVICE_OPENCL_C_ALL_VERSIONS, false);
  }
  askLimits(device, facts.limits);
  return facts;
}

void clc_free_facts(DeviceFacts *facts) {
  const char *texts[] = {facts->platform,
                         facts->vendor,
                         facts->version,
                         facts->profile,
                         facts->intermediateLanguages,
                         facts->extensions,
                         facts->features,
                         facts->language,
                         facts->languages};
  for (size_t i = 0; i < sizeof texts / sizeof *texts; ++i)
    free((void *)texts[i]);
}
