// The answers about kernels that a program loses when it is made from a binary.

#ifndef CLC_LAYER_KERNELFACTS_H
#define CLC_LAYER_KERNELFACTS_H

#include "Layer/Next.h"
#include "Support/Serialize.h"

namespace clc::layer {

struct KernelFact {
  std::string kernel;
  cl_uint query = 0; ///< CL_KERNEL_ATTRIBUTES, or one of clGetKernelArgInfo.
  cl_uint argument = 0;
  cl_int code = CL_SUCCESS;
  std::string answer;
};

auto fieldsOf(Like<KernelFact> auto &record) {
  auto &[kernel, query, argument, code, answer] = record;
  return std::tie(kernel, query, argument, code, answer);
}

/// Ordered by kernel.
using KernelFacts = std::vector<KernelFact>;

KernelFacts askDriver(cl_program built);
KernelFacts readFacts(const clc_pack *pack, std::uint32_t module);

const KernelFact *findFact(const KernelFacts &facts, cl_kernel kernel, cl_uint query,
                           cl_uint argument);

} // namespace clc::layer

#endif
