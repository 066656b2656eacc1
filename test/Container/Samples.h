// Containers for tests.

#ifndef CLC_TEST_CONTAINER_SAMPLES_H
#define CLC_TEST_CONTAINER_SAMPLES_H

#include "Container/Container.h"
#include "Container/Records.h"

namespace clc::test {

/// What Inputs/records-1.clpack holds: every member, absent once and once with a value of its own.
/// It must never change.
inline Container sampleContainer() {
  FieldInfo inner = {"x", "real", "float[2]", 1, 2, 3};
  FieldInfo outer = {"", "Point", "struct", 0x400000005, 0x600000007, 0x800000009, {{inner, {}}}};
  ArgumentInfo points = {"points",
                         ArgumentKind::Buffer,
                         "Shape*",
                         "union",
                         AddressQualifier::Constant,
                         AccessQualifier::None,
                         TypeQualifiers{.isConst = true, .isVolatile = true},
                         0xa0000000b,
                         12,
                         13,
                         14,
                         {{outer, inner}}};
  ArgumentInfo image = {.name = "image",
                        .kind = ArgumentKind::Image,
                        .addressQualifier = AddressQualifier::Global,
                        .accessQualifier = AccessQualifier::WriteOnly,
                        .typeQualifiers = TypeQualifiers{.isRestrict = true},
                        .fields = std::vector<FieldInfo>()};
  ArgumentInfo out = {.name = "out", .kind = ArgumentKind::Buffer};
  KernelInfo full = {"scale",
                     0,
                     {points, image, {}, out},
                     {{15, 16, 17}},
                     {{18, 19, 20}},
                     21,
                     "float4",
                     "vec_type_hint(float4)",
                     0x1600000017,
                     {"cl_khr_fp16", "cl_khr_fp64"},
                     {{"weight"}},
                     {{"table", "taps"}}};
  return {
      {"v1",
       {{"f64", {1, 4}, 64, {"Addresses", "Kernel"}, {"SPV_KHR_x"}, {"weight"}, {"needed"}},
        {"f32", {1, 0}, 32}},
       {full, {"add", 0}, {"scale", 1}},
       {{24, "taps", 0, "long", 8, 0x190000001a}, {3, {}, 0, {}, 2}, {4, "taps", 1, "bool", 1}}},
      {{"first module", "-cl-mad-enable", {{"a.cl", "-w", "first source"}, {"b.cl", "", ""}}},
       {"second module"}}};
}

/// What Inputs/records-1.1.clpack holds. It must never change.
inline Container bakedSampleContainer() {
  Container container = sampleContainer();
  container.contents[0].binaries = {
      {{"platform", "platform 1", "vendor", "device", "device 2", "driver 3", "NAME=4\n", 64},
       "-Werror",
       {{3, 5}, {24, 0x600000007}},
       true,
       "-w",
       "first binary"},
      {.bytes = "second binary"}};
  container.contents[1].binaries = {{.bytes = "third binary"}};
  return container;
}

/// What Inputs/records-1.2.clpack holds. It must never change.
inline Container sampleContainerWithBuilds() {
  Container container = bakedSampleContainer();
  DeviceBuild full = {
      "device",
      "vendor",
      SpirvVersion{1, 3},
      SpirvForm,
      {.spirv = "own module", .buildOptions = "-g", .conditionalOptions = "-cl-nv-x"},
      {{1, 2}, 32, {"cl_khr_fp16"}, {0x100000002, 0, 3}},
      {{"scale", {{4, 5, 6}}, {{7, 8, 9}}, 10}, {"add"}},
      true};
  DeviceBuild source = {.device = "other device",
                        .form = SourceForm,
                        .code = {"first module", "", {{"c.cl", "-w", "own source"}}},
                        .hasOwnDefaults = true};
  ModuleContents &first = container.contents[0], &second = container.contents[1];
  first.conditionalOptions = "-cl-std=CL2.0";
  first.otherFeatures = {"cl_khr_subgroups"};
  first.builds = {full, source, {}};
  first.binaries[0].build = 2;
  second.spirv.clear();
  second.lacksGeneric = true;
  second.builds = {full};
  return container;
}

/// What Inputs/records-1.3.clpack holds. It must never change.
inline Container sampleContainerForVulkan() {
  Container container = sampleContainerWithBuilds();
  DeviceBuild vulkan = {.device = "phone",
                        .vendor = "vulkan",
                        .form = VulkanForm,
                        .code = {"first module", "", {{"vulkan", "", {"a\0shader", 8}}}},
                        .needs = {{1, 2}, 64, {"bufferDeviceAddress"}},
                        .description = "apiVersion=1.3\nshaderInt8=false\n"};
  container.contents[0].builds.push_back(vulkan);
  container.contents[1].builds = {vulkan};
  return container;
}

} // namespace clc::test

#endif
