// The calls that a build makes on devices before OpenCL 3.0.

#include "FakeOpenCL.h"

#include "Container/Container.h"
#include "clc-tools/reader.hpp"

#include <gtest/gtest.h>

namespace {

using namespace clc::test;
using Calls = std::vector<std::string>;

class Build : public testing::Test {
protected:
  void SetUp() override { ASSERT_EQ(clc_program_create(pack.get(), 0, &program), CLC_OK); }

  void TearDown() override {
    clc_program_release(program);
    EXPECT_EQ(driver.livePrograms, 0);
  }

  clc_status buildOn(const char *version) {
    Properties properties = device(version, "SPIR-V_1.0", "cl_khr_il_program");
    properties[CL_DEVICE_PLATFORM] = bytesOf(reinterpret_cast<std::uintptr_t>(&driver));
    driver.calls.clear();
    return clc_program_build(program, reinterpret_cast<cl_context>(&driver), idOf(properties),
                             "-w");
  }

  std::string bytes = *clc::writeContainer(
      "file", {{.modules = {{"module"}}, .specConstants = {{.id = 3, .name = "taps", .size = 1}}},
               {{"MODULE", "-cl-mad-enable", {{"a.cl", "-cl-std=CL1.2", "SOURCE"}}}}});
  clc::Pack pack = clc::Pack::openMemory(bytes.data(), bytes.size());
  clc_program *program = nullptr;
  FakeDriver driver;
};

TEST_F(Build, BeforeOpenCL21GoesThroughTheExtension) {
  for (const char *version : {"OpenCL 1.2 old", "OpenCL 2.0 old"}) {
    EXPECT_EQ(buildOn(version), CLC_OK);
    EXPECT_EQ(clc_program_origin(program), CLC_ORIGIN_SPIRV);
    EXPECT_EQ(driver.calls,
              (Calls{"clCreateProgramWithILKHR MODULE", "clBuildProgram -cl-mad-enable -w"}));
  }
  EXPECT_EQ(buildOn("OpenCL 2.1"), CLC_OK);
  EXPECT_EQ(driver.calls.at(0), "clCreateProgramWithIL MODULE");
}

TEST_F(Build, WithoutTheExtensionsFunctionNeedsSource) {
  driver.hasIlExtension = false;
  EXPECT_EQ(buildOn("OpenCL 1.2"), CLC_OK);
  EXPECT_EQ(clc_program_origin(program), CLC_ORIGIN_SOURCE);

  clc_program_require_origin(program, CLC_ORIGIN_SPIRV);
  EXPECT_EQ(buildOn("OpenCL 1.2"), CLC_UNSUPPORTED_DEVICE);
  EXPECT_STREQ(clc_program_log(program),
               "cannot use the SPIR-V: the platform has no clCreateProgramWithILKHR\n");
}

TEST_F(Build, TurnsToTheSourceIfTheDriverRefusesTheModule) {
  driver.ilStatus = CL_INVALID_VALUE;
  EXPECT_EQ(buildOn("OpenCL 1.2"), CLC_OK);
  EXPECT_EQ(clc_program_origin(program), CLC_ORIGIN_SOURCE);
  EXPECT_STREQ(clc_program_log(program), "clCreateProgramWithILKHR failed with error -30\n");
}

TEST_F(Build, SetsConstantsOnlyAsDefaultsBeforeOpenCL22) {
  char taps = 'A';
  ASSERT_EQ(clc_program_set_constant(program, "taps", sizeof taps, &taps), CLC_OK);
  EXPECT_EQ(buildOn("OpenCL 2.1"), CLC_OK);
  EXPECT_EQ(driver.calls,
            (Calls{"clCreateProgramWithIL MODULE", "clBuildProgram -cl-mad-enable -w"}));
  EXPECT_EQ(buildOn("OpenCL 2.2"), CLC_OK);
  EXPECT_EQ(driver.calls,
            (Calls{"clCreateProgramWithIL MODULE", "clSetProgramSpecializationConstant 3 A",
                   "clBuildProgram -cl-mad-enable -w"}));
  clc_program_require_origin(program, CLC_ORIGIN_SOURCE);
  EXPECT_EQ(buildOn("OpenCL 2.1"), CLC_OK);
  EXPECT_EQ(driver.calls,
            (Calls{"clCreateProgramWithSource #define __CLC_CONSTANTS(X) X(3u, 0x41)\nSOURCE",
                   "clBuildProgram -cl-std=CL1.2 -w"}));
}

} // namespace
