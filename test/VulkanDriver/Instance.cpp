#include "Instance.h"

#include <cstdlib>
#include <stdexcept>
#include <string>
#include <utility>

namespace onvulkan {
namespace {

/// Never destroyed, as the layer may speak while the process ends.
std::string &complaints() {
  static auto *text = new std::string;
  return *text;
}

VkBool32 complain(VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT,
                  const VkDebugUtilsMessengerCallbackDataEXT *data, void *) {
  complaints().append("validation: ").append(data->pMessage).append("\n");
  // The call then fails, and the driver never sees what might crash it.
  return VK_TRUE;
}

void failWith(const std::string &failure) {
  if (!failure.empty() || !complaints().empty())
    throw std::runtime_error(std::exchange(complaints(), "") + failure);
}

clc_vk_gpu createInstance() {
  const char *setting = std::getenv("CLC_VULKAN_VALIDATE");
  std::uint32_t validates = !setting || std::string_view(setting) != "0";
  const char *layer = "VK_LAYER_KHRONOS_validation";
  const char *extensions[] = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME,
                              VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
  auto synchronization = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
  // Otherwise the layer keeps a file of the modules that it has passed.
  auto cache = VK_VALIDATION_FEATURE_DISABLE_SHADER_VALIDATION_CACHE_EXT;
  VkValidationFeaturesEXT checks = {
      VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT, nullptr, 1, &synchronization, 1, &cache};
  VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                   .apiVersion = VK_API_VERSION_1_3};
  VkInstanceCreateInfo info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                               validates ? &checks : nullptr,
                               0,
                               &application,
                               validates,
                               &layer,
                               2 * validates,
                               extensions};
  clc_vk_gpu made = {vkGetInstanceProcAddr, nullptr, application.apiVersion};
  VkResult result = vkCreateInstance(&info, nullptr, &made.instance);
  if (result == VK_ERROR_LAYER_NOT_PRESENT)
    failWith("there is no validation layer; set VK_LAYER_PATH, or CLC_VULKAN_VALIDATE=0");
  check(result);
  if (validates) {
    VkDebugUtilsMessengerCreateInfoEXT listener = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = complain};
    VkDebugUtilsMessengerEXT messenger;
    check(reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
        vkGetInstanceProcAddr(made.instance, "vkCreateDebugUtilsMessengerEXT"))(
        made.instance, &listener, nullptr, &messenger));
  }
  std::uint32_t count = 1;
  check(vkEnumeratePhysicalDevices(made.instance, &count, &made.physical_device));
  if (count == 0)
    failWith("Vulkan has no device; set VK_DRIVER_FILES");
  return made;
}

} // namespace

const clc_vk_gpu &gpu() {
  static const clc_vk_gpu only = createInstance();
  return only;
}

void check(VkResult result) {
  failWith(result >= VK_SUCCESS ? "" : "a call of Vulkan failed with " + std::to_string(result));
}

void check(clc_status status, const clc_error &error) {
  failWith(status == CLC_OK ? "" : *error.message ? error.message : clc_status_string(status));
}

} // namespace onvulkan
