// Naming a build, and having the driver do it.

#ifndef CLC_LAYER_KEYS_ORDER_H
#define CLC_LAYER_KEYS_ORDER_H

#include "Support/Diagnostics.h"
#include "layer/keys/Calls.h"
#include "layer/protocol/Protocol.h"

#include <functional>

namespace clc::layer {

/// A name that changes with all that decides the result but the device. The error says why there is
/// none.
Result<std::string> nameOf(const Order &order);

cl_program_binary_type binaryTypeOf(const Order &order);

cl_program createFromText(cl_context context, std::string_view text, cl_int *code);

/// Builds or compiles a program that was made from the order's source.
cl_int carryOut(const Order &order, cl_program program, const Devices &devices);

using FindOrder = std::function<Result<Order>(const std::string &name)>;

/// Makes a new program as the order says, and first the inputs of a link. The error's message has
/// the driver's log.
Result<OwnedProgram> repeat(const Order &order, cl_context context, const Devices &devices,
                            const FindOrder &findInput);

std::string fetchLog(cl_program built, cl_device_id device);

} // namespace clc::layer

#endif
