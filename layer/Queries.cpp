#include "layer/Compile.h"
#include "layer/Hooks.h"
#include "layer/Programs.h"
#include "layer/keys/KernelFacts.h"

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
  std::shared_ptr<const Outcome> outcome = ourOutcome(program);
  cl_program twin = outcome ? outcome->twin.get() : nullptr;
  Reply reply = {capacity, value, size};
  switch (query) {
  case CL_PROGRAM_SOURCE:
    if (program && program->isStandIn)
      return twin ? clGetProgramInfo(twin, query, capacity, value, size) : reply.text("");
    break;
  case CL_PROGRAM_IL:
    if (program && program->isStandIn)
      return reply.bytes(program->source().text);
    break;
  case CL_PROGRAM_REFERENCE_COUNT:
    // Drivers differ in whether they count a program's kernels.
    if (twin)
      return reply.bytes(bytesOf<cl_uint>(referencesOf(handle) - kernelCount(*program) +
                                          referencesOf(twin) - outcome->twinReferences));
    break;
  case CL_PROGRAM_CONTEXT:
  case CL_PROGRAM_NUM_DEVICES:
  case CL_PROGRAM_DEVICES:
    break;
  default:
    handle = twin ? twin : handle;
  }
  return clGetProgramInfo(handle, query, capacity, value, size);
}

cl_int answer(const KernelFact &fact, Reply reply) {
  return fact.error ? -static_cast<cl_int>(fact.error) : reply.bytes(fact.answer);
}

cl_int CL_API_CALL getBuildInfo(cl_program handle, cl_device_id device, cl_program_build_info query,
                                size_t capacity, void *value, size_t *size) {
  std::shared_ptr<const Outcome> outcome = ourOutcome(findProgram(handle));
  // The driver knows which other devices, such as sub-devices, may be asked about.
  cl_build_status status = CL_BUILD_NONE;
  if (outcome && std::ranges::count(outcome->devices, device) == 0 &&
      (clGetProgramBuildInfo(codeOf(handle), device, CL_PROGRAM_BUILD_STATUS, sizeof status,
                             &status, nullptr) != CL_SUCCESS ||
       (outcome->twin && status == CL_BUILD_NONE)))
    outcome = nullptr;
  if (!outcome)
    return clGetProgramBuildInfo(handle, device, query, capacity, value, size);
  const Entry &entry = outcome->entries[outcome->indexOf(device)];
  bool isBuilt = outcome->code == CL_SUCCESS;
  Reply reply = {capacity, value, size};
  if (const KernelFact *fact = findFact(entry.facts, nullptr, query))
    return answer(*fact, reply);
  switch (query) {
  case CL_PROGRAM_BUILD_STATUS:
    return reply.bytes(bytesOf<cl_build_status>(isBuilt ? CL_BUILD_SUCCESS : CL_BUILD_ERROR));
  case CL_PROGRAM_BUILD_OPTIONS:
    return reply.text(outcome->order.options);
  case CL_PROGRAM_BUILD_LOG:
    return reply.text(entry.log);
  case CL_PROGRAM_BINARY_TYPE:
    return reply.bytes(bytesOf<cl_program_binary_type>(isBuilt ? binaryTypeOf(outcome->order)
                                                               : CL_PROGRAM_BINARY_TYPE_NONE));
  default:
    return clGetProgramBuildInfo(codeOf(handle), device, query, capacity, value, size);
  }
}

std::optional<cl_int> recall(cl_kernel kernel, cl_device_id device, cl_uint query, cl_uint argument,
                             Reply reply) {
  std::shared_ptr<const Outcome> outcome = ourOutcome(programOf(kernel));
  const KernelFact *fact =
      outcome ? findFact(outcome->entries[outcome->indexOf(device)].facts, kernel, query, argument)
              : nullptr;
  return fact ? std::optional(answer(*fact, reply)) : std::nullopt;
}

cl_int CL_API_CALL getWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                    cl_kernel_work_group_info query, size_t capacity, void *value,
                                    size_t *size) {
  cl_int code = clGetKernelWorkGroupInfo(kernel, device, query, capacity, value, size);
  if (code != CL_SUCCESS)
    return code;
  return recall(kernel, device, query, 0, {capacity, value, size}).value_or(code);
}

cl_int CL_API_CALL getKernelInfo(cl_kernel kernel, cl_kernel_info query, size_t capacity,
                                 void *value, size_t *size) {
  Reply reply = {capacity, value, size};
  if (query == CL_KERNEL_PROGRAM)
    if (std::shared_ptr<Program> program = programOf(kernel))
      return reply.bytes(bytesOf(program->handle));
  if (query == CL_KERNEL_ATTRIBUTES)
    if (std::optional<cl_int> code = recall(kernel, nullptr, query, 0, reply))
      return *code;
  return clGetKernelInfo(kernel, query, capacity, value, size);
}

cl_int CL_API_CALL getArgumentInfo(cl_kernel kernel, cl_uint argument, cl_kernel_arg_info query,
                                   size_t capacity, void *value, size_t *size) {
  if (query >= CL_KERNEL_ARG_ADDRESS_QUALIFIER && query <= CL_KERNEL_ARG_NAME)
    if (auto code = recall(kernel, nullptr, query, argument, {capacity, value, size}))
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
  calls.clGetDeviceInfo = guarded<getDeviceInfo>;
  calls.clGetProgramInfo = guarded<getProgramInfo>;
  calls.clGetProgramBuildInfo = guarded<getBuildInfo>;
  calls.clGetKernelInfo = guarded<getKernelInfo>;
  calls.clGetKernelArgInfo = guarded<getArgumentInfo>;
  calls.clGetKernelWorkGroupInfo = guarded<getWorkGroupInfo>;
}

} // namespace clc::layer
