// One host program must serve all builds of a module, so they share one table.

#ifndef CLC_COMPILER_PACKAGE_AGREEMENT_H
#define CLC_COMPILER_PACKAGE_AGREEMENT_H

#include "Container/Container.h"

namespace clc {

/// "the build for 'NAME'", or "the generic build" for an empty name.
std::string describeBuild(std::string_view device);

/// A module's reflection in one of its builds.
struct BuildView {
  std::string_view device;
  const Reflection &reflection;
};

/// Gives an error that shows both for each kernel that a host could not call
/// alike in both, and for each constant that has two types.
Status checkAgreement(std::string_view file, const BuildView &first, const BuildView &second);

/// Where `tables` has a buffer and `build` an image, or the other way round, both get the kind
/// BufferOrImage. A host sets either as a cl_mem.
void mergeMemoryObjects(Reflection &tables, Reflection &build);

/// The attributes of the kernels of `build` that differ from those in `tables`.
std::vector<KernelShape> differingShapes(const Reflection &tables, const Reflection &build);

/// Adds to `tables` the kernels that only `build` has, and returns them.
std::vector<KernelInfo> mergeKernels(Reflection &tables, const Reflection &build);

/// Adds to `tables` the constants that only `build` has. Returns whether any other has two
/// defaults.
bool mergeConstants(Reflection &tables, const Reflection &build);

} // namespace clc

#endif
