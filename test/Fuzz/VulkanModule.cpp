// What the Vulkan runtime reads of a module, and of the buffer into which its kernels print.

#include "Fuzz.h"
#include "runtime/vulkan/Printf.h"

#include <cstring>
#include <span>

#include <cstdint>

namespace clc::test {
namespace {

/// A launch copies to these places unchecked.
void checkPlaces(const Module &module, const Kernel &kernel) {
  auto isPushed = [&](std::uint64_t offset, std::uint64_t size) {
    return offset == CLC_ABSENT || offset + size <= kernel.pushSize;
  };
  require(kernel.pushSize <= MaxPushSize && kernel.parameterCount <= MaxParameters,
          "a kernel is within the limits");
  for (int which = 0; which < PushedCount; ++which)
    require(isPushed(module.pushed[which], which < ConstantsAddress ? 12 : 8),
            "what kernels share is among the push constants");
  for (const Parameter &parameter : std::span(kernel.parameters, kernel.parameterCount)) {
    std::uint64_t size = parameter.described.size;
    if (parameter.described.kind <= CLC_VK_POINTER)
      require(parameter.isInUniform ? parameter.offset + size <= kernel.uniformSize
                                    : isPushed(parameter.offset, size),
              "an argument has room");
    for (std::uint32_t detail : parameter.details)
      require(isPushed(detail, 4), "a detail has room");
  }
}

/// Prints a record of each format, whose arguments are the input's bytes.
void printAll(Module module, std::string_view input) {
  std::string buffer = std::string(8, 0).append(input.substr(0, 1024));
  module.printSize = buffer.size();
  for (const PrintFormat &format : std::span(module.formats, module.formatCount)) {
    std::uint32_t head[] = {UINT32_MAX, format.id};
    std::memcpy(buffer.data(), head, sizeof head);
    clc_status status = clc_vk_print_records(
        &module, reinterpret_cast<const unsigned char *>(buffer.data()),
        [](const char *, size_t size, void *) { require(size > 0, "a text is not empty"); },
        nullptr, nullptr);
    require(status == CLC_TOO_LARGE, "lost output is reported");
  }
}

} // namespace

void fuzzOne(std::string_view input) {
  Module module;
  clc_error error = {};
  if (clc_vk_read_module(input.data(), input.size(), &module, &error) == CLC_OK) {
    for (const Kernel &kernel : std::span(module.kernels, module.kernelCount)) {
      require(clc_vk_find_kernel(&module, kernel.name, std::strlen(kernel.name)),
              "each kernel is found");
      checkPlaces(module, kernel);
    }
    printAll(module, input);
  } else {
    require(*error.message, "a refusal has a message");
  }
  clc_vk_free_module(&module);
}

} // namespace clc::test
