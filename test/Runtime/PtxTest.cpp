// What NVIDIA's driver is given of a build that is PTX.

#include "FakeOpenCL.h"

#include "Container/Container.h"
#include "clc-tools/reader.hpp"

#include <CL/cl_ext.h>
#include <gtest/gtest.h>

namespace {

using namespace clc::test;

std::string ptx(const std::string &target, const std::string &taps) {
  std::string use = " /* constant 3 */ 0x00000000000000" + taps;
  return target + use + " /* constant 33 */ 0x0000000000000001" + use;
}

constexpr const char *maxwell = ".version 6.3\n.target sm_50";

class Ptx : public testing::Test {
protected:
  void SetUp() override { ASSERT_EQ(clc_program_create(pack.get(), 0, &program), CLC_OK); }

  void TearDown() override {
    clc_program_release(program);
    EXPECT_EQ(driver.livePrograms, 0);
  }

  clc_status buildOn(const char *vendor, cl_uint generation) {
    Properties properties = device("OpenCL 3.0 CUDA", "");
    properties[CL_DEVICE_VENDOR] = vendor;
    properties[CL_DEVICE_PLATFORM] = bytesOf(reinterpret_cast<std::uintptr_t>(&driver));
    properties[CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV] = bytesOf(generation);
    driver.calls.clear();
    return clc_program_build(program, reinterpret_cast<cl_context>(&driver), idOf(properties), "");
  }

  static clc::ModuleContents contents() {
    clc::ModuleContents module = {"MODULE", "", {{"a.cl", "", "SOURCE"}}};
    module.builds.push_back(
        {"GPU", "nvidia", {}, PtxForm, {"MODULE", "", {{"ptx", "", ptx(maxwell, "0c")}}}});
    return module;
  }

  std::string bytes = *clc::writeContainer(
      "file", {{.modules = {{"module"}}, .specConstants = {{.id = 3, .name = "taps", .size = 1}}},
               {contents()}});
  clc::Pack pack = clc::Pack::openMemory(bytes.data(), bytes.size());
  clc_program *program = nullptr;
  FakeDriver driver;
};

TEST_F(Ptx, GetsTheHostsConstants) {
  std::uint8_t taps = 0xfe;
  ASSERT_EQ(clc_program_set_constant(program, "taps", 1, &taps), CLC_OK);
  EXPECT_EQ(buildOn("NVIDIA Corporation", 9), CLC_OK);
  EXPECT_EQ(clc_program_origin(program), CLC_ORIGIN_PTX);
  EXPECT_EQ(driver.calls.at(0), "clCreateProgramWithBinary " + ptx(maxwell, "fe"));
}

TEST_F(Ptx, IsOnlyForNvidia) {
  EXPECT_EQ(buildOn("Advanced Micro Devices, Inc.", 9), CLC_OK);
  EXPECT_EQ(clc_program_origin(program), CLC_ORIGIN_SOURCE);
}

TEST_F(Ptx, ThatIsRefusedIsTriedForTheDevicesGenerationAndThenLeftForSource) {
  driver.refusedBinary = ptx(maxwell, "0c");
  EXPECT_EQ(buildOn("NVIDIA Corporation", 8), CLC_OK);
  EXPECT_EQ(clc_program_origin(program), CLC_ORIGIN_PTX);
  EXPECT_EQ(driver.calls.at(1),
            "clCreateProgramWithBinary " + ptx(".version 7.0\n.target sm_80", "0c"));

  EXPECT_EQ(buildOn("NVIDIA Corporation", 5), CLC_OK);
  EXPECT_EQ(clc_program_origin(program), CLC_ORIGIN_SOURCE);
}

} // namespace
