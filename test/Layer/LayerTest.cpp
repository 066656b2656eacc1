// Plays the loader's part for the layer's own file, above a fake driver. These tests also run under
// ThreadSanitizer.

#include "FakeDriver.h"
#include "Support/Subprocess.h"

#include <gtest/gtest.h>

#include <dlfcn.h>

#include <future>

namespace clc::test {
namespace {

constexpr cl_uint callCount = sizeof(cl_icd_dispatch) / sizeof(void *);

template <typename... Arguments>
cl_int callLayer(const char *name, Arguments... arguments) {
  static void *const library = dlopen(LAYER, RTLD_NOW);
  void *function = library ? dlsym(library, name) : nullptr;
  return function ? reinterpret_cast<cl_int (*)(Arguments...)>(function)(arguments...)
                  : CL_LINKER_NOT_AVAILABLE;
}

class Layer : public testing::Test {
protected:
  static void SetUpTestSuite() {
    static TemporaryFolder cache;
    setenv("CLC_BINARY_CACHE_DIR", cache.path().c_str(), /*overwrite=*/1);
  }
  void SetUp() override { ASSERT_EQ(start("clInitLayer", below), CL_SUCCESS); }
  void TearDown() override { EXPECT_EQ(driver.livePrograms, 0); }

  cl_int start(const char *entryPoint, const cl_icd_dispatch &next) {
    cl_uint count = 0;
    const cl_properties *none = nullptr;
    return entryPoint == std::string_view("clInitLayer")
               ? callLayer(entryPoint, callCount, &next, &count, &calls)
               : callLayer(entryPoint, callCount, &next, &count, &calls, none);
  }

  /// Each test has texts of its own, since all share the cache.
  cl_program create(const std::string &more = "") {
    std::string text = testing::UnitTest::GetInstance()->current_test_info()->name() + more;
    const char *start = text.c_str();
    return calls->clCreateProgramWithSource(driver.context(), 1, &start, nullptr, nullptr);
  }

  /// Builds and releases the program, and returns the name of its kernel.
  std::string use(cl_program program) {
    EXPECT_EQ(calls->clBuildProgram(program, 0, nullptr, "", nullptr, nullptr), CL_SUCCESS);
    cl_kernel kernel = calls->clCreateKernel(program, "", nullptr);
    calls->clReleaseProgram(program);
    char name[200] = "";
    calls->clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, nullptr);
    calls->clReleaseKernel(kernel);
    return name;
  }

  int compilesOfTwoStarts(auto start) {
    driver.compiles = 0;
    start();
    start();
    return driver.compiles;
  }

  FakeDriver driver;
  cl_icd_dispatch below = fakeCalls();
  const cl_icd_dispatch *calls = nullptr;
};

TEST_F(Layer, StartsThroughEachEntryPointAndAgainAfterItsEnd) {
  cl_uint version = 0;
  EXPECT_EQ(callLayer("clGetLayerInfo", 0x4240U, sizeof version, &version, nullptr), CL_SUCCESS);
  EXPECT_EQ(version, 100U);
  for (const char *entryPoint : {"clInitLayerWithProperties", "clInitLayer"}) {
    ASSERT_EQ(callLayer("clDeinitLayer"), CL_SUCCESS);
    ASSERT_EQ(start(entryPoint, below), CL_SUCCESS);
    EXPECT_EQ(compilesOfTwoStarts([&] { use(create(entryPoint)); }), 1) << entryPoint;
  }
}

TEST_F(Layer, RefusesToStandTwiceInOneChain) {
  cl_icd_dispatch copy = *calls;
  EXPECT_NE(start("clInitLayer", copy), CL_SUCCESS);
  EXPECT_EQ(compilesOfTwoStarts([&] { use(create()); }), 1);
}

TEST_F(Layer, ServesManyThreadsAtOnce) {
  std::vector<std::jthread> threads(4);
  for (std::jthread &thread : threads)
    thread = std::jthread([&] {
      for (int i = 0; i < 60; ++i)
        EXPECT_TRUE(use(create(std::to_string(i % 6))).ends_with(std::to_string(i % 6)));
    });
  threads.clear();
  EXPECT_LE(driver.compiles, 4 * 6);
}

TEST_F(Layer, LeavesACallbackToTheDriverAndStillStores) {
  driver.callsBackLater = true;
  std::promise<std::thread::id> caller;
  cl_program program = create();
  auto notify = [](cl_program, void *data) {
    static_cast<decltype(caller) *>(data)->set_value(std::this_thread::get_id());
  };
  EXPECT_EQ(calls->clBuildProgram(program, 0, nullptr, "", notify, &caller), CL_SUCCESS);
  EXPECT_NE(caller.get_future().get(), std::this_thread::get_id());
  driver.background.join();
  calls->clReleaseProgram(program);
  use(create());
  EXPECT_EQ(driver.compiles, 1);
}

TEST_F(Layer, LetsNoExceptionOut) {
  cl_program program = create();
  driver.hugeAnswer = CL_CONTEXT_DEVICES;
  EXPECT_EQ(calls->clBuildProgram(program, 0, nullptr, "", nullptr, nullptr),
            CL_OUT_OF_HOST_MEMORY);
  calls->clReleaseProgram(program);
  driver.hugeAnswer = CL_PROGRAM_BUILD_LOG;
  EXPECT_EQ(compilesOfTwoStarts([&] { use(create()); }), 2) << "it costs only the cache";
}

TEST_F(Layer, MakesNoDriverCompileMore) {
  for (const char *name : {"Portable Computing Language", "ARM Platform"}) {
    driver.platformName = name;
    driver.kernelsMade = 0;
    EXPECT_EQ(compilesOfTwoStarts([&] { use(create()); }), 2);
    EXPECT_EQ(driver.kernelsMade, 2);
    EXPECT_EQ(driver.binariesGiven, 0);
  }
}

TEST_F(Layer, ServesConstantsOnlyWhereBinariesKeepThem) {
  auto withConstant = [&] {
    cl_program program = calls->clCreateProgramWithIL(driver.context(), "module", 6, nullptr);
    calls->clSetProgramSpecializationConstant(program, 1, 1, "x");
    use(program);
  };
  driver.platformName = "rusticl";
  EXPECT_EQ(compilesOfTwoStarts(withConstant), 2);
  driver.platformName = "Intel(R) OpenCL";
  EXPECT_EQ(compilesOfTwoStarts(withConstant), 1);
}

TEST_F(Layer, ServesNoObjectOnIntelsGpuDriver) {
  auto compile = [&] {
    cl_program program = create();
    calls->clCompileProgram(program, 0, nullptr, "", 0, nullptr, nullptr, nullptr, nullptr);
    calls->clReleaseProgram(program);
  };
  EXPECT_EQ(compilesOfTwoStarts(compile), 1);
  driver.platformName = "Intel(R) OpenCL Graphics";
  EXPECT_EQ(compilesOfTwoStarts(compile), 2);
}

TEST_F(Layer, SeesThroughPyOpenClsRandomName) {
  for (char digit : {'0', 'f'})
    use(create("\n\n__constant int pyopencl_defeat_cache_" + std::string(32, digit) + " = 0;"));
  EXPECT_EQ(driver.compiles, 1);
}

TEST_F(Layer, GoesByTheVariablesThatTheDriverStartedWith) {
  setenv("CL_CONFIG_USE_FAST_RELAXED_MATH", "True", /*overwrite=*/1);
  start("clInitLayer", below);
  unsetenv("CL_CONFIG_USE_FAST_RELAXED_MATH");
  use(create());
  start("clInitLayer", below);
  use(create());
  EXPECT_EQ(driver.compiles, 2);
}

TEST_F(Layer, StopsServingOnceAnUnknownFunctionMayTakeAProgram) {
  auto *platform = reinterpret_cast<cl_platform_id>(&driver);
  calls->clGetExtensionFunctionAddressForPlatform(platform, "clHostMemAllocINTEL");
  EXPECT_EQ(compilesOfTwoStarts([&] { use(create()); }), 1);
  calls->clGetExtensionFunctionAddressForPlatform(platform, "clInspectProgramACME");
  EXPECT_EQ(compilesOfTwoStarts([&] { use(create()); }), 2);
}

} // namespace
} // namespace clc::test
