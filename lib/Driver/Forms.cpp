#include "Driver/Forms.h"

#include "Driver/DeviceChoice.h"

#include <fmt/core.h>

#include <algorithm>

namespace clc {
namespace {

std::string vendorOf(const Device &device) {
  DeviceFacts facts = factsOf(device);
  return clc_vendor_of(&facts).name;
}

/// AMD's compiler is Clang, and names a device as Clang names its processor: "gfx90a:xnack-".
std::vector<std::string> macrosOfAmd(std::string_view name) {
  std::vector<std::string> macros = {"__AMD__=1", "__AMDGCN__=1", "__AMDGPU__=1"};
  std::string_view processor = name.substr(0, name.find(':'));
  if (processor.starts_with("gfx") && isIdentifier(processor))
    macros.push_back(fmt::format("__{}__=1", processor));
  return macros;
}

/// What a driver's compiler predefines beyond the specification.
std::vector<std::string> driverMacrosOf(const Device &device) {
  std::string vendor = vendorOf(device);
  if (vendor == "amd")
    return macrosOfAmd(device.target.deviceName);
  if (vendor == "nvidia")
    return {"__NV_CL_C_VERSION=120", "__NVPTX__=1", "__PTX__=1"};
  return {};
}

} // namespace

Result<std::vector<DeviceBuild>> planForms(const Device &device, bool mayEmbedSource) {
  const Target &target = device.target;
  std::vector<DeviceBuild> builds;
  auto add = [&](BuildForm form) {
    builds.push_back({target.deviceName, vendorOf(device), target.spirvCeiling, form});
  };
  if (target.spirvCeiling)
    add(SpirvForm);
  else if (vendorOf(device) == "nvidia" && target.addressBits == 64)
    add(PtxForm);
  if (!target.spirvCeiling && mayEmbedSource)
    add(SourceForm);
  if (builds.empty())
    return inputError({}, fmt::format("device '{}' takes no SPIR-V, so its build would be the "
                                      "source; allow that with --embed-source",
                                      printable(target.deviceName)));
  return builds;
}

std::vector<std::string> featuresOfPtx() {
  return {"+cl_khr_fp16",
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
}

void fitLimitsToForm(Limits &needs, BuildForm form) {
  if (form == PtxForm)
    for (LimitKind kind :
         {ConstantBufferSize, WritableImages, PipeArguments, SubGroupSizes, FenceCapabilities})
      needs[kind] = 0;
}

Diagnostic warnOfLostForm(const DeviceBuild &build, const Diagnostics &errors) {
  const Diagnostic &first = *std::ranges::find(errors, Severity::Error, &Diagnostic::severity);
  Diagnostic told = warning(
      first.file, fmt::format("device '{}' gets {}: {}", printable(build.device),
                              build.form == PtxForm ? "source and no PTX" : "PTX and no source",
                              first.message));
  told.line = first.line;
  told.column = first.column;
  return told;
}

void fitJobToForm(Job &job, const Device &device, BuildForm form) {
  job.wantsFlatSource = form == SourceForm;
  job.isForPtx = form == PtxForm;
  if (job.isForPtx)
    for (const std::string &macro : driverMacrosOf(device))
      job.options.macros.insert(job.options.macros.begin(), "-D" + macro);
  if (form != SourceForm)
    return;
  job.driverMacros = driverMacrosOf(device);
  // The optimiser would take what stands in for the driver's code at its word.
  job.options.optLevel = OptLevel::O0;
  job.options.debugInfo = false;
  job.target.spirvVersion.reset();
}

} // namespace clc
