// The check of a module against kinds of device that no test machine has.

#include "FakeOpenCL.h"

#include "Container/Container.h"
#include "clc-tools/reader.hpp"

#include <gtest/gtest.h>

namespace {

using namespace clc::test;

struct Needs {
  std::vector<std::string> features;
  clc::SpirvVersion version;
  unsigned addressBits = 64;
  bool hasSource = false;
};

/// "SPIR-V", or the origin or status and the reason.
std::string verdict(Properties properties, const Needs &needs) {
  clc::Container container = {{.modules = {{"module", needs.version, needs.addressBits}},
                               .kernels = {{.name = "k", .requiredFeatures = needs.features}}},
                              {{}}};
  container.contents[0].sources.resize(needs.hasSource);
  std::string bytes = *clc::writeContainer("file", container);
  clc_origin origin;
  clc_error error;
  clc_status status = clc_check_device(clc::Pack::openMemory(bytes.data(), bytes.size()).get(), 0,
                                       idOf(properties), &origin, &error);
  EXPECT_EQ(status == CLC_OK, origin != CLC_ORIGIN_NONE);
  if (origin == CLC_ORIGIN_SPIRV)
    return "SPIR-V";
  return (status == CLC_OK ? "source" : clc_status_string(status)) + std::string(": ") +
         error.message;
}

TEST(Device, WithoutSpirvNeedsSource) {
  Properties old = device("OpenCL 1.2 old", "");
  old.erase(CL_DEVICE_IL_VERSION);
  for (const Properties &properties : {old, device("OpenCL 3.0 CUDA", "")}) {
    EXPECT_EQ(verdict(properties, {}), "unsupported device: the device takes no SPIR-V");
    EXPECT_EQ(verdict(properties, {.hasSource = true}), "source: the device takes no SPIR-V");
  }
}

TEST(Device, TakesVersionsUpToItsHighest) {
  Properties properties = device("OpenCL 3.0", "SPIR-V_1.2 SPIR-V_1.1");
  EXPECT_EQ(verdict(properties, {.version = {1, 0}}), "SPIR-V");
  EXPECT_EQ(verdict(properties, {.version = {1, 2}}), "SPIR-V");
  EXPECT_EQ(verdict(properties, {.version = {1, 3}}),
            "unsupported device: the module needs SPIR-V 1.3, but the device takes only up to 1.2");
}

TEST(Device, MustHaveTheAddressWidth) {
  EXPECT_EQ(verdict(device("OpenCL 3.0", "SPIR-V_1.0"), {.addressBits = 32, .hasSource = true}),
            "source: the module has 32-bit addresses, but the device has 64-bit ones");
}

TEST(Device, IsToldEveryFeatureThatItLacks) {
  Properties properties = device("OpenCL 3.0", "SPIR-V_1.0", " cl_khr_fp16_x  cl_khr_fp64");
  properties[CL_DEVICE_OPENCL_C_FEATURES] = bytesOf(cl_name_version{0, "__opencl_c_images"});
  properties[CL_DEVICE_IMAGE_SUPPORT] = bytesOf(cl_bool{CL_TRUE});
  EXPECT_EQ(verdict(properties, {{"cl_khr_fp64", "__opencl_c_images"}}), "SPIR-V");
  EXPECT_EQ(verdict(properties, {{"cl_khr_fp16", "cl_khr_fp64", "__opencl_c_pipes"}}),
            "unsupported device: the device lacks __opencl_c_pipes, cl_khr_fp16");
}

TEST(Device, BeforeOpenCL3HasTheFeaturesOfItsVersion) {
  Needs needs = {{"__opencl_c_images", "__opencl_c_int64", "__opencl_c_pipes"}};
  Properties older = device("OpenCL 1.2", "SPIR-V_1.0", "cl_khr_il_program");
  EXPECT_EQ(verdict(older, needs),
            "unsupported device: the device lacks __opencl_c_images, __opencl_c_pipes");

  Properties newer = device("OpenCL 2.1", "SPIR-V_1.0");
  newer[CL_DEVICE_IMAGE_SUPPORT] = bytesOf(cl_bool{CL_TRUE});
  EXPECT_EQ(verdict(newer, needs), "SPIR-V");
  newer[CL_DEVICE_PROFILE] = "EMBEDDED_PROFILE";
  EXPECT_EQ(verdict(newer, needs), "unsupported device: the device lacks __opencl_c_int64");
}

TEST(Device, OfOpenCL1HasAtomicsAcrossTheDevice) {
  Properties properties = device("OpenCL 1.2", "SPIR-V_1.0");
  EXPECT_EQ(verdict(properties, {{"__opencl_c_atomic_scope_device"}}), "SPIR-V");
  EXPECT_EQ(verdict(properties, {{"__opencl_c_atomic_scope_all_devices"}}),
            "unsupported device: the device lacks __opencl_c_atomic_scope_all_devices");
}

TEST(Device, ThatDoesNotAnswerIsAnError) {
  EXPECT_EQ(verdict({}, {.hasSource = true}),
            "an OpenCL call failed: the device does not give its OpenCL version");
}

} // namespace
