// Puts clc::vulkan behind the tests' OpenCL interface. It takes a module for Vulkan as a binary,
// and lowers SPIR-V for OpenCL.

#include "Image.h"
#include "Lower.h"

#include <cstdlib>
#include <stdexcept>

namespace onvulkan {
namespace {

icd::Kind kindOf(clc_vk_kind kind) {
  switch (kind) {
  case CLC_VK_VALUE:
    return icd::Kind::Value;
  case CLC_VK_POINTER:
    return icd::Kind::Buffer;
  case CLC_VK_LOCAL:
    return icd::Kind::Local;
  case CLC_VK_SAMPLER:
    return icd::Kind::Sampler;
  default:
    return icd::Kind::Image;
  }
}

std::uint32_t bitsOf(const icd::Sampler &sampler) {
  return sampler.isNormalized | 2 * (sampler.addressing - CL_ADDRESS_NONE) |
         (sampler.filter == CL_FILTER_LINEAR ? CLC_VK_FILTER_LINEAR : CLC_VK_FILTER_NEAREST);
}

/// The arguments of one launch, on its device.
class Resources {
public:
  explicit Resources(std::shared_ptr<Device> device) : device(std::move(device)) {}

  clc_vk_argument add(icd::Kind kind, const icd::Argument &argument) {
    static constexpr VkDeviceAddress null = 0;
    switch (kind) {
    case icd::Kind::Value:
      return {argument.bytes.size(), argument.bytes.data()};
    case icd::Kind::Local:
      return {argument.bytes.size(), nullptr};
    case icd::Kind::Sampler:
      return {sizeof(std::uint32_t), &(samplers[&argument] = bitsOf(argument.sampler))};
    case icd::Kind::Buffer:
      return {sizeof null, argument.memory ? &mirror(*argument.memory).address : &null};
    case icd::Kind::Image:
      break;
    }
    auto [image, isNew] = images.try_emplace(argument.image.get(), *device, *argument.image,
                                             mirror(*argument.memory));
    return {sizeof(clc_vk_image), &image->second.argument};
  }

  void run(const Recorder &launch) {
    device->run([&](VkCommandBuffer commands) {
      for (auto [memory, mirror] : mirrors)
        mirror->recordUpload(commands, *memory->bytes);
      barrier(commands);
      for (const auto &[shape, image] : images)
        image.recordUpload(commands);
    });
    const char *times = std::getenv("CLC_VULKAN_REPEAT");
    icd::nanosecondsOfLastLaunch = device->time(launch, times ? std::stoi(times) : 1).count();
    device->run([&](VkCommandBuffer commands) {
      for (const auto &[shape, image] : images)
        image.recordDownload(commands);
      barrier(commands);
      for (auto [memory, mirror] : mirrors)
        mirror->recordDownload(commands);
    });
    for (auto [memory, mirror] : mirrors)
      mirror->finishDownload(*memory->bytes);
  }

private:
  const Mirror &mirror(icd::Memory &memory) {
    auto [found, isNew] = static_cast<Memory &>(memory).mirrors.try_emplace(device.get(), device,
                                                                            memory.bytes->size());
    return *(mirrors[&memory] = &found->second);
  }

  std::shared_ptr<Device> device;
  std::map<icd::Memory *, const Mirror *> mirrors;
  std::map<const icd::Image *, Image> images;
  std::map<const icd::Argument *, std::uint32_t> samplers;
};

class BuiltProgram : public icd::Program {
public:
  BuiltProgram(const std::string &module, const std::map<cl_uint, std::string> &constants)
      : device(std::make_shared<Device>(module)) {
    clc_error error = {};
    clc_vk_program *made;
    clc_status status = clc_vk_program_create_from_module(device->runtime, module.data(),
                                                          module.size(), &made, &error);
    program.reset(made);
    check(status, error);
    for (const auto &[id, value] : constants) {
      status = clc_vk_program_set_constant_by_id(made, id, value.size(), value.data());
      // Lowering drops a constant that nothing uses.
      check(status == CLC_NOT_FOUND ? CLC_OK : status);
    }
  }

  std::optional<icd::Kernel> find(const std::string &name) override {
    const clc_vk_kernel *kernel = lookUp(name);
    if (!kernel)
      return std::nullopt;
    const std::uint32_t *size = clc_vk_kernel_required_size(kernel);
    icd::Kernel described{name, {}, {size[0], size[1], size[2]}};
    clc_vk_parameter parameter;
    for (std::uint32_t i = 0; clc_vk_kernel_parameter(kernel, i, &parameter) == CLC_OK; ++i)
      described.parameters.push_back({kindOf(parameter.kind), parameter.size});
    return described;
  }

  cl_int launch(const std::string &name, const std::vector<icd::Argument> &given,
                const icd::Range &asked) override {
    clc_vk_range range = {asked.dimensions};
    std::ranges::copy(asked.global, range.global);
    std::ranges::copy(asked.local, range.local);
    std::ranges::copy(asked.offset, range.offset);
    Resources resources(device);
    std::vector<icd::Parameter> parameters = find(name)->parameters;
    std::vector<clc_vk_argument> arguments(given.size());
    for (std::size_t i = 0; i < given.size(); ++i)
      arguments[i] = resources.add(parameters[i].kind, given[i]);

    clc_error error = {};
    clc_vk_batch *batch;
    check(clc_vk_batch_create(device->runtime, &batch));
    Owned<clc_vk_batch> owner(batch, clc_vk_batch_release);
    resources.run([&](VkCommandBuffer commands) {
      check(clc_vk_launch(batch, commands, lookUp(name), &range, arguments.data(), arguments.size(),
                          &error),
            error);
    });
    // OpenCL drops what finds no room, too.
    clc_status status = clc_vk_batch_print(batch, nullptr, nullptr, &error);
    check(status == CLC_TOO_LARGE ? CLC_OK : status, error);
    return CL_SUCCESS;
  }

private:
  const clc_vk_kernel *lookUp(const std::string &name) const {
    clc_error error = {};
    const clc_vk_kernel *kernel = nullptr;
    clc_status status = clc_vk_program_kernel(program.get(), name.c_str(), &kernel, &error);
    check(status == CLC_NOT_FOUND ? CLC_OK : status, error);
    return kernel;
  }

  std::shared_ptr<Device> device;
  Owned<clc_vk_program> program = {nullptr, clc_vk_program_release};
};

} // namespace
} // namespace onvulkan

std::shared_ptr<icd::Memory> icd::allocate(std::size_t size) {
  auto memory = std::make_shared<onvulkan::Memory>();
  memory->bytes = std::make_shared<Bytes>(size, onvulkan::garbage);
  return memory;
}

std::shared_ptr<icd::Program> icd::build(const Input &input) {
  if (!input.source.empty())
    throw std::runtime_error("only SPIR-V can be built");
  return std::make_shared<onvulkan::BuiltProgram>(
      input.spirv.empty() ? input.binary : onvulkan::lower(input.spirv, input.options),
      input.constants);
}
