// Looking into a finished module or container.

#ifndef CLC_DRIVER_INSPECT_H
#define CLC_DRIVER_INSPECT_H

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

/// A module comes back as a container of one, with only its SPIR-V and tables.
Result<Container> readAsContainer(std::string_view name, std::string_view bytes);

/// A container's tables don't hold the kernels' private memory, so this takes it from the SPIR-V
/// that they describe. It stays unknown where that is damaged, or only stands in for source.
void addPrivateMemory(Container &container);

} // namespace clc

#endif
