// The answers about a program and its kernels that it may lose when it is made from a binary.

#ifndef CLC_LAYER_KEYS_KERNELFACTS_H
#define CLC_LAYER_KEYS_KERNELFACTS_H

#include "layer/keys/Calls.h"
#include "layer/protocol/Protocol.h"

namespace clc::layer {

KernelFacts askDriver(const Order &order, cl_program built, cl_device_id device);
KernelFacts readFacts(const clc_pack *pack, std::uint32_t module);

/// A null kernel stands for the program. No two of OpenCL's calls share the number of a query.
const KernelFact *findFact(const KernelFacts &facts, cl_kernel kernel, cl_uint query,
                           cl_uint argument = 0);

std::string nameOf(cl_kernel kernel);

} // namespace clc::layer

#endif
