// clc-run --check can add checks only to source and SPIR-V. So it refuses binaries, upon which an
// application with a cache of its own, or clc::runtime, turns to one of those.
//
// An application that asks for a binary may keep it for runs without checks, so it gets the
// driver's own. Our cache remembers the checked code for that binary, in case it comes back.

#include "layer/Cache.h"
#include "layer/Hooks.h"
#include "layer/Programs.h"
#include "layer/Watch.h"
#include "runtime/base/Hash.h"

namespace clc::layer {
namespace {

/// The layer's other hooks, on which these build.
cl_icd_dispatch beneathPrograms;

std::string nameOfBinary(const unsigned char *bytes, std::size_t size) {
  // Checked code of another layout must not be taken.
  constexpr std::size_t layout[] = {sizeof(bounds::Header), sizeof(bounds::Extent)};
  ::Digest digest = clc_digest(clc_digest({}, layout, sizeof layout), bytes, size);
  return std::string("checked-") + clc_spell_digest(digest).digits;
}

/// Null if the driver fails to build it.
cl_program buildUnchecked(const Outcome &outcome, cl_context context) {
  std::call_once(outcome.isRepeated, [&] {
    if (outcome.order.step != Step::Link) {
      if (Result<OwnedProgram> program = repeat(outcome.order, context, outcome.devices, {}))
        outcome.repeated = std::move(*program);
      return;
    }
    std::vector<cl_program> inputs;
    inputs.reserve(outcome.inputs.size());
    for (const auto &input : outcome.inputs)
      inputs.push_back(buildUnchecked(*input, context));
    if (std::ranges::count(inputs, nullptr) == 0)
      outcome.repeated.reset(clLinkProgram(context, outcome.devices.size(), outcome.devices.data(),
                                           outcome.order.options.c_str(), inputs.size(),
                                           inputs.data(), nullptr, nullptr, nullptr));
  });
  return outcome.repeated.get();
}

void rememberBinaries(const Outcome &outcome, cl_program unchecked,
                      unsigned char *const *binaries) {
  Devices devices;
  std::vector<std::size_t> sizes;
  ask(devices,
      [&](auto... rest) { return clGetProgramInfo(unchecked, CL_PROGRAM_DEVICES, rest...); });
  ask(sizes,
      [&](auto... rest) { return clGetProgramInfo(unchecked, CL_PROGRAM_BINARY_SIZES, rest...); });
  for (std::size_t i = 0; i < std::min(devices.size(), sizes.size()); ++i)
    if (binaries[i] && sizes[i] > 0)
      std::ignore = storeInCache(nameOfBinary(binaries[i], sizes[i]), devices[i],
                                 {.binary = outcome.containers[outcome.indexOf(devices[i])]});
}

cl_int CL_API_CALL getCheckedProgramInfo(cl_program handle, cl_program_info query, size_t capacity,
                                         void *value, size_t *size) {
  std::shared_ptr<Program> program = findProgram(handle);
  std::shared_ptr<const Outcome> outcome = program ? program->outcome() : nullptr;
  if ((query != CL_PROGRAM_BINARY_SIZES && query != CL_PROGRAM_BINARIES) || !outcome ||
      outcome->containers.empty())
    return beneathPrograms.clGetProgramInfo(handle, query, capacity, value, size);
  cl_program unchecked =
      outcome->order.source.isContainer ? nullptr : buildUnchecked(*outcome, contextOf(handle));
  cl_int code = clGetProgramInfo(unchecked ? unchecked : handle, query, capacity, value, size);
  if (unchecked && code == CL_SUCCESS && query == CL_PROGRAM_BINARIES && value &&
      outcome->order.makesExecutable())
    rememberBinaries(*outcome, unchecked, static_cast<unsigned char *const *>(value));
  return code;
}

/// Empty unless all the binaries stand for the same checked code.
std::string recallChecked(cl_uint count, const cl_device_id *devices, const size_t *sizes,
                          const unsigned char **binaries) {
  std::string container;
  for (cl_uint i = 0; i < count; ++i) {
    if (!binaries[i])
      return "";
    Result<Entry> entry = loadFromCache(nameOfBinary(binaries[i], sizes[i]), devices[i]);
    if (!entry || (i > 0 && entry->binary != container))
      return "";
    container = std::move(entry->binary);
  }
  return container;
}

cl_program CL_API_CALL createFromKnownBinary(cl_context context, cl_uint count,
                                             const cl_device_id *devices, const size_t *sizes,
                                             const unsigned char **binaries, cl_int *codes,
                                             cl_int *code) {
  OwnedProgram handle(
      clCreateProgramWithBinary(context, count, devices, sizes, binaries, codes, code));
  if (!handle)
    return nullptr;
  if (std::string container = recallChecked(count, devices, sizes, binaries); !container.empty()) {
    track(handle.get(), {.text = std::move(container), .isContainer = true});
    return handle.release();
  }
  reportProblem(note({}, "a binary was refused, as only source and SPIR-V can be checked; if the "
                         "application did not turn to those, empty its cache of kernels"));
  if (codes)
    std::fill_n(codes, count, CL_INVALID_BINARY);
  if (code)
    *code = CL_INVALID_BINARY;
  return nullptr;
}

} // namespace

void hookCheckedPrograms(cl_icd_dispatch &calls) {
  beneathPrograms = calls;
  calls.clCreateProgramWithBinary = guarded<createFromKnownBinary>;
  calls.clGetProgramInfo = guarded<getCheckedProgramInfo>;
}

} // namespace clc::layer
