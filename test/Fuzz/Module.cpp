// The SPIR-V reader and all that clc-reflect does with a module that no validator has seen.

#include "Bindings/Bindings.h"
#include "Container/Container.h"
#include "Fuzz.h"
#include "Reflection/Json.h"
#include "Reflection/Table.h"
#include "SPIRV/Binary.h"
#include "SPIRV/Reflect/Reflect.h"
#include "SPIRV/Reflect/Vulkan.h"

#include <algorithm>

namespace clc::test {
namespace {

bool isSafeOnATerminal(std::string_view text) {
  return std::ranges::none_of(text, [](unsigned char c) { return c < ' ' && c != '\n'; });
}

} // namespace

void fuzzOne(std::string_view input) {
  Result<spirv::Module> module = spirv::readModule("file", input);
  if (!accepted(module))
    return;
  std::string written = spirv::writeModule(*module);
  if (Result<spirv::Module> again = spirv::readModule("file", written))
    require(spirv::writeModule(*again) == written, "a module survives a round trip");

  if (Result<spirv::VulkanReflection> vulkan = spirv::reflectVulkan(*module, "file");
      accepted(vulkan))
    require(isSafeOnATerminal(toJson(vulkan->tables) + toTable(vulkan->tables)),
            "what a module for Vulkan says is escaped");

  Result<Reflection> reflection = spirv::reflect(*module, "file");
  if (!accepted(reflection))
    return;
  require(isSafeOnATerminal(toJson(*reflection)), "JSON is escaped");
  require(isSafeOnATerminal(toTable(*reflection)), "the table is escaped");
  require(isSafeOnATerminal(bindings::emitCxx({*reflection, "file", "", /*isContainer=*/true})),
          "bindings are escaped");

  Container container = {*reflection, {{}}};
  for (KernelInfo &kernel : container.reflection.kernels)
    kernel.privateMemorySize.reset(); // The tables leave it to the SPIR-V.
  Result<std::string> packed = writeContainer("file", container);
  if (!accepted(packed))
    return;
  Result<Container> unpacked = readContainer("file", *packed);
  require(unpacked && *unpacked == container, "a container keeps all of a module's reflection");
}

} // namespace clc::test
