#include "layer/Programs.h"

#include "layer/Hooks.h"

#include <list>
#include <span>
#include <unordered_map>

namespace clc::layer {
namespace {

struct ProgramUse {
  std::shared_ptr<Program> program;
  unsigned references = 1;
  unsigned kernels = 0;
};

struct KernelUse {
  cl_program program = nullptr;
  bool isOfTwin = false; ///< Then it holds a reference to the program, as the driver's would.
  unsigned references = 1;
  std::shared_ptr<KernelExtents> extents;
};

struct Registry {
  std::mutex mutex;
  std::unordered_map<cl_program, ProgramUse> programs;
  std::unordered_map<cl_kernel, KernelUse> kernels;
  std::list<decltype(programs)> abandoned;
};

/// Never destroyed, as applications release objects from their own static destructors.
Registry &registry() {
  static auto *const instance = new Registry;
  return *instance;
}

/// Call it while the driver still has the program.
void dropUse(cl_program handle, unsigned ProgramUse::*count) {
  std::shared_ptr<Program> dead; // Its twin is released after the lock.
  std::lock_guard lock(registry().mutex);
  auto use = registry().programs.find(handle);
  if (use == registry().programs.end() || use->second.*count == 0)
    return;
  --(use->second.*count);
  if (use->second.references + use->second.kernels > 0)
    return;
  dead = std::move(use->second.program);
  registry().programs.erase(use);
}

cl_int CL_API_CALL retainProgram(cl_program handle) {
  cl_int code = clRetainProgram(handle);
  std::lock_guard lock(registry().mutex);
  if (auto use = registry().programs.find(handle); use != registry().programs.end())
    ++use->second.references;
  return code;
}

cl_int CL_API_CALL releaseProgram(cl_program handle) {
  dropUse(handle, &ProgramUse::references);
  return clReleaseProgram(handle);
}

cl_kernel adopt(cl_kernel kernel, const std::shared_ptr<Program> &program) {
  if (!kernel || !program)
    return kernel;
  bool isOfTwin = codeOf(program->handle) != program->handle;
  if (isOfTwin)
    clRetainProgram(program->handle);
  std::lock_guard lock(registry().mutex);
  registry().kernels[kernel] = {program->handle, isOfTwin};
  ++registry().programs[program->handle].kernels;
  return kernel;
}

cl_kernel CL_API_CALL createKernel(cl_program handle, const char *name, cl_int *code) {
  return adopt(clCreateKernel(codeOf(handle), name, code), findProgram(handle));
}

cl_int CL_API_CALL createKernels(cl_program handle, cl_uint capacity, cl_kernel *kernels,
                                 cl_uint *count) {
  std::shared_ptr<Program> program = findProgram(handle);
  cl_uint made = 0;
  cl_int code = clCreateKernelsInProgram(codeOf(handle), capacity, kernels, count ? count : &made);
  if (code == CL_SUCCESS && kernels)
    for (cl_kernel kernel : std::span(kernels, count ? *count : made))
      adopt(kernel, program);
  return code;
}

cl_kernel CL_API_CALL cloneKernel(cl_kernel kernel, cl_int *code) {
  return adopt(clCloneKernel(kernel, code), programOf(kernel));
}

cl_int CL_API_CALL retainKernel(cl_kernel kernel) {
  cl_int code = clRetainKernel(kernel);
  std::lock_guard lock(registry().mutex);
  if (auto use = registry().kernels.find(kernel); use != registry().kernels.end())
    ++use->second.references;
  return code;
}

cl_int CL_API_CALL releaseKernel(cl_kernel kernel) {
  KernelUse dead;
  {
    std::lock_guard lock(registry().mutex);
    auto use = registry().kernels.find(kernel);
    if (use != registry().kernels.end() && --use->second.references == 0) {
      dead = use->second;
      registry().kernels.erase(use);
    }
  }
  if (dead.program)
    dropUse(dead.program, &ProgramUse::kernels);
  cl_int code = clReleaseKernel(kernel);
  if (dead.isOfTwin)
    clReleaseProgram(dead.program);
  return code;
}

} // namespace

Source Program::source() const {
  std::lock_guard lock(mutex);
  return origin;
}

void Program::setConstant(Constant constant) {
  std::lock_guard lock(mutex);
  std::vector<Constant> &constants = origin.constants;
  std::erase_if(constants, [&](const Constant &old) { return old.id == constant.id; });
  auto place = std::ranges::lower_bound(constants, constant.id, {}, &Constant::id);
  constants.insert(place, std::move(constant));
}

std::shared_ptr<const Outcome> Program::outcome() const {
  std::lock_guard lock(mutex);
  return last;
}

void Program::setOutcome(std::shared_ptr<const Outcome> outcome) {
  std::lock_guard lock(mutex);
  last.swap(outcome);
}

History Program::history() const {
  std::lock_guard lock(mutex);
  return past;
}

void Program::noteBuild(const std::string &options, const std::string &name, bool hasFailed) {
  std::lock_guard lock(mutex);
  past.hasFailed |= hasFailed;
  if (!hasFailed)
    past.names[options] = name;
}

cl_program codeOf(cl_program handle) {
  std::shared_ptr<Program> program = findProgram(handle);
  std::shared_ptr<const Outcome> built = program ? program->outcome() : nullptr;
  return built && built->twin ? built->twin.get() : handle;
}

cl_int CL_API_CALL abandonPrograms() {
  std::lock_guard lock(registry().mutex);
  registry().abandoned.emplace_back().swap(registry().programs);
  registry().kernels.clear();
  return CL_SUCCESS;
}

std::shared_ptr<Program> track(cl_program handle, Source source, bool isStandIn) {
  auto program = std::make_shared<Program>(handle, std::move(source), isStandIn);
  std::lock_guard lock(registry().mutex);
  registry().programs[handle] = {program};
  return program;
}

std::shared_ptr<Program> findProgram(cl_program handle) {
  std::lock_guard lock(registry().mutex);
  auto use = registry().programs.find(handle);
  return use == registry().programs.end() ? nullptr : use->second.program;
}

std::shared_ptr<Program> programOf(cl_kernel kernel) {
  std::lock_guard lock(registry().mutex);
  auto use = registry().kernels.find(kernel);
  return use == registry().kernels.end() ? nullptr
                                         : registry().programs[use->second.program].program;
}

std::shared_ptr<KernelExtents> extentsOf(cl_kernel kernel) {
  return attachExtents(kernel, nullptr);
}

std::shared_ptr<KernelExtents> attachExtents(cl_kernel kernel,
                                             std::shared_ptr<KernelExtents> extents) {
  std::lock_guard lock(registry().mutex);
  auto use = registry().kernels.find(kernel);
  if (use == registry().kernels.end())
    return nullptr;
  if (!use->second.extents)
    use->second.extents = std::move(extents);
  return use->second.extents;
}

unsigned kernelCount(const Program &program) {
  std::lock_guard lock(registry().mutex);
  auto use = registry().programs.find(program.handle);
  return use == registry().programs.end() ? 0 : use->second.kernels;
}

void hookLifetimes(cl_icd_dispatch &calls) {
  calls.clRetainProgram = guarded<retainProgram>;
  calls.clReleaseProgram = guarded<releaseProgram>;
  calls.clCreateKernel = guarded<createKernel>;
  calls.clCreateKernelsInProgram = guarded<createKernels>;
  calls.clCloneKernel = guarded<cloneKernel>;
  calls.clRetainKernel = guarded<retainKernel>;
  calls.clReleaseKernel = guarded<releaseKernel>;
}

} // namespace clc::layer
