#include "Layer/Compile.h"
#include "Layer/Hooks.h"
#include "Layer/Serve.h"

#include <span>

namespace clc::layer {
namespace {

using Notify = void(CL_CALLBACK *)(cl_program, void *);

Devices devicesOf(cl_context context) {
  Devices devices;
  ask(devices,
      [&](auto... rest) { return clGetContextInfo(context, CL_CONTEXT_DEVICES, rest...); });
  return devices;
}

cl_program createStandIn(cl_context context, cl_int *code) {
  const char *nothing = "\n";
  return clCreateProgramWithSource(context, 1, &nothing, nullptr, code);
}

cl_program CL_API_CALL createWithSource(cl_context context, cl_uint count, const char **strings,
                                        const size_t *lengths, cl_int *code) {
  cl_program handle = clCreateProgramWithSource(context, count, strings, lengths, code);
  if (!handle)
    return nullptr;
  Source source;
  for (cl_uint i = 0; i < count; ++i)
    source.text += lengths && lengths[i] ? std::string_view(strings[i], lengths[i]) : strings[i];
  track(handle, std::move(source));
  return handle;
}

cl_program CL_API_CALL createWithSpirv(cl_context context, const void *bytes, size_t size,
                                       cl_int *code) {
  bool isLent = bytes && size > 0 && std::ranges::any_of(devicesOf(context), lendsSpirv);
  cl_program handle =
      isLent ? createStandIn(context, code) : clCreateProgramWithIL(context, bytes, size, code);
  if (handle)
    track(handle, {{static_cast<const char *>(bytes), size}, /*isSpirv=*/true}, isLent);
  return handle;
}

cl_int CL_API_CALL setConstant(cl_program handle, cl_uint id, size_t size, const void *value) {
  std::shared_ptr<Program> program = findProgram(handle);
  cl_int code = program && program->isStandIn && value
                    ? CL_SUCCESS
                    : clSetProgramSpecializationConstant(handle, id, size, value);
  if (program && code == CL_SUCCESS)
    program->setConstant(id, {static_cast<const char *>(value), size});
  return code;
}

/// The arguments that the three calls share.
struct Call {
  cl_uint deviceCount;
  const cl_device_id *devices;
  const char *options;
  Notify notify;
  void *data;

  /// Nothing for a call that is left to the driver: a faulty one, or one for only some devices,
  /// which a twin could not stand for.
  std::optional<Request> request(Step step, cl_context context) const {
    Request made = {step, context, devicesOf(context), options ? options : ""};
    if (made.devices.empty() || (deviceCount == 0) != (devices == nullptr) || (data && !notify))
      return std::nullopt;
    std::span listed(devices, deviceCount);
    auto isInContext = [&](cl_device_id device) {
      return std::ranges::count(made.devices, device) > 0;
    };
    if (listed.empty() || std::ranges::is_permutation(listed, made.devices) ||
        (replacesFrontEnd() && std::ranges::all_of(listed, isInContext)))
      return made;
    return std::nullopt;
  }

  void report(cl_program program) const {
    if (notify && program)
      notify(program, data);
  }
};

cl_context contextOf(cl_program program) {
  cl_context context = nullptr;
  clGetProgramInfo(program, CL_PROGRAM_CONTEXT, sizeof(cl_context), static_cast<void *>(&context),
                   nullptr);
  return context;
}

/// `driver` makes the call below, with the callback that it is given. Without `headers`, they are
/// not known.
cl_int buildOrCompile(Step step, cl_program handle, const Call &call,
                      std::optional<std::vector<Header>> headers, auto driver) {
  std::shared_ptr<Program> program = findProgram(handle);
  if (!program)
    return driver(call.notify, call.data);
  Source source = program->source();
  if (hasKernels(*program) || (program->isStandIn && !source.isSpirv))
    return CL_INVALID_OPERATION;
  program->finishOutcome();
  program->setOutcome(nullptr);
  std::optional<Request> request = call.request(step, contextOf(handle));
  if (!request || !headers || source.text.empty())
    return driver(call.notify, call.data);

  request->source = std::move(source);
  request->headers = std::move(*headers);
  Attempt attempt(std::move(*request));
  cl_int code = attempt.isAnswered() ? attempt.finishAnswered(*program) : driver(nullptr, nullptr);
  if (!attempt.isAnswered())
    attempt.finishBuilt(*program, code);
  if (code == CL_SUCCESS || code == CL_BUILD_PROGRAM_FAILURE || code == CL_COMPILE_PROGRAM_FAILURE)
    call.report(handle);
  return code;
}

cl_int CL_API_CALL build(cl_program handle, cl_uint count, const cl_device_id *devices,
                         const char *options, Notify notify, void *data) {
  return buildOrCompile(Step::Build, handle, {count, devices, options, notify, data},
                        std::vector<Header>(), [&](Notify done, void *its) {
                          return clBuildProgram(handle, count, devices, options, done, its);
                        });
}

std::optional<std::vector<Header>> headersOf(cl_uint count, const cl_program *programs,
                                             const char **names) {
  if ((count > 0) != (programs != nullptr) || (count > 0) != (names != nullptr))
    return std::nullopt;
  std::vector<Header> headers;
  for (cl_uint i = 0; i < count; ++i) {
    std::shared_ptr<Program> header = findProgram(programs[i]);
    if (!header || !names[i])
      return std::nullopt;
    headers.push_back({names[i], header->source().text});
  }
  return headers;
}

cl_int CL_API_CALL compile(cl_program handle, cl_uint count, const cl_device_id *devices,
                           const char *options, cl_uint headerCount, const cl_program *headers,
                           const char **names, Notify notify, void *data) {
  return buildOrCompile(Step::Compile, handle, {count, devices, options, notify, data},
                        headersOf(headerCount, headers, names), [&](Notify done, void *its) {
                          return clCompileProgram(handle, count, devices, options, headerCount,
                                                  headers, names, done, its);
                        });
}

cl_program linkBelow(cl_context context, const Call &call, std::span<const cl_program> inputs,
                     cl_int *code) {
  std::vector<cl_program> twins(inputs.begin(), inputs.end());
  for (cl_program &input : twins)
    if (std::shared_ptr<Program> program = findProgram(input))
      input = program->code();
  return clLinkProgram(context, call.deviceCount, call.devices, call.options, twins.size(),
                       twins.data(), call.notify, call.data, code);
}

cl_program CL_API_CALL link(cl_context context, cl_uint count, const cl_device_id *devices,
                            const char *options, cl_uint inputCount, const cl_program *inputs,
                            Notify notify, void *data, cl_int *result) {
  if (inputCount == 0 || !inputs)
    return clLinkProgram(context, count, devices, options, inputCount, inputs, notify, data,
                         result);
  Call call = {count, devices, options, notify, data};
  std::optional<Request> request = call.request(Step::Link, context);
  if (!request)
    return linkBelow(context, call, {inputs, inputCount}, result);
  for (cl_program input : std::span(inputs, inputCount)) {
    std::shared_ptr<Program> program = findProgram(input);
    request->inputs.push_back(program ? program->outcome() : nullptr);
  }

  Attempt attempt(std::move(*request));
  cl_int code = CL_SUCCESS;
  cl_program handle = attempt.isAnswered() ? createStandIn(context, &code)
                                           : linkBelow(context, {count, devices, options},
                                                       {inputs, inputCount}, &code);
  if (handle && attempt.isAnswered())
    code = attempt.finishAnswered(*track(handle, {}, /*isStandIn=*/true));
  else if (handle)
    attempt.finishBuilt(*track(handle, {}), code);
  if (result)
    *result = code;
  call.report(handle);
  return handle;
}

} // namespace

void hookBuilds(cl_icd_dispatch &calls) {
  calls.clCreateProgramWithSource = createWithSource;
  calls.clCreateProgramWithIL = createWithSpirv;
  calls.clSetProgramSpecializationConstant = setConstant;
  calls.clBuildProgram = build;
  calls.clCompileProgram = compile;
  calls.clLinkProgram = link;
}

} // namespace clc::layer
