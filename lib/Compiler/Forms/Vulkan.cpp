// SPIR-V for Vulkan's compute pipelines.

#include "SPIRV/Reflect/Vulkan.h"
#include "Compiler/Devices/Limits.h"
#include "Compiler/Forms/Rows.h"
#include "SPIRV/Binary.h"
#include "Target/VulkanDevice.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace clc {
namespace {

bool hasLines(std::string_view bytes) {
  bool found = false;
  if (Result<spirv::Module> module = spirv::readModule({}, bytes))
    spirv::forEachInstruction(*module, [&](const spirv::Instruction &instruction) {
      found |= instruction.opcode == spv::Op::OpLine;
    });
  return found;
}

void fitJobToVulkanBackEnd(Job &job, const Device *device) {
  job.target.deviceName = device->target.deviceName;
  job.target.vulkan = device->target.vulkan;
  job.options.debugInfo = !job.options.strip && hasLines(job.source.text);
}

Result<spirv::VulkanReflection> reflectVulkanBytes(std::string_view file, std::string_view bytes) {
  Result<spirv::Module> module = spirv::readModule(file, bytes);
  return module ? spirv::reflectVulkan(*module, file) : module.diagnostics();
}

std::vector<std::string> vulkanNeedsOf(std::string_view made) {
  std::set<std::string> names;
  if (Result<spirv::VulkanReflection> module = reflectVulkanBytes({}, made))
    for (const KernelInfo &kernel : module->tables.kernels)
      names.insert(kernel.requiredFeatures.begin(), kernel.requiredFeatures.end());
  return {names.begin(), names.end()};
}

Status checkVulkanModule(const Device &device, std::string_view file, std::string_view made,
                         const std::optional<std::string> &only) {
  Result<spirv::VulkanReflection> module = reflectVulkanBytes(file, made);
  if (!module)
    return module.diagnostics();
  const VulkanTarget &vulkan = *device.target.vulkan;
  std::string name = printable(device.target.deviceName);
  std::vector<std::uint64_t> sizes = device.numbers(vulkanGroupSizeLimit);
  sizes.resize(3);

  Diagnostics errors;
  for (const KernelInfo &kernel : module->tables.kernels) {
    if (only && kernel.name != only)
      continue;
    for (const auto &[feature, why] : kernel.featureReasons)
      if (std::ranges::count(vulkan.missingFeatures, feature) > 0)
        errors.push_back(inputError(
            file, fmt::format("kernel '{}' requires {} ({}), but device '{}' does not have it",
                              printable(kernel.name), feature, printable(why), name)));
    auto compare = [&](std::uint64_t need, std::uint64_t most, std::string_view limit) {
      if (most != 0 && need > most)
        errors.push_back(
            inputError(file, fmt::format("kernel '{}' needs a {} of {}, but device '{}' has {}",
                                         printable(kernel.name), limit, need, name, most)));
    };
    Limits needs = limitsOf(kernel);
    compare(module->pushConstantBytes[kernel.name], vulkan.pushConstantBytes,
            "maxPushConstantsSize");
    compare(needs[LocalMemorySize], vulkan.localMemoryBytes, "maxComputeSharedMemorySize");
    compare(needs[WorkGroupItems], vulkan.workGroupItems, "maxComputeWorkGroupInvocations");
    for (int axis = 0; axis < 3; ++axis)
      compare(needs[WorkItemsInX + axis], sizes[axis],
              fmt::format("{}[{}]", vulkanGroupSizeLimit, axis));
  }
  return errors.empty() ? ok() : errors;
}

} // namespace

Form vulkanRow() {
  return {.id = VulkanForm,
          .name = {"vulkan", "SPIR-V for Vulkan"},
          .suits = [](const Device &device) { return device.target.vulkan.has_value(); },
          .fitJob = [](Job &job, const Device *) { job.target.spirvVersion.reset(); },
          // No OpenCL driver has this name, so no release of that runtime tries such a build.
          .vendor = "vulkan",
          .backEnd = BackEnd{.option = {"--emit-vulkan", "", "Write SPIR-V for Vulkan"},
                             .extension = ".spv",
                             .isSpirv = true,
                             .stockDevice = "vulkan",
                             .needsDevice = true,
                             .fitJob = fitJobToVulkanBackEnd,
                             .describe = describeVulkanDevice,
                             .needsOf = vulkanNeedsOf,
                             .check = checkVulkanModule}};
}

} // namespace clc
