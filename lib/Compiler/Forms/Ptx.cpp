// PTX, which NVIDIA's OpenCL driver takes in place of SPIR-V.

#include "Backend/PTX/Targets/Targets.h"
#include "Compiler/Devices/DeviceChoice.h"
#include "Compiler/Forms/Rows.h"

#include <fmt/core.h>

#include <algorithm>

namespace clc {
namespace {

bool takesPtx(const Device &device) {
  return !device.target.spirvCeiling && device.target.addressBits == 64 &&
         vendorOf(device) == "nvidia";
}

void fitJobToPtx(Job &job, const Device *device) {
  job.allowsAssembly = true;
  if (device)
    for (const std::string &macro : macrosOfNvidia())
      job.options.macros.insert(job.options.macros.begin(), "-D" + macro);
}

Result<std::vector<unsigned>> chooseGenerations(const TargetOptions &options,
                                                const Device *device) {
  std::uint64_t own = device ? factsOf(*device).limits[Generation] : CLC_UNKNOWN_LIMIT;
  std::vector<unsigned> generations = options.generations;
  if (generations.empty())
    generations = {own == CLC_UNKNOWN_LIMIT ? ptx::oldestGeneration : ptx::knownGeneration(own)};
  else if (device && generations.front() > own)
    return inputError({}, fmt::format("{} does not suit device '{}', which is of sm_{}",
                                      ptx::optionForGeneration(generations.front()),
                                      printable(device->target.deviceName), own));
  std::ranges::replace(generations, ptx::oldestGeneration, 0U);
  return generations;
}

std::string macroFor(unsigned generation) {
  return fmt::format("-D__CLC_PTX_TARGET__={}", ptx::knownGeneration(generation));
}

} // namespace

std::vector<std::string> macrosOfNvidia() {
  return {"__NV_CL_C_VERSION=120", "__NVPTX__=1", "__PTX__=1"};
}

Form ptxRow() {
  BackEnd backEnd = {.option = {"--emit-ptx", "", "Write PTX, for NVIDIA's driver"},
                     .extension = ".ptx",
                     .stockDevice = "nvidia",
                     .generations =
                         Generations{ptx::generationOption, ptx::parseGenerations,
                                     chooseGenerations, macroFor, ptx::optionForGeneration}};
  backEnd.moreFeatures = {"+cl_khr_fp16",
                          "+__opencl_c_generic_address_space",
                          "+__opencl_c_program_scope_global_variables",
                          "+__opencl_c_read_write_images",
                          "+__opencl_c_atomic_order_acq_rel",
                          "+__opencl_c_atomic_order_seq_cst",
                          "+__opencl_c_atomic_scope_device",
                          "+__opencl_c_atomic_scope_all_devices",
                          "+cl_ext_float_atomics",
                          "+cl_khr_work_group_uniform_arithmetic",
                          "+cl_khr_subgroups",
                          "+cl_khr_subgroup_extended_types",
                          "+cl_khr_subgroup_non_uniform_vote",
                          "+cl_khr_subgroup_ballot",
                          "+cl_khr_subgroup_non_uniform_arithmetic",
                          "+cl_khr_subgroup_shuffle",
                          "+cl_khr_subgroup_shuffle_relative",
                          "+cl_khr_subgroup_clustered_reduce",
                          "+cl_khr_subgroup_rotate",
                          "+cl_khr_integer_dot_product",
                          "+cl_khr_extended_bit_ops",
                          "+cl_khr_kernel_clock",
                          "+cl_khr_spirv_no_integer_wrap_decoration"};
  return {.id = PtxForm,
          .name = {"ptx", "PTX"},
          .suits = takesPtx,
          .fitJob = fitJobToPtx,
          .waivedLimits = {ConstantBufferSize, WritableImages, PipeArguments, SubGroupSizes,
                           FenceCapabilities},
          .backEnd = std::move(backEnd)};
}

} // namespace clc
