// The runtime, asking a driver, and the tools, reading its description, come to the same answers.

#include "FakeOpenCL.h"

#include "Compiler/Devices/DeviceChoice.h"
#include "Support/Text.h"
#include "Target/StockDevices.h"
#include "runtime/opencl/Device.h"

#include <CL/cl_ext.h>
#include <gtest/gtest.h>

namespace {

using namespace clc;
using namespace clc::test;

#define NAMED(property) std::pair<cl_device_info, const char *>(property, #property)

/// Answers as the driver that was described would, in the API's own types.
Properties driverOf(const Device &device, FakeDriver &driver) {
  Properties answers = {{CL_DEVICE_PLATFORM, bytesOf(reinterpret_cast<std::uintptr_t>(&driver))}};
  if (const char *platform = device.text("CL_PLATFORM_NAME"))
    driver.platform[CL_PLATFORM_NAME] = platform;
  for (auto [id, name] : {NAMED(CL_DEVICE_VENDOR), NAMED(CL_DEVICE_VERSION),
                          NAMED(CL_DEVICE_PROFILE), NAMED(CL_DEVICE_IL_VERSION),
                          NAMED(CL_DEVICE_EXTENSIONS), NAMED(CL_DEVICE_OPENCL_C_VERSION)})
    if (device.text(name))
      answers[id] = device.text(name);
  for (auto [id, name] :
       {NAMED(CL_DEVICE_ADDRESS_BITS), NAMED(CL_DEVICE_IMAGE_SUPPORT),
        NAMED(CL_DEVICE_MAX_CONSTANT_ARGS), NAMED(CL_DEVICE_MAX_SAMPLERS),
        NAMED(CL_DEVICE_MAX_PIPE_ARGS), NAMED(CL_DEVICE_MAX_READ_IMAGE_ARGS),
        NAMED(CL_DEVICE_MAX_WRITE_IMAGE_ARGS), NAMED(CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS)})
    for (std::uint64_t number : device.numbers(name))
      answers[id] += bytesOf(static_cast<cl_uint>(number));
  for (auto [id, name] :
       {NAMED(CL_DEVICE_LOCAL_MEM_SIZE), NAMED(CL_DEVICE_MAX_WORK_GROUP_SIZE),
        NAMED(CL_DEVICE_MAX_WORK_ITEM_SIZES), NAMED(CL_DEVICE_MAX_PARAMETER_SIZE),
        NAMED(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE), NAMED(CL_DEVICE_SUB_GROUP_SIZES_INTEL),
        NAMED(CL_DEVICE_SINGLE_FP_CONFIG), NAMED(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES)})
    for (std::uint64_t number : device.numbers(name))
      answers[id] += bytesOf(number);
  for (auto [id, name] :
       {NAMED(CL_DEVICE_OPENCL_C_FEATURES), NAMED(CL_DEVICE_OPENCL_C_ALL_VERSIONS)})
    for (std::string_view word : split(device.text(name) ? device.text(name) : "", " ")) {
      SpirvVersion version = parseVersion(word).value_or(SpirvVersion{});
      cl_name_version item = {CL_MAKE_VERSION(version.major, version.minor, 0U), ""};
      word.copy(item.name, sizeof item.name - 1);
      answers[id] += bytesOf(item);
    }
  return answers;
}

void expectSame(const DeviceFacts &a, const DeviceFacts &b) {
  EXPECT_STREQ(clc_vendor_of(&a).name, clc_vendor_of(&b).name);
  EXPECT_EQ(clc_opencl_version(&a), clc_opencl_version(&b));
  EXPECT_EQ(clc_spirv_version(&a), clc_spirv_version(&b));
  EXPECT_EQ(a.addressBits, b.addressBits);
  for (unsigned language : {100, 110, 120, 200, 300, 310})
    EXPECT_EQ(clc_has_language(&a, language), clc_has_language(&b, language)) << language;
  for (const Feature &feature : allFeatures()) {
    std::string name(feature.name);
    EXPECT_EQ(clc_has_feature(&a, name.c_str()), clc_has_feature(&b, name.c_str())) << name;
  }
  for (int kind = 0; kind < LimitKindCount; ++kind) {
    // The stock PoCL leaves out its 4,096 sub-group sizes, and the stock NVIDIA its generation.
    if ((kind != SubGroupSizes && kind != Generation) || a.limits[kind] != CLC_UNKNOWN_LIMIT) {
      EXPECT_EQ(a.limits[kind], b.limits[kind]) << kind;
    }
  }
}

TEST(Agreement, DriverAndDescriptionGiveTheSameFacts) {
  for (const StockDevice &stock : stockDevices()) {
    SCOPED_TRACE(stock.name);
    Device device = *parseDevice(stock.name, stock.text);
    if (device.target.vulkan)
      continue;
    FakeDriver driver;
    Properties answers = driverOf(device, driver);
    DeviceFacts asked = clc_ask_device(idOf(answers));
    expectSame(factsOf(device), asked);
    clc_free_facts(&asked);
  }
}

TEST(Agreement, TheRuntimeGrantsWhatTheCompilerUses) {
  for (const StockDevice &stock : stockDevices()) {
    Device device = *parseDevice(stock.name, stock.text);
    if (device.target.vulkan)
      continue;
    DeviceFacts facts = factsOf(device);
    for (const Feature &feature : allFeatures()) {
      std::string name(feature.name);
      bool hasNoMacro =
          name == "__opencl_c_atomic_scope_device" && device.target.openclVersion < 200;
      EXPECT_EQ(clc_has_feature(&facts, name.c_str()),
                device.target.features.contains(name) || hasNoMacro)
          << stock.name << ": " << name;
    }
  }
}

TEST(Agreement, StockDevicesAreWhatClinfoSaid) {
  for (auto [name, file] : {std::pair("intel-cpu", "intel-cpu-2026"),
                            {"nvidia", "nvidia-h100"},
                            {"pocl", "pocl-7.1-cpu"},
                            {"rusticl", "rusticl-25.0-llvmpipe"}}) {
    SCOPED_TRACE(name);
    Device stock = *parseDevice(name, findStockDevice(name)->text);
    Device real = *loadDevice(DEVICES "/" + std::string(file) + ".json");
    expectSame(factsOf(stock), factsOf(real));
    EXPECT_EQ(stock.target.features, real.target.features);
  }
}

} // namespace
