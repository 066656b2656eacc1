#include "Compiler/Devices/Limits.h"

#include "Target/MathOptions.h"

#include <algorithm>

namespace clc {
namespace {

// The values of OpenCL's API.
constexpr std::uint64_t correctlyRoundedDivide = 1 << 7;
constexpr std::pair<spv::Scope, std::uint64_t> fenceScopeBits[] = {
    {spv::Scope::Invocation, 1 << 3},
    {spv::Scope::Device, 1 << 5},
    {spv::Scope::CrossDevice, 1 << 6}};

} // namespace

Limits limitsOf(const KernelInfo &kernel) {
  Limits limits = {};
  limits[LocalMemorySize] = kernel.localMemorySize.value_or(0);
  if (kernel.reqdWorkGroupSize) {
    auto [x, y, z] = *kernel.reqdWorkGroupSize;
    if (__builtin_mul_overflow(std::uint64_t{x} * y, z, &limits[WorkGroupItems]))
      limits[WorkGroupItems] = UINT64_MAX;
    std::ranges::copy(*kernel.reqdWorkGroupSize, &limits[WorkItemsInX]);
  }
  if (kernel.reqdSubGroupSize)
    limits[SubGroupSizes] = subGroupBit(*kernel.reqdSubGroupSize);

  for (const ArgumentInfo &argument : kernel.args) {
    limits[ParameterSize] += argument.size.value_or(0);
    limits[ConstantArguments] += argument.addressQualifier == AddressQualifier::Constant;
    limits[Samplers] += argument.kind == ArgumentKind::Sampler;
    limits[PipeArguments] += argument.kind == ArgumentKind::Pipe;
    if (argument.kind == ArgumentKind::Image)
      ++limits[argument.accessQualifier == AccessQualifier::ReadWrite   ? WritableImages
               : argument.accessQualifier == AccessQualifier::WriteOnly ? WriteImages
                                                                        : ReadImages];
  }
  // That limit counts both kinds, but is 0 on a device without read_write images.
  if (limits[WritableImages] > 0)
    limits[WritableImages] += limits[WriteImages];
  return limits;
}

Limits limitsOf(const spirv::ModuleNeeds &module, std::string_view buildOptions) {
  Limits limits = {};
  limits[ConstantBufferSize] = module.largestConstant;
  for (auto [scope, bit] : fenceScopeBits)
    if (module.fenceScopes.contains(scope))
      limits[FenceCapabilities] |= bit;
  if (buildOptions.find(exactDivisionOption) != std::string_view::npos)
    limits[FloatConfiguration] = correctlyRoundedDivide;
  return limits;
}

void widen(Limits &limits, const Limits &more) {
  for (std::size_t kind = 0; kind < limits.size(); ++kind)
    limits[kind] = isSetOfBits(static_cast<LimitKind>(kind)) ? limits[kind] | more[kind]
                                                             : std::max(limits[kind], more[kind]);
}

} // namespace clc
