#include "Compiler/Package/Inspect.h"

#include "Compiler/Package/Pack.h"
#include "SPIRV/Binary.h"
#include "SPIRV/Reflect/PrivateMemory.h"
#include "SPIRV/Reflect/Reflect.h"
#include "SPIRV/Reflect/Vulkan.h"
#include "SPIRV/Strings.h"

#include <map>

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
  if (spirv::describesVulkanKernels(*module)) {
    Result<spirv::VulkanReflection> own = spirv::reflectVulkan(*module, name);
    if (!own)
      return own.diagnostics();
    ModuleContents contents = {
        .spirv = std::string(bytes), .builds = {{.form = VulkanForm}}, .lacksGeneric = true};
    return Container{std::move(own->tables), {std::move(contents)}};
  }
  Result<Reflection> reflection = spirv::reflect(*module, name);
  if (!reflection)
    return reflection.diagnostics();
  Container container{std::move(*reflection)};
  container.contents.push_back({std::string(bytes), spirv::mathOptionsOf(*module)});
  return {std::move(container), reflection.diagnostics()};
}

void addPrivateMemory(Container &container) {
  std::vector<std::map<std::string, std::optional<std::uint64_t>>> sizes;
  for (const ModuleContents &contents : container.contents) {
    auto &ofModule = sizes.emplace_back();
    const ModuleContents *code = &contents;
    if (contents.lacksGeneric && !contents.builds.empty() && contents.builds[0].form != SourceForm)
      code = &contents.builds[0].code;
    Result<spirv::Module> module = spirv::readModule({}, code->spirv);
    if (!module || !spirv::checkIsForOpenCl(*module, {}))
      continue;
    spirv::Index index(*module);
    spirv::Types types(*module, index);
    spirv::PrivateMemory memory(index, types);
    for (const spirv::Instruction &entryPoint : module->entryPoints)
      if (index.function(entryPoint.operand(1)))
        ofModule[entryPoint.string(2)] = memory.sizeFor(entryPoint.operand(1));
  }
  for (KernelInfo &kernel : container.reflection.kernels)
    kernel.privateMemorySize = sizes[kernel.module][kernel.name];
}

} // namespace clc
