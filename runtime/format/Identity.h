// The texts that tell one device and driver from another, in the order that containers store them.

#ifndef CLC_RUNTIME_FORMAT_IDENTITY_H
#define CLC_RUNTIME_FORMAT_IDENTITY_H

typedef enum IdentityField {
  PlatformName,
  PlatformVersion,
  DeviceVendor,
  DeviceName,
  DeviceVersion,
  DriverVersion,
  DriverVariables, ///< A line "NAME=VALUE" for each thing that may change the driver's code.
  IdentityFieldCount
} IdentityField;

#endif
