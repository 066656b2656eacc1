#include "Facts.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

//===-- Texts -----------------------------------------------------------------------------===//

static bool startsWith(const char *text, const char *start) {
  return text && strncmp(text, start, strlen(start)) == 0;
}

/// The first word of the list that starts so, or null.
static const char *findWord(const char *list, const char *start) {
  for (const char *word = list; word && (word = strstr(word, start)); ++word)
    if (word == list || isspace((unsigned char)word[-1]))
      return word;
  return NULL;
}

static bool hasWord(const char *list, const char *wanted) {
  size_t length = strlen(wanted);
  for (const char *word = list; length > 0 && (word = findWord(word, wanted));
       word += strcspn(word, " \t\r\n"))
    if (!word[length] || isspace((unsigned char)word[length]))
      return true;
  return false;
}

//===-- Versions --------------------------------------------------------------------------===//

static unsigned parseVersion(const char *text) {
  char *end;
  unsigned long major = strtoul(text, &end, 10);
  return *end == '.' ? (unsigned)(100 * major + 10 * strtoul(end + 1, NULL, 10)) : 0;
}

static unsigned highestVersion(const char *text, const char *prefix) {
  unsigned highest = 0;
  for (const char *next = text; next && (next = strstr(next, prefix));) {
    next += strlen(prefix);
    if (parseVersion(next) > highest)
      highest = parseVersion(next);
  }
  return highest;
}

unsigned clc_opencl_version(const DeviceFacts *device) {
  const char *number = device->version ? strchr(device->version, ' ') : NULL;
  return number ? parseVersion(number) : 0;
}

unsigned clc_spirv_version(const DeviceFacts *device) {
  return highestVersion(device->intermediateLanguages, "SPIR-V_");
}

bool clc_has_language(const DeviceFacts *device, unsigned version) {
  char number[32];
  snprintf(number, sizeof number, "%u.%u", version / 100, version % 100 / 10);
  if (findWord(device->languages, number))
    return true;
  // A tool such as jq leaves only one entry of clinfo's list.
  if (device->languages && strchr(device->languages, ' '))
    return false;
  // From 3.0 on, a device names only the newest language that includes all older ones.
  unsigned stated = highestVersion(device->language, "OpenCL C ");
  return version <= clc_opencl_version(device) && (!stated || version <= stated || version >= 300);
}

//===-- Features --------------------------------------------------------------------------===//

/// What every OpenCL 2 device has, and OpenCL 3 made optional.
static const char featuresOfOpenCL2[] =
    "__opencl_c_atomic_order_acq_rel __opencl_c_atomic_order_seq_cst "
    "__opencl_c_atomic_scope_all_devices __opencl_c_atomic_scope_device __opencl_c_device_enqueue "
    "__opencl_c_generic_address_space __opencl_c_pipes __opencl_c_program_scope_global_variables "
    "__opencl_c_read_write_images __opencl_c_work_group_collective_functions";

/// A feature, and the start of a name that implies it.
static const char *const implications[][2] = {
    {"__opencl_c_3d_image_writes", "cl_khr_3d_image_writes"},
    {"cl_khr_3d_image_writes", "__opencl_c_3d_image_writes"},
    {"__opencl_c_fp64", "cl_khr_fp64"},
    {"cl_khr_fp64", "__opencl_c_fp64"},
    {"__opencl_c_int64", "cles_khr_int64"},
    {"__opencl_c_subgroups", "cl_intel_subgroups"},
    {"__opencl_c_subgroups", "cl_khr_subgroup"}};

/// How an extension's optional features start. A device that lists none of them has them all.
static const char *const partsOfExtensions[][2] = {
    {"__opencl_c_ext_", "cl_ext_float_atomics"},
    {"__opencl_c_integer_dot_product_", "cl_khr_integer_dot_product"},
    {"__opencl_c_kernel_clock_", "cl_khr_kernel_clock"}};

static bool followsFromOthers(const DeviceFacts *device, const char *name) {
  for (size_t i = 0; i < COUNT_OF(implications); ++i)
    if (strcmp(name, implications[i][0]) == 0 &&
        (findWord(device->extensions, implications[i][1]) ||
         findWord(device->features, implications[i][1])))
      return true;
  for (size_t i = 0; i < COUNT_OF(partsOfExtensions); ++i)
    if (startsWith(name, partsOfExtensions[i][0]))
      return hasWord(device->extensions, partsOfExtensions[i][1]) &&
             !findWord(device->features, partsOfExtensions[i][0]);
  return false;
}

static bool followsFromVersion(const DeviceFacts *device, const char *name) {
  unsigned version = clc_opencl_version(device);
  // The atomic functions of OpenCL 1 work across the device.
  if (version < 200)
    return strcmp(name, "__opencl_c_atomic_scope_device") == 0;
  // The conformance suite's descriptions have no list of features, so there an absence says
  // nothing.
  if (version >= 300 && device->features)
    return false;
  return hasWord(featuresOfOpenCL2, name) ||
         (version >= 210 && strcmp(name, "__opencl_c_subgroups") == 0);
}

bool clc_has_feature(const DeviceFacts *device, const char *name) {
  if (!device->hasImages && strstr(name, "image"))
    return false;
  return hasWord(device->extensions, name) || hasWord(device->features, name) ||
         strcmp(name, "__opencl_c_images") == 0 ||
         (strcmp(name, "__opencl_c_int64") == 0 && !hasWord(device->profile, "EMBEDDED_PROFILE")) ||
         followsFromOthers(device, name) || followsFromVersion(device, name);
}

//===-- Limits ----------------------------------------------------------------------------===//

uint64_t clc_limit_of(const DeviceFacts *device, LimitKind kind) {
  // ROCm reports the size that it prefers, 256, and runs a required one as large as a dimension.
  uint64_t reported = device->limits[kind], widest = device->limits[WorkItemsInX];
  if (kind == WorkGroupItems && widest != CLC_UNKNOWN_LIMIT && widest > reported &&
      strcmp(clc_vendor_of(device).name, "amd") == 0)
    return widest;
  return reported;
}

bool clc_meets_limit(const DeviceFacts *device, LimitKind kind, uint64_t need) {
  uint64_t limit = clc_limit_of(device, kind);
  return isSetOfBits(kind) ? (need & ~limit) == 0 : need <= limit;
}

const char *clc_limit_name(LimitKind kind) {
  static const char *const names[LimitKindCount] = {
      [LocalMemorySize] = "CL_DEVICE_LOCAL_MEM_SIZE",
      [WorkGroupItems] = "CL_DEVICE_MAX_WORK_GROUP_SIZE",
      [WorkItemsInX] = "CL_DEVICE_MAX_WORK_ITEM_SIZES",
      [WorkItemsInY] = "CL_DEVICE_MAX_WORK_ITEM_SIZES",
      [WorkItemsInZ] = "CL_DEVICE_MAX_WORK_ITEM_SIZES",
      [ParameterSize] = "CL_DEVICE_MAX_PARAMETER_SIZE",
      [ConstantArguments] = "CL_DEVICE_MAX_CONSTANT_ARGS",
      [ConstantBufferSize] = "CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE",
      [Samplers] = "CL_DEVICE_MAX_SAMPLERS",
      [PipeArguments] = "CL_DEVICE_MAX_PIPE_ARGS",
      [ReadImages] = "CL_DEVICE_MAX_READ_IMAGE_ARGS",
      [WriteImages] = "CL_DEVICE_MAX_WRITE_IMAGE_ARGS",
      [WritableImages] = "CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS",
      [SubGroupSizes] = "CL_DEVICE_SUB_GROUP_SIZES_INTEL",
      [FloatConfiguration] = "CL_DEVICE_SINGLE_FP_CONFIG",
      [FenceCapabilities] = "CL_DEVICE_ATOMIC_FENCE_CAPABILITIES",
      [Generation] = "compute capability"};
  return names[kind];
}

//===-- Vendors ---------------------------------------------------------------------------===//

/// How CL_DEVICE_VENDOR starts. The id is no help: Arm's differs with each GPU, and PoCL's with its
/// version.
static const char *const makers[][2] = {
    {"Advanced Micro Devices", "amd"}, {"AMD", "amd"},     {"ARM", "arm"},
    {"Imagination", "imagination"},    {"Intel", "intel"}, {"NVIDIA", "nvidia"},
    {"QUALCOMM", "qualcomm"}};

/// How the platforms start whose devices bear the name of the hardware's maker.
static const char *const portableDrivers[][2] = {{"Clover", "mesa"},
                                                 {"clvk", "clvk"},
                                                 {"Portable Computing Language", "pocl"},
                                                 {"rusticl", "mesa"}};

static const char *lookUp(const char *const table[][2], size_t count, const char *text) {
  for (size_t i = 0; i < count; ++i)
    if (startsWith(text, table[i][0]))
      return table[i][1];
  return NULL;
}

Vendor clc_vendor_of(const DeviceFacts *device) {
  const char *maker = lookUp(makers, COUNT_OF(makers), device->vendor);
  if (!maker)
    maker = device->vendor ? device->vendor : "";
  const char *driver = lookUp(portableDrivers, COUNT_OF(portableDrivers), device->platform);
  if (!device->platform && hasWord(device->version, "PoCL"))
    driver = "pocl";
  else if (!device->platform && startsWith(maker, "Mesa"))
    driver = "mesa";
  if (driver && (device->isProcessor || hasWord("AuthenticAMD GenuineIntel", maker) ||
                 startsWith(maker, "Mesa")))
    maker = ""; // It runs on the host's processor, whoever made that.

  Vendor vendor;
  snprintf(vendor.name, sizeof vendor.name, "%s%s%s", driver ? driver : "",
           driver && *maker ? "/" : "", maker);
  for (size_t end = strlen(vendor.name); end > 0 && vendor.name[end - 1] == ' ';)
    vendor.name[--end] = '\0';
  return vendor;
}
