// clc-run --check. A checked kernel has a last argument that the application doesn't see: the
// buffer of Support/BoundsCheck.h, of which each launch gets its own.

#include "Support/Text.h"
#include "layer/Hooks.h"
#include "layer/Programs.h"
#include "layer/Watch.h"
#include "layer/keys/KernelFacts.h"

#include <fmt/core.h>

#include <cstring>

namespace clc::layer {

struct KernelExtents {
  enum class Kind { Other, Buffer, Local };

  std::string name;
  std::vector<Kind> kinds; ///< Of the application's arguments.
  std::mutex mutex;        ///< Threads may launch one kernel at once.
  std::vector<bounds::Extent> extents;
};

namespace {

using Kind = KernelExtents::Kind;

/// The layer's other hooks, on which these build.
cl_icd_dispatch beneathLaunches;

/// Null for a kernel that is not checked.
std::shared_ptr<KernelExtents> findExtents(cl_kernel kernel) {
  if (std::shared_ptr<KernelExtents> known = extentsOf(kernel))
    return known;
  std::shared_ptr<Program> program = programOf(kernel);
  std::shared_ptr<const Outcome> outcome = program ? program->outcome() : nullptr;
  if (!outcome || outcome->containers.empty())
    return nullptr;
  auto made = std::make_shared<KernelExtents>();
  made->name = nameOf(kernel);
  for (cl_uint i = 0;; ++i) {
    auto answer = [&](cl_uint query) {
      const KernelFact *fact = findFact(outcome->entries[0].facts, kernel, query, i);
      return fact ? fact->answer : "";
    };
    std::string name = answer(CL_KERNEL_ARG_NAME), space = answer(CL_KERNEL_ARG_ADDRESS_QUALIFIER);
    if (name.empty())
      return nullptr;
    if (name == bounds::argumentName + std::string(1, '\0'))
      break;
    bool isPointer =
        space != bytesOf<cl_uint>(CL_KERNEL_ARG_ADDRESS_PRIVATE) &&
        answer(CL_KERNEL_ARG_ACCESS_QUALIFIER) == bytesOf<cl_uint>(CL_KERNEL_ARG_ACCESS_NONE);
    made->kinds.push_back(!isPointer                                               ? Kind::Other
                          : space == bytesOf<cl_uint>(CL_KERNEL_ARG_ADDRESS_LOCAL) ? Kind::Local
                                                                                   : Kind::Buffer);
  }
  made->extents.resize(made->kinds.size());
  return attachExtents(kernel, std::move(made));
}

//===-- Shared virtual memory -------------------------------------------------------------===//

class SvmBlocks {
public:
  void add(const void *start, std::size_t size) {
    std::lock_guard lock(mutex);
    sizes[static_cast<const char *>(start)] = size;
  }

  void remove(const void *start) {
    std::lock_guard lock(mutex);
    sizes.erase(static_cast<const char *>(start));
  }

  bounds::Extent extentOf(const void *pointer) {
    if (!pointer)
      return {0, 0};
    std::lock_guard lock(mutex);
    const char *place = static_cast<const char *>(pointer);
    auto block = sizes.upper_bound(place);
    if (block == sizes.begin())
      return {};
    --block;
    auto offset = static_cast<std::uint64_t>(place - block->first);
    return offset < block->second ? bounds::Extent{offset, block->second} : bounds::Extent();
  }

private:
  std::mutex mutex;
  std::map<const char *, std::size_t> sizes;
};

SvmBlocks &svmBlocks() {
  static auto *const instance = new SvmBlocks;
  return *instance;
}

void *CL_API_CALL allocateSvm(cl_context context, cl_svm_mem_flags flags, size_t size,
                              cl_uint alignment) {
  void *start = clSVMAlloc(context, flags, size, alignment);
  if (start)
    svmBlocks().add(start, size);
  return start;
}

void CL_API_CALL freeSvm(cl_context context, void *start) {
  svmBlocks().remove(start);
  clSVMFree(context, start);
}

cl_int CL_API_CALL enqueueFreeSvm(cl_command_queue queue, cl_uint count, void **starts,
                                  void(CL_CALLBACK *release)(cl_command_queue, cl_uint, void **,
                                                             void *),
                                  void *data, cl_uint waitCount, const cl_event *waits,
                                  cl_event *event) {
  for (cl_uint i = 0; starts && i < count; ++i)
    svmBlocks().remove(starts[i]);
  return clEnqueueSVMFree(queue, count, starts, release, data, waitCount, waits, event);
}

//===-- Arguments -------------------------------------------------------------------------===//

/// `set` makes the driver's call, and `measure` gives the extent of an argument of some Kind.
cl_int setAndMeasure(cl_kernel kernel, cl_uint index, auto set, auto measure) {
  std::shared_ptr<KernelExtents> checked = findExtents(kernel);
  if (checked && index >= checked->kinds.size())
    return CL_INVALID_ARG_INDEX;
  cl_int code = set();
  if (checked && code == CL_SUCCESS && checked->kinds[index] != Kind::Other)
    checked->extents[index] = measure(checked->kinds[index]);
  return code;
}

cl_int CL_API_CALL setArgument(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
  auto measure = [&](Kind kind) -> bounds::Extent {
    if (kind == Kind::Local)
      return {0, size};
    cl_mem buffer = value ? *static_cast<const cl_mem *>(value) : nullptr;
    std::size_t bytes = 0;
    if (buffer &&
        clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof bytes, &bytes, nullptr) != CL_SUCCESS)
      return {};
    return {0, bytes};
  };
  return setAndMeasure(
      kernel, index, [&] { return clSetKernelArg(kernel, index, size, value); }, measure);
}

cl_int CL_API_CALL setSvmArgument(cl_kernel kernel, cl_uint index, const void *pointer) {
  return setAndMeasure(
      kernel, index, [&] { return clSetKernelArgSVMPointer(kernel, index, pointer); },
      [&](Kind) { return svmBlocks().extentOf(pointer); });
}

cl_kernel CL_API_CALL cloneWithExtents(cl_kernel kernel, cl_int *code) {
  cl_kernel clone = beneathLaunches.clCloneKernel(kernel, code);
  if (std::shared_ptr<KernelExtents> checked = clone ? findExtents(clone) : nullptr)
    checked->extents = findExtents(kernel)->extents;
  return clone;
}

cl_int CL_API_CALL getCheckedKernelInfo(cl_kernel kernel, cl_kernel_info query, size_t capacity,
                                        void *value, size_t *size) {
  if (auto checked = query == CL_KERNEL_NUM_ARGS ? findExtents(kernel) : nullptr)
    return Reply{capacity, value, size}.bytes(bytesOf<cl_uint>(checked->kinds.size()));
  return beneathLaunches.clGetKernelInfo(kernel, query, capacity, value, size);
}

cl_int CL_API_CALL getCheckedArgumentInfo(cl_kernel kernel, cl_uint index, cl_kernel_arg_info query,
                                          size_t capacity, void *value, size_t *size) {
  if (auto checked = findExtents(kernel); checked && index >= checked->kinds.size())
    return CL_INVALID_ARG_INDEX;
  return beneathLaunches.clGetKernelArgInfo(kernel, index, query, capacity, value, size);
}

//===-- Launches --------------------------------------------------------------------------===//

/// Empty if the program has several texts, or if its text numbers its own lines.
std::string lineOfSource(std::shared_ptr<const Outcome> outcome, std::uint64_t number) {
  while (outcome && outcome->inputs.size() == 1)
    outcome = outcome->inputs[0];
  if (!outcome || outcome->order.source.isContainer || outcome->order.source.isSpirv)
    return "";
  std::string_view text = outcome->order.source.text;
  if (text.find("#line") != text.npos)
    return "";
  for (; number > 1 && !text.empty(); --number)
    text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  return std::string(trim(text.substr(0, text.find('\n'))));
}

/// A launch's buffer, and what is read back of it.
struct Inspection {
  std::string kernel;
  std::shared_ptr<Program> program;
  Owned<cl_mem, clReleaseMemObject> buffer;
  bounds::Header header = {};

  void conclude(Observations &seen) const {
    seen.launches.push_back({kernel, header.untracedAccesses});
    for (unsigned i = 0; i < bounds::recordCount && header.places[i] != 0; ++i)
      seen.badAccesses.push_back(describe(header.records[i]));
    if (header.hasOverflowed)
      seen.problems.push_back(warning(
          {}, fmt::format("kernel '{}' has bad accesses at more places than the {} that one launch "
                          "can report",
                          kernel, bounds::recordCount)));
  }

  BadAccess describe(const bounds::Record &record) const {
    auto text = [](const auto &field) { return std::string(field, strnlen(field, sizeof field)); };
    bool isGivenText = text(record.file) == "<stdin>";
    return {kernel,
            isGivenText ? "<source>" : text(record.file),
            text(record.object),
            isGivenText ? lineOfSource(program->outcome(), record.line) : "",
            record.access,
            record.line,
            record.column,
            record.offset,
            record.size,
            record.bytes,
            {std::begin(record.workItem), std::end(record.workItem)}};
  }
};

cl_mem createState(const KernelExtents &checked, cl_context context, cl_int &code) {
  std::string contents(sizeof(bounds::Header), '\0');
  for (std::size_t i = 0; i < checked.extents.size(); ++i) {
    contents += bytesOf(checked.extents[i]);
    if (checked.kinds[i] != Kind::Other && checked.extents[i].size == bounds::Extent().size)
      reportProblem(
          warning({}, fmt::format("argument {} of kernel '{}' is not checked, as the size "
                                  "of its memory is not known",
                                  i, checked.name)));
  }
  return clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, contents.size(),
                        contents.data(), &code);
}

cl_int CL_API_CALL checkLaunch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                               const size_t *offset, const size_t *global, const size_t *local,
                               cl_uint waitCount, const cl_event *waits, cl_event *event) {
  auto launch = [&](cl_event *place) {
    return clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, waitCount,
                                  waits, place);
  };
  std::shared_ptr<KernelExtents> checked = findExtents(kernel);
  if (!checked) {
    cl_int code = launch(event);
    if (code == CL_SUCCESS)
      reportProblem(inputError({}, fmt::format("kernel '{}' ran unchecked, as the driver built it",
                                               printable(nameOf(kernel)))));
    return code;
  }

  auto inspection = std::make_shared<Inspection>(Inspection{checked->name, programOf(kernel)});
  cl_int code = CL_SUCCESS;
  cl_mem state = createState(*checked, contextOf(inspection->program->handle), code);
  if (!state)
    return code;
  inspection->buffer.reset(state);
  EventTap tap(event);
  {
    std::lock_guard lock(checked->mutex);
    cl_uint last = checked->kinds.size();
    clSetKernelArg(kernel, last, sizeof(cl_mem), static_cast<const void *>(&state));
    code = launch(tap.place());
    clSetKernelArg(kernel, last, sizeof(cl_mem), nullptr); // The kernel outlives the buffer.
  }
  if (code != CL_SUCCESS)
    return code;

  OwnedEvent launched = tap.take();
  cl_event read = nullptr;
  if (clEnqueueReadBuffer(queue, state, CL_FALSE, 0, sizeof inspection->header, &inspection->header,
                          1, tap.place(), &read) != CL_SUCCESS)
    reportProblem(inputError({}, "cannot read the findings of kernel '" + checked->name + "'"));
  else
    watch(queue, {OwnedEvent(read), std::move(launched),
                  [inspection](cl_event, Observations &seen) { inspection->conclude(seen); }});
  return code;
}

/// The usual way to wait for a kernel.
cl_int CL_API_CALL readAndLook(cl_command_queue queue, cl_mem buffer, cl_bool isBlocking,
                               size_t offset, size_t size, void *place, cl_uint waitCount,
                               const cl_event *waits, cl_event *event) {
  cl_int code =
      clEnqueueReadBuffer(queue, buffer, isBlocking, offset, size, place, waitCount, waits, event);
  if (isBlocking)
    noticeWait();
  return code;
}

} // namespace

void hookCheckedLaunches(cl_icd_dispatch &calls) {
  beneathLaunches = calls;
  calls.clSVMAlloc = guarded<allocateSvm>;
  calls.clSVMFree = guarded<freeSvm>;
  calls.clEnqueueSVMFree = guarded<enqueueFreeSvm>;
  calls.clSetKernelArg = guarded<setArgument>;
  calls.clSetKernelArgSVMPointer = guarded<setSvmArgument>;
  calls.clCloneKernel = guarded<cloneWithExtents>;
  calls.clGetKernelInfo = guarded<getCheckedKernelInfo>;
  calls.clGetKernelArgInfo = guarded<getCheckedArgumentInfo>;
  calls.clEnqueueNDRangeKernel = guarded<checkLaunch>;
  calls.clEnqueueTask = guarded<launchAsRange<checkLaunch>>;
  calls.clEnqueueReadBuffer = guarded<readAndLook>;
}

} // namespace clc::layer
