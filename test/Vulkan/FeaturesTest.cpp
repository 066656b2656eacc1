#include "Engine.h"

#include <set>

namespace clc::test {
namespace {

std::set<std::string> namesOf(const clc_vk_features *features) {
  std::set<std::string> names;
  while (const char *name = clc_vk_features_name(features, names.size()))
    names.insert(name);
  return names;
}

TEST_F(Engine, AsksOnlyForWhatTheBuildNeeds) {
  Owned<clc_vk_features> wanted = features();
  ASSERT_EQ(clc_vk_features_add(wanted.get(), pack.get(), 0, nullptr), CLC_OK);
  std::set<std::string> names = namesOf(wanted.get());
  EXPECT_TRUE(names.contains("bufferDeviceAddress") && names.contains("shaderInt64"));
  EXPECT_FALSE(names.contains("shaderFloat64"));
  EXPECT_STREQ(clc_vk_program_built_for(createProgram().get()), "vulkan");
  EXPECT_EQ(clc_vk_features_add(wanted.get(), pack.get(), 1, nullptr), CLC_OUT_OF_RANGE);
}

TEST_F(Engine, ALesserGpuGetsTheNextBuild) {
  hooks.lacksInt64 = true;
  connect();
  Owned<clc_vk_features> wanted = features();
  ASSERT_EQ(clc_vk_features_add(wanted.get(), pack.get(), 0, nullptr), CLC_OK);
  EXPECT_FALSE(namesOf(wanted.get()).contains("shaderInt64"));
  Recorder recorder(*this);
  recorder.launch(kernel("scale"), 1, {zeros(1), 4});
  recorder.submit();
  EXPECT_EQ(result(), std::vector{9});
  EXPECT_STREQ(clc_vk_program_built_for(program.get()), "vulkan-mobile");
}

TEST_F(Engine, ABuildMustBeWithinTheLimits) {
  hooks.properties = [](auto &properties) { properties.limits.maxComputeWorkGroupSize[0] = 2; };
  clc_error error = {};
  EXPECT_EQ(clc_vk_features_add(features().get(), pack.get(), 0, &error), CLC_UNSUPPORTED_DEVICE);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "kernel 'required' needs 4 work-items in x",
                      error.message);
}

TEST_F(Engine, SetsFeaturesInTheApplicationsOwnStructs) {
  gpu.api_version = VK_API_VERSION_1_2;
  Owned<clc_vk_features> all = features();
  clc_vk_features_add_all(all.get());
  VkPhysicalDeviceVulkan12Features newer = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
  VkPhysicalDeviceFeatures2 core = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &newer};
  const char *extension = VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME;
  float priority = 1;
  VkDeviceQueueCreateInfo queue = {
      VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, 0, 1, &priority};
  VkDeviceCreateInfo info = {
      VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &core, 0, 1, &queue, 0, nullptr, 1, &extension};
  ASSERT_EQ(clc_vk_features_enable(all.get(), &info), CLC_OK);
  EXPECT_TRUE(newer.bufferDeviceAddress && core.features.shaderInt64 && !info.pEnabledFeatures);
  EXPECT_TRUE(clc_vk_enables_extension(&info, extension));
  EXPECT_TRUE(clc_vk_enables_extension(&info, VK_KHR_SHADER_NON_SEMANTIC_INFO_EXTENSION_NAME));
  // The layer objects to a struct of one feature beside that of its version.
  VkDevice handle = nullptr;
  EXPECT_EQ(vkCreateDevice(gpu.physical_device, &info, nullptr, &handle), VK_SUCCESS);
  vkDestroyDevice(handle, nullptr);
}

TEST_F(Engine, NamesAFeatureThatIsMissing) {
  Pack doubles = Pack::openFile("doubles.clpack");
  auto fault = [&](const VkDeviceCreateInfo &info) {
    clc_error error = {};
    clc_vk_device *made = nullptr;
    clc_vk_program *none = nullptr;
    clc_status status = clc_vk_device_create(&gpu, context->handle, &info, nullptr, &made, &error);
    if (status == CLC_OK)
      status = clc_vk_program_create(made, doubles.get(), 0, &none, &error);
    clc_vk_device_release(made);
    EXPECT_EQ(status, CLC_UNSUPPORTED_DEVICE);
    return std::string(error.message);
  };
  VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO};
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "bufferDeviceAddress, which was not enabled",
                      fault(info));
  Owned<clc_vk_features> others = features();
  clc_vk_features_add(others.get(), pack.get(), 0, nullptr);
  clc_vk_features_enable(others.get(), &info);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "kernel 'halve' needs shaderFloat64", fault(info));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "was not enabled", fault(info));
  hooks.properties = [](auto &properties) { properties.apiVersion = VK_API_VERSION_1_1; };
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "kernels need Vulkan 1.2", fault(info));
}

} // namespace
} // namespace clc::test
