// Stands for an application that owns its device. Between it and the driver are hooks that make the
// device smaller, or make calls fail. A leak of a Vulkan object is for the validation layer to
// find.

#ifndef CLC_TEST_VULKAN_ENGINE_H
#define CLC_TEST_VULKAN_ENGINE_H

#include "clc-tools/vulkan.hpp"
#include "runtime/vulkan/Context.h"

#include <gtest/gtest.h>

#include <functional>

namespace clc::test {

struct Hooks {
  std::function<void(VkPhysicalDeviceProperties &)> properties;
  bool lacksInt64 = false;
  /// The call that makes an object fails once this many have succeeded.
  int successesLeft = -1;
  /// A driver on a CPU keeps no code in a pipeline cache, so the hooks add some.
  bool refusesCode = false;
  int compiles = 0; ///< Of pipelines whose cache had no code.
};

extern Hooks hooks;

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T *)>;

struct Argument : clc_vk_argument {
  template <typename T>
  Argument(const T &plain) : clc_vk_argument{sizeof plain, &plain} {}
  Argument(size_t size, const void *value) : clc_vk_argument{size, value} {}
};

class Engine : public testing::Test {
protected:
  /// A command buffer that is being recorded, and its batch.
  class Recorder {
  public:
    explicit Recorder(Engine &engine);
    ~Recorder();

    /// Gives the message, which is empty on success.
    std::string tryLaunch(const clc_vk_kernel *kernel, const vulkan::Range &range,
                          std::initializer_list<Argument> arguments);
    void launch(const clc_vk_kernel *kernel, const vulkan::Range &range,
                std::initializer_list<Argument> arguments) {
      EXPECT_EQ(tryLaunch(kernel, range, arguments), "");
    }
    /// Ends the recording if need be, runs it and waits.
    void submit();
    void reset();

    clc_vk_batch *batch = nullptr;

  private:
    const clc_vk_context &context;
    VkCommandPool pool = VK_NULL_HANDLE;
    VkCommandBuffer commands = nullptr;
    bool hasEnded = false;
  };

  static void SetUpTestSuite();
  static void TearDownTestSuite();
  void SetUp() override;

  /// With the hooks as they are now. The VkDevice itself has every feature.
  void connect(const clc_vk_allocator *allocator = nullptr);
  Owned<clc_vk_features> features() const;
  Owned<clc_vk_program> createProgram() const;
  const clc_vk_kernel *kernel(const char *name);

  VkDeviceAddress zeros(size_t count);
  /// The buffer of the last call of zeros.
  std::vector<int> result() const;

  static clc_vk_context *context;
  clc_vk_gpu gpu = {};
  /// The kernels of Inputs, for vulkan and vulkan-mobile.
  Pack pack = Pack::openFile("kernels.clpack");
  Owned<clc_vk_device> device = {nullptr, clc_vk_device_release};
  Owned<clc_vk_program> program = {nullptr, clc_vk_program_release};

private:
  Owned<clc_vk_buffer> buffer = {nullptr, clc_vk_buffer_release};
  size_t bufferSize = 0;
};

} // namespace clc::test

#endif
