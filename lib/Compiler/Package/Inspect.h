// Looking into a finished module or container.

#ifndef CLC_COMPILER_PACKAGE_INSPECT_H
#define CLC_COMPILER_PACKAGE_INSPECT_H

#include "Container/Container.h"
#include "SPIRV/Reflect/Needs.h"

namespace clc {

struct Inspected {
  spirv::Module module;
  Reflection reflection;
  spirv::ModuleNeeds needs;
};

Result<Inspected> inspect(std::string_view name, std::string_view spirv);

/// The features that the module uses, but none of its kernels.
std::vector<std::string> featuresOutsideKernels(const Inspected &inspected);

/// A module comes back as a container of one, with only its SPIR-V and tables. One for Vulkan has
/// no generic build, but one of that form.
Result<Container> readAsContainer(std::string_view name, std::string_view bytes);

/// A container's tables don't hold the kernels' private memory, so this takes it from the SPIR-V
/// that they describe. It stays unknown where that is damaged, or only stands in for source.
void addPrivateMemory(Container &container);

} // namespace clc

#endif
