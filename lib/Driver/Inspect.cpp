#include "Driver/Inspect.h"

#include "Driver/Pack.h"
#include "SPIRV/Binary.h"
#include "SPIRV/Reflect/Reflect.h"

namespace clc {

Result<Inspected> inspect(std::string_view name, std::string_view spirv) {
  Result<spirv::Module> module = spirv::readModule(name, spirv);
  if (!module)
    return module.diagnostics();
  Result<Reflection> reflection = spirv::reflect(*module, name);
  if (!reflection)
    return reflection.diagnostics();
  spirv::ModuleNeeds needs = spirv::findNeeds(*module);
  return Inspected{std::move(*module), std::move(*reflection), std::move(needs)};
}

std::vector<std::string> featuresOutsideKernels(const Inspected &inspected) {
  std::vector<std::string> features = inspected.needs.features;
  for (const KernelInfo &kernel : inspected.reflection.kernels)
    for (const std::string &feature : kernel.requiredFeatures)
      std::erase(features, feature);
  return features;
}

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

} // namespace clc
