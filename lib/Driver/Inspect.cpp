#include "Driver/Inspect.h"

#include "Container/Container.h"
#include "SPIRV/Binary.h"
#include "SPIRV/Reflect/Reflect.h"

#include <algorithm>

namespace clc {
namespace {

/// A module reads as a container with no contents.
Result<Container> describe(std::string_view name, std::string_view bytes) {
  if (isContainer(bytes))
    return readContainer(name, bytes);
  Result<spirv::Module> module = spirv::readModule(name, bytes);
  if (!module)
    return module.diagnostics();
  Result<Reflection> reflection = spirv::reflect(*module, name);
  if (!reflection)
    return reflection.diagnostics();
  return {Container{std::move(*reflection)}, reflection.diagnostics()};
}

} // namespace

Result<Reflection> reflectBytes(std::string_view name, std::string_view bytes) {
  Result<Container> described = describe(name, bytes);
  if (!described)
    return described.diagnostics();
  return {std::move(described->reflection), described.diagnostics()};
}

Status checkBytes(const Device *device, std::string_view name, std::string_view bytes) {
  if (!device)
    return ok();
  Result<Container> described = describe(name, bytes);
  if (!described)
    return described.diagnostics();
  auto lacksSource = [](const ModuleContents &module) { return module.sources.empty(); };
  bool hasSource = isContainer(bytes) && std::ranges::none_of(described->contents, lacksSource);
  return checkDevice(*device, described->reflection, name, hasSource);
}

} // namespace clc
