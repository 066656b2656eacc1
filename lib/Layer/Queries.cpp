#include "Layer/Compile.h"
#include "Layer/Hooks.h"
#include "Layer/Programs.h"

namespace clc::layer {
namespace {

/// Null unless the layer answered the program's last build.
std::shared_ptr<const Outcome> ourOutcome(const std::shared_ptr<Program> &program) {
  std::shared_ptr<const Outcome> outcome = program ? program->outcome() : nullptr;
  return outcome && outcome->isOurs ? outcome : nullptr;
}

cl_int CL_API_CALL getProgramInfo(cl_program handle, cl_program_info query, size_t capacity,
                                  void *value, size_t *size) {
  std::shared_ptr<Program> program = findProgram(handle);
  switch (query) {
  case CL_PROGRAM_SOURCE:
    if (program && program->isStandIn)
      return Reply{capacity, value, size}.text("");
    break;
  case CL_PROGRAM_IL:
    if (program && program->isStandIn)
      return Reply{capacity, value, size}.bytes(program->source().text);
    break;
  case CL_PROGRAM_REFERENCE_COUNT:
  case CL_PROGRAM_CONTEXT:
  case CL_PROGRAM_NUM_DEVICES:
  case CL_PROGRAM_DEVICES:
    break;
  default:
    handle = program ? program->code() : handle;
  }
  return clGetProgramInfo(handle, query, capacity, value, size);
}

cl_int CL_API_CALL getBuildInfo(cl_program handle, cl_device_id device, cl_program_build_info query,
                                size_t capacity, void *value, size_t *size) {
  std::shared_ptr<const Outcome> outcome = ourOutcome(findProgram(handle));
  if (!outcome || std::ranges::count(outcome->devices, device) == 0)
    return clGetProgramBuildInfo(handle, device, query, capacity, value, size);
  Reply reply = {capacity, value, size};
  switch (query) {
  case CL_PROGRAM_BUILD_STATUS:
    return reply.bytes(
        bytesOf<cl_build_status>(outcome->code == CL_SUCCESS ? CL_BUILD_SUCCESS : CL_BUILD_ERROR));
  case CL_PROGRAM_BUILD_OPTIONS:
    return reply.text(outcome->options);
  case CL_PROGRAM_BUILD_LOG:
    return reply.text(
        outcome->logs[std::ranges::find(outcome->devices, device) - outcome->devices.begin()]);
  case CL_PROGRAM_BINARY_TYPE:
    return reply.bytes(bytesOf(outcome->binaryType));
  default:
    return clGetProgramBuildInfo(outcome->twin ? outcome->twin.get() : handle, device, query,
                                 capacity, value, size);
  }
}

std::optional<cl_int> recall(cl_kernel kernel, cl_uint query, cl_uint argument, Reply reply) {
  std::shared_ptr<const Outcome> outcome = ourOutcome(programOf(kernel));
  const KernelFact *fact = outcome ? findFact(outcome->facts, kernel, query, argument) : nullptr;
  if (!fact)
    return std::nullopt;
  return fact->code == CL_SUCCESS ? reply.bytes(fact->answer) : fact->code;
}

cl_int CL_API_CALL getKernelInfo(cl_kernel kernel, cl_kernel_info query, size_t capacity,
                                 void *value, size_t *size) {
  Reply reply = {capacity, value, size};
  if (query == CL_KERNEL_PROGRAM)
    if (std::shared_ptr<Program> program = programOf(kernel))
      return reply.bytes(bytesOf(program->handle));
  if (query == CL_KERNEL_ATTRIBUTES)
    if (std::optional<cl_int> code = recall(kernel, query, 0, reply))
      return *code;
  return clGetKernelInfo(kernel, query, capacity, value, size);
}

cl_int CL_API_CALL getArgumentInfo(cl_kernel kernel, cl_uint argument, cl_kernel_arg_info query,
                                   size_t capacity, void *value, size_t *size) {
  if (std::optional<cl_int> code = recall(kernel, query, argument, {capacity, value, size}))
    return *code;
  return clGetKernelArgInfo(kernel, argument, query, capacity, value, size);
}

cl_int CL_API_CALL getDeviceInfo(cl_device_id device, cl_device_info query, size_t capacity,
                                 void *value, size_t *size) {
  if ((query != CL_DEVICE_IL_VERSION && query != CL_DEVICE_ILS_WITH_VERSION) || !lendsSpirv(device))
    return clGetDeviceInfo(device, query, capacity, value, size);
  // What every toolchain of ours reads.
  std::string names, records;
  for (unsigned minor = 0; minor <= 4; ++minor) {
    names += (minor ? " SPIR-V_1." : "SPIR-V_1.") + std::to_string(minor);
    records += bytesOf(cl_name_version{CL_MAKE_VERSION(1U, minor, 0U), "SPIR-V"});
  }
  Reply reply = {capacity, value, size};
  return query == CL_DEVICE_IL_VERSION ? reply.text(names) : reply.bytes(records);
}

} // namespace

void hookQueries(cl_icd_dispatch &calls) {
  calls.clGetDeviceInfo = getDeviceInfo;
  calls.clGetProgramInfo = getProgramInfo;
  calls.clGetProgramBuildInfo = getBuildInfo;
  calls.clGetKernelInfo = getKernelInfo;
  calls.clGetKernelArgInfo = getArgumentInfo;
}

} // namespace clc::layer
