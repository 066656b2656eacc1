#include "Target/Features.h"

#include <algorithm>

namespace clc {

using enum spv::Capability;

std::span<const Feature> allFeatures() {
  constexpr std::string_view floatAtomics = "cl_ext_float_atomics";
  constexpr bool optIn = true;
  static const std::vector<Feature> table = {
      // Types
      {"cl_khr_fp16", "half arithmetic", {Float16}},
      {.name = "cl_khr_fp64",
       .summary = "double",
       .capabilities = {Float64},
       .twin = "__opencl_c_fp64"},
      {.name = "__opencl_c_fp64", .summary = "double", .twin = "cl_khr_fp64"},
      {"__opencl_c_int64", "64-bit integers", {Int64}},
      {"cl_khr_byte_addressable_store", "stores of less than 32 bits"},

      // Images
      {"__opencl_c_images", "images and samplers", {ImageBasic, LiteralSampler}},
      {"__opencl_c_read_write_images",
       "read_write images",
       {ImageReadWrite},
       {"__opencl_c_images"}},
      {"cl_khr_3d_image_writes",
       "writes to 3D images",
       {},
       {"__opencl_c_images"},
       "__opencl_c_3d_image_writes"},
      {"__opencl_c_3d_image_writes",
       "writes to 3D images",
       {},
       {"__opencl_c_images"},
       "cl_khr_3d_image_writes"},
      {"cl_khr_depth_images", "depth images", {}, {"__opencl_c_images"}},
      {"cl_khr_gl_msaa_sharing", "multisampled images", {}, {"__opencl_c_images"}},
      {"cl_khr_mipmap_image", "reads from mipmaps", {ImageMipmap}, {"__opencl_c_images"}},
      {"cl_khr_srgb_image_writes", "writes to sRGB images", {}, {"__opencl_c_images"}},

      // The execution and memory model of OpenCL 2.0
      {"__opencl_c_generic_address_space", "generic pointers", {GenericPointer}},
      {"__opencl_c_program_scope_global_variables", "global variables at program scope"},
      {"__opencl_c_pipes", "pipes", {Pipes}, {"__opencl_c_generic_address_space"}},
      {"__opencl_c_device_enqueue",
       "blocks and enqueue_kernel",
       {DeviceEnqueue},
       {"__opencl_c_generic_address_space", "__opencl_c_program_scope_global_variables"}},
      {"__opencl_c_work_group_collective_functions", "work_group_reduce_add and its kin"},
      {"cl_khr_work_group_uniform_arithmetic",
       "work-group products, and bitwise and logical reductions",
       {GroupUniformArithmeticKHR},
       {"__opencl_c_work_group_collective_functions"}},
      {.name = "cl_intel_split_work_group_barrier",
       .summary = "a barrier in two halves",
       .capabilities = {SplitBarrierINTEL},
       .spirvExtensions = {"SPV_INTEL_split_barrier"},
       .optIn = true},

      // Clocks
      {"cl_khr_kernel_clock", "clock_read_device and its kin", {ShaderClockKHR}},
      {"__opencl_c_kernel_clock_scope_device", "a device's clock", {}, {"cl_khr_kernel_clock"}},
      {"__opencl_c_kernel_clock_scope_work_group",
       "a work-group's clock",
       {},
       {"cl_khr_kernel_clock"}},
      {"__opencl_c_kernel_clock_scope_sub_group",
       "a sub-group's clock",
       {},
       {"cl_khr_kernel_clock"}},

      // Atomics
      {"cl_khr_global_int32_base_atomics", "32-bit atomics on global memory"},
      {"cl_khr_global_int32_extended_atomics", "32-bit min, max and bit atomics on global memory"},
      {"cl_khr_local_int32_base_atomics", "32-bit atomics on local memory"},
      {"cl_khr_local_int32_extended_atomics", "32-bit min, max and bit atomics on local memory"},
      {"cl_khr_int64_base_atomics", "64-bit atomics", {Int64Atomics}, {"__opencl_c_int64"}},
      {"cl_khr_int64_extended_atomics",
       "64-bit min, max and bit atomics",
       {},
       {"__opencl_c_int64"}},
      {"__opencl_c_atomic_order_acq_rel", "the acquire and release memory orders"},
      {"__opencl_c_atomic_order_seq_cst", "the sequentially consistent memory order"},
      {"__opencl_c_atomic_scope_device", "the memory scope of a device"},
      {"__opencl_c_atomic_scope_all_devices", "the memory scope of all devices"},
      {.name = "cl_ext_float_atomics",
       .summary = "atomic add, min and max of floats",
       .capabilities = {AtomicFloat16AddEXT, AtomicFloat32AddEXT, AtomicFloat64AddEXT,
                        AtomicFloat16MinMaxEXT, AtomicFloat32MinMaxEXT, AtomicFloat64MinMaxEXT},
       .spirvExtensions = {"SPV_EXT_shader_atomic_float_add", "SPV_EXT_shader_atomic_float16_add",
                           "SPV_EXT_shader_atomic_float_min_max"},
       .optIn = true},
      {"__opencl_c_ext_fp16_global_atomic_load_store",
       "atomic loads and stores of a global half",
       {},
       {floatAtomics, "cl_khr_fp16"},
       {},
       {},
       optIn},
      {"__opencl_c_ext_fp16_global_atomic_add",
       "atomic add of a global half",
       {},
       {floatAtomics, "cl_khr_fp16"},
       {},
       {},
       optIn},
      {"__opencl_c_ext_fp16_global_atomic_min_max",
       "atomic min and max of a global half",
       {},
       {floatAtomics, "cl_khr_fp16"},
       {},
       {},
       optIn},
      {"__opencl_c_ext_fp16_local_atomic_load_store",
       "atomic loads and stores of a local half",
       {},
       {floatAtomics, "cl_khr_fp16"},
       {},
       {},
       optIn},
      {"__opencl_c_ext_fp16_local_atomic_add",
       "atomic add of a local half",
       {},
       {floatAtomics, "cl_khr_fp16"},
       {},
       {},
       optIn},
      {"__opencl_c_ext_fp16_local_atomic_min_max",
       "atomic min and max of a local half",
       {},
       {floatAtomics, "cl_khr_fp16"},
       {},
       {},
       optIn},
      {"__opencl_c_ext_fp32_global_atomic_add",
       "atomic add of a global float",
       {},
       {floatAtomics},
       {},
       {},
       optIn},
      {"__opencl_c_ext_fp32_global_atomic_min_max",
       "atomic min and max of a global float",
       {},
       {floatAtomics},
       {},
       {},
       optIn},
      {"__opencl_c_ext_fp32_local_atomic_add",
       "atomic add of a local float",
       {},
       {floatAtomics},
       {},
       {},
       optIn},
      {"__opencl_c_ext_fp32_local_atomic_min_max",
       "atomic min and max of a local float",
       {},
       {floatAtomics},
       {},
       {},
       optIn},
      {"__opencl_c_ext_fp64_global_atomic_add",
       "atomic add of a global double",
       {},
       {floatAtomics, "cl_khr_fp64"},
       {},
       {},
       optIn},
      {"__opencl_c_ext_fp64_global_atomic_min_max",
       "atomic min and max of a global double",
       {},
       {floatAtomics, "cl_khr_fp64"},
       {},
       {},
       optIn},
      {"__opencl_c_ext_fp64_local_atomic_add",
       "atomic add of a local double",
       {},
       {floatAtomics, "cl_khr_fp64"},
       {},
       {},
       optIn},
      {"__opencl_c_ext_fp64_local_atomic_min_max",
       "atomic min and max of a local double",
       {},
       {floatAtomics, "cl_khr_fp64"},
       {},
       {},
       optIn},

      // Sub-groups
      {"__opencl_c_subgroups", "sub-groups"},
      {"cl_khr_subgroups", "sub-groups that progress independently", {}, {"__opencl_c_subgroups"}},
      {"cl_khr_subgroup_extended_types",
       "sub-group functions on small types",
       {},
       {"__opencl_c_subgroups"}},
      {"cl_khr_subgroup_non_uniform_vote",
       "sub-group votes",
       {GroupNonUniformVote},
       {"__opencl_c_subgroups"}},
      {"cl_khr_subgroup_ballot",
       "sub-group ballots",
       {GroupNonUniformBallot},
       {"__opencl_c_subgroups"}},
      {"cl_khr_subgroup_non_uniform_arithmetic",
       "reductions over part of a sub-group",
       {GroupNonUniformArithmetic},
       {"__opencl_c_subgroups"}},
      {"cl_khr_subgroup_shuffle",
       "sub-group shuffles",
       {GroupNonUniformShuffle},
       {"__opencl_c_subgroups"}},
      {"cl_khr_subgroup_shuffle_relative",
       "sub-group shuffles up and down",
       {GroupNonUniformShuffleRelative},
       {"__opencl_c_subgroups"}},
      {"cl_khr_subgroup_clustered_reduce",
       "reductions over clusters",
       {GroupNonUniformClustered},
       {"__opencl_c_subgroups"}},
      {.name = "cl_khr_subgroup_rotate",
       .summary = "sub-group rotations",
       .capabilities = {GroupNonUniformRotateKHR},
       .needs = {"__opencl_c_subgroups"},
       .spirvExtensions = {"SPV_KHR_subgroup_rotate"}},
      {.name = "cl_intel_subgroups",
       .summary = "Intel's sub-group shuffles and block transfers",
       .capabilities = {SubgroupShuffleINTEL, SubgroupBufferBlockIOINTEL,
                        SubgroupImageBlockIOINTEL},
       .needs = {"__opencl_c_subgroups"},
       .spirvExtensions = {"SPV_INTEL_subgroups"},
       .optIn = true},
      {.name = "cl_intel_subgroups_char",
       .summary = "the same for 8-bit integers",
       .needs = {"cl_intel_subgroups"},
       .optIn = true},
      {.name = "cl_intel_subgroups_short",
       .summary = "the same for 16-bit integers",
       .needs = {"cl_intel_subgroups"},
       .optIn = true},
      {.name = "cl_intel_subgroups_long",
       .summary = "the same for 64-bit integers",
       .needs = {"cl_intel_subgroups"},
       .optIn = true},
      {.name = "cl_intel_subgroup_local_block_io",
       .summary = "block transfers of local memory",
       .needs = {"cl_intel_subgroups"},
       .optIn = true},
      {.name = "cl_intel_media_block_io",
       .summary = "block transfers of an image's rectangles",
       .capabilities = {SubgroupImageMediaBlockIOINTEL},
       .needs = {"cl_intel_subgroups", "__opencl_c_images"},
       .spirvExtensions = {"SPV_INTEL_media_block_io"},
       .optIn = true},
      {.name = "cl_intel_required_subgroup_size",
       .summary = "the attribute intel_reqd_sub_group_size",
       .optIn = true},

      // Integer functions
      {.name = "cl_khr_integer_dot_product",
       .summary = "dot products of integers",
       .capabilities = {DotProduct},
       .spirvExtensions = {"SPV_KHR_integer_dot_product"}},
      {"__opencl_c_integer_dot_product_input_4x8bit",
       "dot products of char4",
       {DotProductInput4x8Bit},
       {"cl_khr_integer_dot_product"}},
      {"__opencl_c_integer_dot_product_input_4x8bit_packed",
       "dot products of packed bytes",
       {DotProductInput4x8BitPacked},
       {"cl_khr_integer_dot_product"}},
      {.name = "cl_khr_extended_bit_ops",
       .summary = "bitfield_insert, bitfield_extract and bit_reverse",
       .capabilities = {BitInstructions},
       .spirvExtensions = {"SPV_KHR_bit_instructions"}},

      // Functions that are written in OpenCL C, so that a kernel which calls them requires nothing
      {.name = "cl_amd_media_ops", .summary = "amd_bitalign, amd_sad and their kin", .optIn = true},
      {.name = "cl_amd_media_ops2", .summary = "amd_bfe, amd_median3 and their kin", .optIn = true},
      {.name = "cl_arm_integer_dot_product_int8", .summary = "arm_dot", .optIn = true},
      {.name = "cl_arm_integer_dot_product_accumulate_int8",
       .summary = "arm_dot_acc of char4",
       .optIn = true},
      {.name = "cl_arm_integer_dot_product_accumulate_int16",
       .summary = "arm_dot_acc of short2",
       .optIn = true},
      {.name = "cl_arm_integer_dot_product_accumulate_saturate_int8",
       .summary = "arm_dot_acc_sat",
       .optIn = true},
      {.name = "cl_intel_bfloat16_conversions",
       .summary = "conversions between float and bfloat16",
       .optIn = true},

      // What a device's SPIR-V reader takes
      {.name = "cl_khr_spirv_extended_debug_info",
       .summary = "with -g, types and variables as well as lines",
       .optIn = true},
      {"cl_khr_spirv_no_integer_wrap_decoration", "overflow hints before SPIR-V 1.4"},
  };
  return table;
}

const Feature *findFeature(std::string_view name) {
  auto table = allFeatures();
  auto found = std::ranges::find(table, name, &Feature::name);
  return found == table.end() ? nullptr : &*found;
}

FeatureSet defaultFeatures() {
  FeatureSet features;
  for (const Feature &feature : allFeatures())
    if (!feature.optIn)
      features.emplace(feature.name);
  return features;
}

void enableFeature(FeatureSet &features, std::string_view name) {
  const Feature *feature = findFeature(name);
  if (!features.emplace(name).second || !feature)
    return;
  for (std::string_view needed : feature->needs)
    enableFeature(features, needed);
  if (!feature->twin.empty())
    enableFeature(features, feature->twin);
}

void enableParts(FeatureSet &features, std::string_view extension) {
  auto isPart = [&](const Feature &feature) {
    return extension.starts_with("cl_") && feature.name.starts_with("__opencl_c_") &&
           !feature.needs.empty() && feature.needs.front() == extension;
  };
  auto isOn = [&](std::string_view name) { return features.contains(name); };
  if (std::ranges::any_of(allFeatures(),
                          [&](const Feature &f) { return isPart(f) && isOn(f.name); }))
    return;
  for (const Feature &feature : allFeatures())
    if (isPart(feature) && std::ranges::all_of(feature.needs, isOn))
      features.emplace(feature.name);
}

bool hasUndeclaredFunctions(std::string_view extension) {
  constexpr std::string_view prefixes[] = {"__opencl_c_intel_bfloat_",
                                           "cl_amd_popcnt",
                                           "cl_arm_core_id",
                                           "cl_arm_get_core_id",
                                           "cl_ext_atomic_counters_",
                                           "cl_img_bitwise_ops",
                                           "cl_img_dot_interleaved",
                                           "cl_img_matrix_multiply",
                                           "cl_img_swap_ops",
                                           "cl_intel_bfloat16",
                                           "cl_intel_device_side_avc_motion_estimation",
                                           "cl_intel_dot_accumulate",
                                           "cl_intel_global_float_atomics",
                                           "cl_intel_rt_production",
                                           "cl_intel_sigmoid",
                                           "cl_intel_subgroup_",
                                           "cl_khr_async_work_group_copy_fence",
                                           "cl_khr_extended_async_copies",
                                           "cl_khr_mipmap_image_writes",
                                           "cl_khr_subgroup_named_barrier",
                                           "cl_qcom_accelerated_image_ops",
                                           "cl_qcom_bitreverse",
                                           "cl_qcom_dot_product8",
                                           "cl_qcom_reqd_sub_group_size",
                                           "cl_qcom_subgroup_",
                                           "cl_qcom_vector_image_ops"};
  return !findFeature(extension) && std::ranges::any_of(prefixes, [&](std::string_view prefix) {
    return extension.starts_with(prefix);
  });
}

void disableFeature(FeatureSet &features, std::string_view name) {
  if (features.erase(std::string(name)) == 0)
    return;
  for (const Feature &other : allFeatures())
    if (other.twin == name || std::ranges::count(other.needs, name) > 0)
      disableFeature(features, other.name);
}

const Feature *featureFor(spv::Capability capability) {
  for (const Feature &feature : allFeatures())
    if (std::ranges::count(feature.capabilities, capability) > 0)
      return &feature;
  return nullptr;
}

} // namespace clc
