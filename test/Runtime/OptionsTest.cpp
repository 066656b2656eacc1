// Which of the stored options each kind of driver gets.

#include "runtime/opencl/Options.h"

#include <gtest/gtest.h>

#include <cstdlib>

namespace {

std::string optionsFor(const DeviceFacts &device, const char *conditional,
                       const char *unit = nullptr, const char *given = "") {
  Candidate build = {.form = unit ? SourceForm : SpirvForm,
                     .buildOptions = "-cl-mad-enable",
                     .conditionalOptions = conditional};
  char *options = clc_stored_options(&build, unit, &device, given);
  std::string copy = options;
  std::free(options);
  return copy;
}

const DeviceFacts old = {.vendor = "ARM", .version = "OpenCL 1.2"};
const DeviceFacts amd = {.vendor = "Advanced Micro Devices, Inc.", .version = "OpenCL 2.0 "};
const DeviceFacts intel = {
    .vendor = "Intel(R) Corporation", .version = "OpenCL 3.0", .languages = "1.2 2.0 3.0"};
const DeviceFacts nvidia = {
    .vendor = "NVIDIA Corporation", .version = "OpenCL 3.0 CUDA", .languages = "1.2 3.0"};
const DeviceFacts poclOnNvidia = {.platform = "Portable Computing Language",
                                  .vendor = "NVIDIA Corporation",
                                  .version = "OpenCL 3.0",
                                  .languages = "1.2 3.0"};

TEST(Options, UniformGroupsGoToDriversThatKnowThem) {
  const char *uniform = "-cl-uniform-work-group-size";
  EXPECT_EQ(optionsFor(amd, uniform), "-cl-mad-enable -cl-uniform-work-group-size");
  EXPECT_EQ(optionsFor(old, uniform), "-cl-mad-enable");
  EXPECT_EQ(optionsFor(nvidia, uniform), "-cl-mad-enable");
  EXPECT_EQ(optionsFor(nvidia, "", "-cl-uniform-work-group-size -w"), "-w");
  EXPECT_EQ(optionsFor(amd, uniform, "-cl-std=CL2.0"), "-cl-std=CL2.0");
}

TEST(Options, TheLanguageIsOneThatTheDeviceHas) {
  EXPECT_EQ(optionsFor(intel, "-cl-std=CL2.0"), "-cl-mad-enable -cl-std=CL2.0");
  EXPECT_EQ(optionsFor(intel, "-cl-std=CL3.0"), "-cl-mad-enable -cl-std=CL3.0");
  EXPECT_EQ(optionsFor(poclOnNvidia, "-cl-std=CL2.0"), "-cl-mad-enable -cl-std=CL3.0");
  EXPECT_EQ(optionsFor(amd, "-cl-std=CL3.0"), "-cl-mad-enable -cl-std=CL2.0");
  EXPECT_EQ(optionsFor(old, "-cl-std=CL2.0"), "-cl-mad-enable");
  EXPECT_EQ(optionsFor(intel, "-cl-std=CL2.0", nullptr, "-cl-std=CL3.0"), "-cl-mad-enable");
}

TEST(Options, OfAVendorGoOnlyToItsDriver) {
  const char *all = "-cl-nv-verbose -cl-arm-x -cl-intel-y -qcom-z";
  EXPECT_EQ(optionsFor(old, all), "-cl-mad-enable -cl-arm-x");
  EXPECT_EQ(optionsFor(intel, all), "-cl-mad-enable -cl-intel-y");
  EXPECT_EQ(optionsFor(nvidia, all, "-w"), "-w -cl-nv-verbose");
  EXPECT_EQ(optionsFor(poclOnNvidia, all), "-cl-mad-enable");
}

TEST(Options, OfAVendorCanBeTakenOut) {
  char options[] = "-cl-intel-a -w -cl-intel-b";
  EXPECT_TRUE(clc_drop_vendor_options(options));
  EXPECT_STREQ(options, "-w");
  EXPECT_FALSE(clc_drop_vendor_options(options));
}

} // namespace
