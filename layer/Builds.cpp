#include "layer/Compile.h"
#include "layer/Hooks.h"
#include "layer/Serve.h"

#include <atomic>
#include <span>

namespace clc::layer {
namespace {

using Notify = void(CL_CALLBACK *)(cl_program, void *);

//===-- Creating --------------------------------------------------------------------------===//

cl_program CL_API_CALL createWithSource(cl_context context, cl_uint count, const char **strings,
                                        const size_t *lengths, cl_int *code) {
  OwnedProgram handle(clCreateProgramWithSource(context, count, strings, lengths, code));
  if (!handle)
    return nullptr;
  Source source;
  for (cl_uint i = 0; i < count; ++i)
    source.text += lengths && lengths[i] ? std::string_view(strings[i], lengths[i]) : strings[i];
  track(handle.get(), std::move(source));
  return handle.release();
}

cl_int CL_API_CALL setConstant(cl_program handle, cl_uint id, size_t size, const void *value) {
  std::shared_ptr<Program> program = findProgram(handle);
  cl_int code = program && program->isStandIn && program->source().isSpirv && value
                    ? CL_SUCCESS
                    : clSetProgramSpecializationConstant(handle, id, size, value);
  if (program && code == CL_SUCCESS)
    program->setConstant({id, {static_cast<const char *>(value), size}});
  return code;
}

//===-- What the three steps share --------------------------------------------------------===//

struct Call {
  cl_uint deviceCount;
  const cl_device_id *devices;
  const char *options;
  Notify notify;
  void *data;

  Request request(Step step, cl_context context) const {
    Request made = {{step, options ? options : ""}, context, devicesOf(context)};
    if (devices && replacesFrontEnd() && obstacle(made).empty())
      made.devices.assign(devices, devices + deviceCount);
    return made;
  }

  std::string obstacle(const Request &request) const {
    if (request.devices.empty() || (deviceCount == 0) != (devices == nullptr) || (data && !notify))
      return "the call is faulty";
    std::span listed(devices, deviceCount);
    // Our compiler has no other choice. PoCL lists a sub-device's parent in its place.
    if (listed.empty() || std::ranges::is_permutation(listed, request.devices) ||
        (replacesFrontEnd() && std::ranges::count(listed, nullptr) == 0))
      return "";
    return "it is for only some of the context's devices";
  }
};

bool isBuilt(cl_program handle, const Devices &devices) {
  return handle && std::ranges::all_of(devices, [&](cl_device_id device) {
           cl_build_status status = CL_BUILD_NONE;
           clGetProgramBuildInfo(handle, device, CL_PROGRAM_BUILD_STATUS, sizeof status, &status,
                                 nullptr);
           return status == CL_BUILD_SUCCESS;
         });
}

/// A call that is left to the driver, with the application's callback if it has one. The attempt is
/// finished in that callback, or else when the call returns.
class Pending {
public:
  /// `driver` makes the call with the callback that it is given, sets the code, and returns the
  /// program. `program` is null for a link.
  static cl_program run(Attempt attempt, const Call &call, Devices devices,
                        std::shared_ptr<Program> program, cl_int &code, auto driver) {
    if (call.devices)
      devices.assign(call.devices, call.devices + call.deviceCount);
    auto pending = std::unique_ptr<Pending>(
        new Pending(std::move(attempt), call, std::move(devices), std::move(program)));
    if (!call.notify) {
      cl_program handle = driver(nullptr, call.data);
      pending->finish(handle, code == CL_SUCCESS);
      return handle;
    }
    // Drivers differ in whether and when they call back after an error, so these few bytes stay.
    Pending *kept = keepForGood(std::move(pending));
    cl_program handle = driver(callBack, kept);
    if (code == CL_SUCCESS)
      kept->adopt(handle);
    else
      kept->finish(handle, false);
    return handle;
  }

private:
  Pending(Attempt attempt, const Call &call, Devices devices, std::shared_ptr<Program> program)
      : notify(call.notify), data(call.data), devices(std::move(devices)),
        attempt(std::make_unique<Attempt>(std::move(attempt))), program(std::move(program)) {}

  static Pending *keepForGood(std::unique_ptr<Pending> pending) {
    static std::atomic<Pending *> newest;
    pending->older = newest.exchange(pending.get());
    return pending.release();
  }

  static void CL_CALLBACK callBack(cl_program handle, void *self) {
    auto *pending = static_cast<Pending *>(self);
    pending->finish(handle, isBuilt(handle, pending->devices));
    pending->notify(handle, pending->data);
  }

  /// A link's program is tracked from the moment when the application can first see it.
  void adopt(cl_program handle) noexcept try {
    std::lock_guard lock(mutex);
    if (attempt && !program && handle)
      program = track(handle, {});
  } catch (const std::exception &) {
    reportLoss();
  }

  void finish(cl_program handle, bool hasSucceeded) noexcept {
    if (hasSucceeded)
      adopt(handle);
    std::unique_lock lock(mutex);
    std::unique_ptr<Attempt> mine = std::move(attempt);
    std::shared_ptr<Program> built = std::move(program);
    lock.unlock();
    if (mine)
      mine->finishBuilt(built.get(), hasSucceeded && built);
  }

  const Notify notify;
  void *const data;
  const Devices devices;
  Pending *older = nullptr;
  std::mutex mutex;
  std::unique_ptr<Attempt> attempt;
  std::shared_ptr<Program> program;
};

//===-- Building and compiling ------------------------------------------------------------===//

/// Has the driver do a build that the layer spared it, since a further call depends on its result.
void makeUpFor(Program &program, const Outcome &spared) {
  if (!spared.name.empty())
    carryOut(spared.order, program.handle, spared.devices);
}

/// The specification forbids it, but drivers let a linked program be built again.
cl_int buildLinked(Step step, cl_program handle, const Outcome &linked, const Call &call) {
  if (step != Step::Build || !linked.twin)
    return CL_INVALID_OPERATION;
  cl_int code = clBuildProgram(linked.twin.get(), call.deviceCount, call.devices, call.options,
                               nullptr, nullptr);
  if (call.notify && code == CL_SUCCESS)
    call.notify(handle, call.data);
  return code;
}

/// `driver` makes the call below, with the callback that it is given. Without `headers`, they are
/// not known.
cl_int buildOrCompile(Step step, cl_program handle, const Call &call,
                      std::optional<std::vector<Header>> headers, auto driver) {
  std::shared_ptr<Program> program = findProgram(handle);
  if (!program) {
    auto start = std::chrono::steady_clock::now();
    cl_int code = driver(call.notify, call.data);
    if (isReporting())
      sendReport({.verdict = Verdict::Foreign,
                  .subject = "the build of a program from a binary",
                  .microseconds = microsecondsSince(start)});
    return code;
  }
  Request request = call.request(step, contextOf(handle));
  request.order.source = program->source();
  request.history = program->history();
  std::shared_ptr<const Outcome> earlier = program->outcome();
  bool wasOurs = earlier && earlier->isOurs, hasKernels = kernelCount(*program) > 0;
  if (wasOurs && hasKernels)
    return CL_INVALID_OPERATION;
  if (request.order.source.text.empty())
    return wasOurs ? buildLinked(step, handle, *earlier, call) : driver(call.notify, call.data);

  std::string obstacle = hasKernels ? "the program has kernels"
                         : !headers ? "a header was not made from source"
                                    : call.obstacle(request);
  request.order.headers = std::move(headers).value_or(std::vector<Header>());
  Devices devices = request.devices;
  Attempt attempt(std::move(request), obstacle);
  if (attempt.answer(earlier.get())) {
    cl_int code = attempt.finishAnswered(*program);
    if (call.notify)
      call.notify(handle, call.data);
    return code;
  }
  if (wasOurs && !attempt.isNamed())
    makeUpFor(*program, *earlier);
  program->setOutcome(nullptr);
  cl_int code = CL_SUCCESS;
  Pending::run(std::move(attempt), call, std::move(devices), program, code,
               [&](Notify done, void *its) {
                 code = driver(done, its);
                 return handle;
               });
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

//===-- Linking ---------------------------------------------------------------------------===//

/// Looks among the outcome and its inputs.
Result<Order> findOrder(const Outcome &outcome, const std::string &name) {
  if (outcome.name == name)
    if (Result<std::string> now = nameOf(outcome.order); now && *now == name)
      return outcome.order;
  for (const auto &input : outcome.inputs)
    if (Result<Order> found = findOrder(*input, name))
      return found;
  return inputError({}, "a header has changed");
}

/// A link of binaries loses what the driver takes from its inputs' options, such as the names of
/// arguments. So the driver's link gets the inputs that it would have had. Null if that is too
/// late.
cl_program repeatInput(const Outcome &input, cl_context context) {
  std::call_once(input.isRepeated, [&] {
    FindOrder find = [&](const std::string &name) { return findOrder(input, name); };
    if (Result<Order> order = find(input.name))
      if (Result<OwnedProgram> program = repeat(*order, context, input.devices, find))
        input.repeated = std::move(*program);
  });
  return input.repeated.get();
}

cl_program CL_API_CALL link(cl_context context, cl_uint count, const cl_device_id *devices,
                            const char *options, cl_uint inputCount, const cl_program *inputs,
                            Notify notify, void *data, cl_int *result) {
  if (inputCount == 0 || !inputs)
    return clLinkProgram(context, count, devices, options, inputCount, inputs, notify, data,
                         result);
  Call call = {count, devices, options, notify, data};
  Request request = call.request(Step::Link, context);
  std::string obstacle = call.obstacle(request);
  std::vector<cl_program> codes;
  for (cl_program input : std::span(inputs, inputCount)) {
    std::shared_ptr<Program> program = findProgram(input);
    const auto &outcome = request.inputs.emplace_back(program ? program->outcome() : nullptr);
    request.order.inputs.push_back(outcome ? outcome->name : "");
    codes.push_back(codeOf(input));
    if (program && contextOf(input) != context)
      obstacle = "an input is of another context";
  }

  Devices all = request.devices;
  std::vector<std::shared_ptr<const Outcome>> outcomes = request.inputs;
  Attempt attempt(std::move(request), obstacle);
  cl_int ignored = CL_SUCCESS, &code = result ? *result : ignored;
  if (!attempt.answer(nullptr)) {
    for (cl_uint i = 0; i < inputCount; ++i) {
      if (!outcomes[i] || !outcomes[i]->isOurs || outcomes[i]->name.empty() ||
          outcomes[i]->order.makesExecutable())
        continue;
      if (cl_program own = repeatInput(*outcomes[i], contextOf(inputs[i])))
        codes[i] = own;
      else
        attempt.forgoName("a header of an input has changed since its compile");
    }
    return Pending::run(std::move(attempt), call, std::move(all), nullptr, code,
                        [&](Notify done, void *its) {
                          return clLinkProgram(context, count, devices, options, inputCount,
                                               codes.data(), done, its, &code);
                        });
  }
  cl_program handle = createFromText(context, "", &code);
  if (!handle)
    return nullptr;
  code = attempt.finishAnswered(*track(handle, {}, /*isStandIn=*/true));
  if (notify)
    notify(handle, data);
  return handle;
}

} // namespace

cl_program CL_API_CALL createWithSpirv(cl_context context, const void *bytes, size_t size,
                                       cl_int *code) {
  bool isLent = bytes && size > 0 && std::ranges::any_of(devicesOf(context), lendsSpirv);
  OwnedProgram handle(isLent ? createFromText(context, "", code)
                             : clCreateProgramWithIL(context, bytes, size, code));
  if (handle)
    track(handle.get(), {{static_cast<const char *>(bytes), size}, /*isSpirv=*/true}, isLent);
  return handle.release();
}

void hookBuilds(cl_icd_dispatch &calls) {
  calls.clCreateProgramWithSource = guarded<createWithSource>;
  calls.clCreateProgramWithIL = guarded<createWithSpirv>;
  calls.clSetProgramSpecializationConstant = guarded<setConstant>;
  calls.clBuildProgram = guarded<build>;
  calls.clCompileProgram = guarded<compile>;
  calls.clLinkProgram = guarded<link>;
}

} // namespace clc::layer
