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

} // namespace clc

#endif
