#include "DriverIdentity.h"

#include "Device.h"
#include "Variables.h"
#include "runtime/base/System.h"
#include "runtime/base/Text.h"

#include <CL/cl_ext.h>

#include <stdlib.h>

/// What a compiler's macros or code can depend on. The numbers of cores and the size of the global
/// memory are left out, as they differ between machines that run the same code.
static const cl_device_info abilities[] = {CL_DEVICE_ATOMIC_FENCE_CAPABILITIES,
                                           CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES,
                                           CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES,
                                           CL_DEVICE_DOUBLE_FP_CONFIG,
                                           CL_DEVICE_ENDIAN_LITTLE,
                                           CL_DEVICE_EXTENSIONS,
                                           CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT,
                                           CL_DEVICE_HALF_FP_CONFIG,
                                           CL_DEVICE_IL_VERSION,
                                           CL_DEVICE_IMAGE_SUPPORT,
                                           CL_DEVICE_LOCAL_MEM_SIZE,
                                           CL_DEVICE_MAX_WORK_GROUP_SIZE,
                                           CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT,
                                           CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT,
                                           CL_DEVICE_OPENCL_C_VERSION,
                                           CL_DEVICE_PROFILE,
                                           CL_DEVICE_SINGLE_FP_CONFIG,
                                           CL_DEVICE_SUB_GROUP_SIZES_INTEL,
                                           CL_DEVICE_TYPE,
                                           CL_DEVICE_WAVEFRONT_WIDTH_AMD};

static Digest addAbilities(Digest digest, cl_device_id device) {
  for (size_t i = 0; i < sizeof abilities / sizeof *abilities; ++i) {
    size_t size = 0;
    char *value = clc_device_property(device, abilities[i], &size);
    digest = clc_digest(digest, value ? value : "", size);
    free(value);
  }
  // The bytes after each name's end are not defined.
  size_t size = 0;
  cl_name_version *features = clc_device_property(device, CL_DEVICE_OPENCL_C_FEATURES, &size);
  for (size_t i = 0; features && i < size / sizeof *features; ++i)
    digest = digestText(digest, features[i].name);
  free(features);
  return digest;
}

static DriverStamp stampDriver(cl_device_id device) {
  cl_platform_id platform = NULL;
  clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), (void *)&platform, NULL);
  // Every driver that a loader can use has this function, and no loader has.
  return clc_stamp_driver(
      platform ? clGetExtensionFunctionAddressForPlatform(platform, "clIcdGetPlatformIDsKHR")
               : NULL);
}

/// Of Intel's CPU runtime, of its GPU driver, and of clvk.
static Digest addSettings(Digest digest, const char *driverFolder) {
  char *beside = driverFolder ? clc_format("%s/cl.cfg", driverFolder) : NULL;
  const char *paths[] = {beside ? beside : "", "igdrcl.config", "clvk.conf", "/etc/clvk.conf"};
  for (size_t i = 0; i < sizeof paths / sizeof *paths; ++i)
    digest = clc_digest_file(clc_digest(digest, "", 0), paths[i]);
  free(beside);
  return digest;
}

bool clc_identify_device(cl_device_id device, DeviceIdentity *identity) {
  DriverStamp stamp = stampDriver(device);
  DigestText driver =
      clc_spell_digest(addAbilities(addSettings(stamp.build, stamp.folder), device));
  char *variables = clc_describe_variables();
  *identity = (DeviceIdentity){
      .fields = {[PlatformName] = clc_platform_text(device, CL_PLATFORM_NAME),
                 [PlatformVersion] = clc_platform_text(device, CL_PLATFORM_VERSION),
                 [DeviceVendor] = clc_device_property(device, CL_DEVICE_VENDOR, NULL),
                 [DeviceName] = clc_device_property(device, CL_DEVICE_NAME, NULL),
                 [DeviceVersion] = clc_device_property(device, CL_DEVICE_VERSION, NULL),
                 [DriverVersion] = clc_device_property(device, CL_DRIVER_VERSION, NULL),
                 [DriverVariables] =
                     variables ? clc_format("%s" CLC_DRIVER_LINE "%s\n", variables, driver.digits)
                               : NULL},
      .installation = stamp.files};
  free(variables);
  free(stamp.folder);
  for (int i = 0; i < IdentityFieldCount; ++i)
    if (!identity->fields[i])
      return false;
  return clGetDeviceInfo(device, CL_DEVICE_ADDRESS_BITS, sizeof identity->addressBits,
                         &identity->addressBits, NULL) == CL_SUCCESS;
}

void clc_free_identity(DeviceIdentity *identity) {
  for (int i = 0; i < IdentityFieldCount; ++i)
    free(identity->fields[i]);
}

bool clc_is_baked_for(const BakedEntry *entry, const DeviceIdentity *identity) {
  for (int i = 0; i < IdentityFieldCount; ++i) {
    size_t size = strlen(entry->identity[i]);
    if (strncmp(entry->identity[i], identity->fields[i], size) != 0)
      return false;
    // A container need not state the driver's digest.
    const char *rest = identity->fields[i] + size;
    if (*rest &&
        (i != DriverVariables || strncmp(rest, CLC_DRIVER_LINE, strlen(CLC_DRIVER_LINE)) != 0))
      return false;
  }
  return entry->addressBits == identity->addressBits;
}

Digest clc_digest_identity(const DeviceIdentity *identity) {
  // The number changes with the form of keys or entries.
  Digest digest = digestText(identity->installation, "clc-tools binary 2");
  for (int i = 0; i < IdentityFieldCount; ++i)
    digest = digestText(digest, identity->fields[i]);
  return clc_digest(digest, &identity->addressBits, sizeof identity->addressBits);
}
