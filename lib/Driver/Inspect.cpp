#include "Driver/Inspect.h"

#include "Driver/Pack.h"
#include "SPIRV/Binary.h"
#include "SPIRV/Reflect/Reflect.h"

namespace clc {

Result<Container> readAsContainer(std::string_view name, std::string_view bytes) {
  if (isContainer(bytes))
    return readContainer(name, bytes);
  if (Status fits = checkModuleSize(name, bytes); !fits)
    return fits.diagnostics();
  Result<spirv::Module> module = spirv::readModule(name, bytes);
  if (!module)
    return module.diagnostics();
  Result<Reflection> reflection = spirv::reflect(*module, name);
  if (!reflection)
    return reflection.diagnostics();
  Container container{std::move(*reflection)};
  container.contents.push_back({std::string(bytes)});
  return {std::move(container), reflection.diagnostics()};
}

Status checkRunnable(const Device *device, std::string_view name, std::string_view bytes) {
  if (!device)
    return ok();
  Result<Container> container = readAsContainer(name, bytes);
  if (!container)
    return container.diagnostics();
  return checkDevice(*device, container->reflection, name, hasAllSources(*container));
}

} // namespace clc
