#include "Device.h"

#include "Reuse.h"
#include "Status.h"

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

/// Reads "MAJOR.MINOR" as 100 * MAJOR + 10 * MINOR.
static unsigned parseVersion(const char *text) {
  char *end;
  unsigned long major = strtoul(text, &end, 10);
  return *end == '.' ? (unsigned)(100 * major + 10 * strtoul(end + 1, NULL, 10)) : 0;
}

/// The highest version that follows `prefix` in a property, or 0.
static unsigned highestVersion(cl_device_id device, cl_device_info property, const char *prefix) {
  char *text = clc_device_property(device, property, NULL);
  unsigned highest = 0;
  for (const char *next = text; next && (next = strstr(next, prefix));) {
    next += strlen(prefix);
    if (parseVersion(next) > highest)
      highest = parseVersion(next);
  }
  free(text);
  return highest;
}

unsigned clc_device_version(cl_device_id device) {
  return highestVersion(device, CL_DEVICE_VERSION, "OpenCL ");
}

static cl_uint numberProperty(cl_device_id device, cl_device_info property) {
  cl_uint value = 0;
  return clGetDeviceInfo(device, property, sizeof value, &value, NULL) == CL_SUCCESS ? value : 0;
}

static bool hasWord(cl_device_id device, cl_device_info property, const char *word) {
  char *text = clc_device_property(device, property, NULL);
  bool found = false;
  for (const char *next = text; next && *next && !found; next += strspn(next, " ")) {
    size_t length = strcspn(next, " ");
    found = length == strlen(word) && memcmp(next, word, length) == 0;
    next += length;
  }
  free(text);
  return found;
}

static bool listsLanguageFeature(cl_device_id device, const char *name) {
  size_t size = 0;
  cl_name_version *features = clc_device_property(device, CL_DEVICE_OPENCL_C_FEATURES, &size);
  bool found = false;
  for (size_t i = 0; i < size / sizeof *features && !found; ++i)
    found = strncmp(features[i].name, name, sizeof features[i].name) == 0;
  free(features);
  return found;
}

/// Before OpenCL 3.0, a device has no list of language features: they follow from the rest.
static bool impliesLanguageFeature(cl_device_id device, unsigned version, const char *feature) {
  if (strcmp(feature, "int64") == 0)
    return hasWord(device, CL_DEVICE_PROFILE, "FULL_PROFILE") ||
           hasWord(device, CL_DEVICE_EXTENSIONS, "cles_khr_int64");
  if (strcmp(feature, "fp64") == 0)
    return hasWord(device, CL_DEVICE_EXTENSIONS, "cl_khr_fp64");
  if (strcmp(feature, "3d_image_writes") == 0)
    return hasWord(device, CL_DEVICE_EXTENSIONS, "cl_khr_3d_image_writes");
  if (strcmp(feature, "images") == 0)
    return numberProperty(device, CL_DEVICE_IMAGE_SUPPORT);
  if (strcmp(feature, "read_write_images") == 0)
    return version >= 200 && numberProperty(device, CL_DEVICE_IMAGE_SUPPORT);
  if (strcmp(feature, "subgroups") == 0)
    return version >= 210 || hasWord(device, CL_DEVICE_EXTENSIONS, "cl_khr_subgroups") ||
           hasWord(device, CL_DEVICE_EXTENSIONS, "cl_intel_subgroups");
  return version >= 200;
}

static bool hasFeature(cl_device_id device, unsigned version, const char *name) {
  static const char prefix[] = "__opencl_c_";
  if (strncmp(name, prefix, sizeof prefix - 1) != 0)
    return hasWord(device, CL_DEVICE_EXTENSIONS, name);
  return version >= 300 ? listsLanguageFeature(device, name)
                        : impliesLanguageFeature(device, version, name + sizeof prefix - 1);
}

static clc_status checkFeatures(const clc_pack *pack, const clc_module *module, cl_device_id device,
                                unsigned version, clc_error *error) {
  char missing[sizeof(clc_error)] = "";
  const char *name;
  for (uint32_t i = 0; clc_pack_string(pack, module->required_features, i, &name) == CLC_OK; ++i) {
    size_t length = strlen(missing);
    if (!hasFeature(device, version, name))
      snprintf(missing + length, sizeof missing - length, "%s%s", length ? ", " : "", name);
  }
  return *missing ? CLC_FAIL(CLC_UNSUPPORTED_DEVICE, error, "the device lacks %s", missing)
                  : CLC_OK;
}

clc_status clc_check_spirv(const clc_pack *pack, const clc_module *module, cl_device_id device,
                           clc_error *error) {
  unsigned version = clc_device_version(device);
  if (version == 0)
    return CLC_FAIL(CLC_OPENCL_ERROR, error, "the device does not give its OpenCL version");

  // Some drivers list only their newest version of SPIR-V, yet take the older ones.
  unsigned taken = highestVersion(device, CL_DEVICE_IL_VERSION, "SPIR-V_");
  if (taken == 0)
    return CLC_FAIL(CLC_UNSUPPORTED_DEVICE, error, "the device takes no SPIR-V");
  if (taken < 100 * module->spirv_major + 10 * module->spirv_minor)
    return CLC_FAIL(CLC_UNSUPPORTED_DEVICE, error,
                    "the module needs SPIR-V %u.%u, but the device takes only up to %u.%u",
                    (unsigned)module->spirv_major, (unsigned)module->spirv_minor, taken / 100,
                    taken % 100 / 10);

  cl_uint bits = numberProperty(device, CL_DEVICE_ADDRESS_BITS);
  if (bits != module->address_bits)
    return CLC_FAIL(CLC_UNSUPPORTED_DEVICE, error,
                    "the module has %u-bit addresses, but the device has %u-bit ones",
                    (unsigned)module->address_bits, (unsigned)bits);
  return checkFeatures(pack, module, device, version, error);
}

clc_status clc_check_device(const clc_pack *pack, uint32_t module, cl_device_id device,
                            clc_origin *origin, clc_error *error) {
  *origin = CLC_ORIGIN_NONE;
  clc_module info;
  if (clc_pack_module(pack, module, &info) != CLC_OK)
    return CLC_FAIL(CLC_OUT_OF_RANGE, error, "the container has no module %u", (unsigned)module);

  clc_status status = clc_check_spirv(pack, &info, device, error);
  if (status == CLC_OK)
    *origin = CLC_ORIGIN_SPIRV;
  else if (status == CLC_UNSUPPORTED_DEVICE && info.source_count > 0)
    *origin = CLC_ORIGIN_SOURCE;
  else if (status == CLC_UNSUPPORTED_DEVICE)
    *origin = clc_baked_origin(pack, module, device);
  return *origin == CLC_ORIGIN_NONE ? status : CLC_OK;
}
