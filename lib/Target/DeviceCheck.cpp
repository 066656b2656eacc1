#include "Target/Device.h"

#include <fmt/core.h>

#include <algorithm>

namespace clc {
namespace {

class DeviceCheck {
public:
  DeviceCheck(const Device &device, std::string_view file) : device(device), file(file) {}

  void checkModule(const ModuleInfo &module) {
    const Target &target = device.target;
    if (module.spirvVersion > *target.spirvCeiling)
      refuse(fmt::format("module '{}' is SPIR-V 1.{}", module.name, module.spirvVersion.minor),
             fmt::format("takes SPIR-V up to 1.{}", target.spirvCeiling->minor));
    if (module.addressBits != target.addressBits)
      refuse(fmt::format("module '{}' has {} address bits", module.name, module.addressBits),
             fmt::format("has {}", target.addressBits));
  }

  void checkKernel(const KernelInfo &kernel) {
    for (const std::string &feature : kernel.requiredFeatures)
      if (!device.target.features.contains(feature) && !device.unstatedFeatures.contains(feature))
        refuse(fmt::format("kernel '{}' requires {}", kernel.name, feature), "does not have it");
    checkLimit(kernel, kernel.localMemorySize, "bytes of local memory", device.localMemorySize,
               "CL_DEVICE_LOCAL_MEM_SIZE");
    checkWorkGroup(kernel);
    checkSubGroup(kernel);
    checkArguments(kernel);
  }

  Diagnostics errors;

private:
  using Amount = std::optional<std::uint64_t>;

  void refuse(std::string_view need, std::string_view offer) {
    errors.push_back(inputError(
        file, fmt::format("{}, but device '{}' {}", need, device.target.deviceName, offer)));
  }

  /// Returns whether the need is within the limit, as far as both are known.
  bool checkLimit(const KernelInfo &kernel, Amount need, std::string_view unit, Amount limit,
                  std::string_view limitName) {
    if (!limit || need <= limit)
      return true;
    refuse(fmt::format("kernel '{}' needs {} {}", kernel.name, *need, unit),
           fmt::format("has a limit of {} ({})", *limit, limitName));
    return false;
  }

  void checkWorkGroup(const KernelInfo &kernel) {
    if (!kernel.reqdWorkGroupSize)
      return;
    const WorkGroupSize &size = *kernel.reqdWorkGroupSize;
    std::uint64_t items = 0;
    if (__builtin_mul_overflow(std::uint64_t{size[0]} * size[1], size[2], &items))
      items = UINT64_MAX;
    if (!checkLimit(kernel, items, "work-items in a work-group", device.maxWorkGroupSize,
                    "CL_DEVICE_MAX_WORK_GROUP_SIZE"))
      return;
    for (std::size_t i = 0; i < std::min(size.size(), device.maxWorkItemSizes.size()); ++i)
      checkLimit(kernel, size[i], fmt::format("work-items in dimension {} of a work-group", i),
                 device.maxWorkItemSizes[i], "CL_DEVICE_MAX_WORK_ITEM_SIZES");
  }

  void checkSubGroup(const KernelInfo &kernel) {
    if (kernel.reqdSubGroupSize && !device.subGroupSizes.empty() &&
        std::ranges::count(device.subGroupSizes, *kernel.reqdSubGroupSize) == 0)
      refuse(fmt::format("kernel '{}' needs a sub-group size of {}", kernel.name,
                         *kernel.reqdSubGroupSize),
             "does not have it (CL_DEVICE_SUB_GROUP_SIZES_INTEL)");
  }

  void checkArguments(const KernelInfo &kernel) {
    std::uint64_t bytes = 0;
    for (const ArgumentInfo &argument : kernel.args)
      bytes += argument.size.value_or(0);
    checkLimit(kernel, bytes, "bytes of arguments", device.maxParameterSize,
               "CL_DEVICE_MAX_PARAMETER_SIZE");

    auto count = [&](auto value, auto member) {
      return static_cast<std::uint64_t>(std::ranges::count(kernel.args, value, member));
    };
    auto images = [&](AccessQualifier access) {
      return count(true, [&](const ArgumentInfo &argument) {
        return argument.kind == ArgumentKind::Image && argument.accessQualifier == access;
      });
    };
    checkLimit(kernel, count(AddressQualifier::Constant, &ArgumentInfo::addressQualifier),
               "constant arguments", device.maxConstantArgs, "CL_DEVICE_MAX_CONSTANT_ARGS");
    checkLimit(kernel, count(ArgumentKind::Sampler, &ArgumentInfo::kind), "samplers",
               device.maxSamplers, "CL_DEVICE_MAX_SAMPLERS");
    checkLimit(kernel, count(ArgumentKind::Pipe, &ArgumentInfo::kind), "pipes", device.maxPipeArgs,
               "CL_DEVICE_MAX_PIPE_ARGS");
    checkLimit(kernel, images(AccessQualifier::ReadOnly), "read_only images",
               device.maxReadImageArgs, "CL_DEVICE_MAX_READ_IMAGE_ARGS");
    checkLimit(kernel, images(AccessQualifier::WriteOnly), "write_only images",
               device.maxWriteImageArgs, "CL_DEVICE_MAX_WRITE_IMAGE_ARGS");
    checkLimit(kernel, images(AccessQualifier::ReadWrite), "read_write images",
               device.maxReadWriteImageArgs, "CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS");
  }

  const Device &device;
  std::string_view file;
};

} // namespace

Status checkDevice(const Device &device, const Reflection &reflection, std::string_view name,
                   bool hasSource) {
  if (!device.target.spirvCeiling && !hasSource)
    return inputError(name,
                      fmt::format("device '{}' takes no SPIR-V; compile with --embed-source to "
                                  "a .clpack container, which the runtime builds from source",
                                  device.target.deviceName));
  DeviceCheck check(device, name);
  if (device.target.spirvCeiling)
    for (const ModuleInfo &module : reflection.modules)
      check.checkModule(module);
  for (const KernelInfo &kernel : reflection.kernels)
    check.checkKernel(kernel);
  return check.errors.empty() ? ok() : check.errors;
}

} // namespace clc
