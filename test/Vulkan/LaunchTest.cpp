#include "Engine.h"

#include <algorithm>
#include <array>
#include <deque>
#include <thread>

namespace clc::test {
namespace {

using vulkan::Range;
using Ints = std::vector<int>;
using Large = std::array<int, 100>;

#define EXPECT_SAYS(text, part) EXPECT_PRED_FORMAT2(testing::IsSubstring, part, text)

TEST_F(Engine, SplitsUnevenAndOverlongRanges) {
  hooks.properties = [](auto &gpu) { std::ranges::fill(gpu.limits.maxComputeWorkGroupCount, 2); };
  connect();
  const int global[] = {23, 7, 3}, local[] = {4, 2, 2}, offset[] = {100, 0, 9};
  Recorder recorder(*this);
  recorder.launch(kernel("place"), Range(23, 7, 3).local(4, 2, 2).offset(100, 0, 9),
                  {zeros(24 * 23 * 7 * 3)});
  recorder.submit();
  Ints expected;
  for (int item = 0; item < 23 * 7 * 3; ++item)
    for (int i = 0, rest = item; i < 3; rest /= global[i++]) {
      int id = rest % global[i], group = id / local[i];
      expected.insert(expected.end(), {1, offset[i] + id, id % local[i], group,
                                       std::min(local[i], global[i] - group * local[i]), local[i],
                                       (global[i] + local[i] - 1) / local[i], 3});
    }
  EXPECT_EQ(result(), expected);
}

TEST_F(Engine, ChoosesALocalSizeThatDivides) {
  const std::pair<const char *, int> launches[] = {{"size", 64},   {"size", 96},   {"size", 1009},
                                                   {"size", 0},    {"hinted", 24}, {"hinted", 32},
                                                   {"required", 8}};
  Recorder recorder(*this);
  VkDeviceAddress out = zeros(7);
  for (auto [name, size] : launches)
    recorder.launch(kernel(name), size, {std::exchange(out, out + 4)});
  recorder.submit();
  EXPECT_EQ(result(), (Ints{64, 32, 1, 0, 12, 32, 4}));
}

TEST_F(Engine, KeepsTheArgumentsOfManyLaunchesApart) {
  Recorder recorder(*this);
  for (int round = 0; round < 2; ++round, recorder.reset()) {
    Ints expected;
    VkDeviceAddress out = zeros(300);
    for (int i = 0; i < 300; ++i) {
      Large large = {i};
      large.back() = 1000 * round;
      recorder.launch(kernel("large"), 1, {out + 4 * i, std::int8_t(-3), large});
      expected.push_back(i + 1000 * round - 3);
    }
    recorder.submit();
    EXPECT_EQ(result(), expected);
  }
}

TEST_F(Engine, SizesLocalMemoryForEachLaunch) {
  Recorder recorder(*this);
  VkDeviceAddress out = zeros(5);
  recorder.launch(kernel("reverse"), 2, {out, {8, nullptr}, {4, nullptr}});
  EXPECT_NE(recorder.tryLaunch(kernel("reverse"), 2, {out, {1 << 30, nullptr}, {4, nullptr}}), "");
  recorder.launch(kernel("reverse"), 3, {out + 8, {12, nullptr}, {6, nullptr}});
  recorder.submit();
  EXPECT_EQ(result(), (Ints{101, 0, 202, 101, 0}));
}

TEST_F(Engine, ALaunchKeepsTheConstantsOfItsTime) {
  Recorder recorder(*this);
  VkDeviceAddress out = zeros(3);
  const clc_vk_kernel *scale = kernel("scale");
  recorder.launch(scale, 1, {out, 10});
  int factor = 7;
  std::uint8_t bias = 200;
  EXPECT_EQ(clc_vk_program_set_constant(program.get(), "factor", 4, &factor), CLC_OK);
  recorder.launch(scale, 1, {out + 4, 10});
  EXPECT_EQ(clc_vk_program_set_constant_by_id(program.get(), 5, 1, &bias), CLC_OK);
  recorder.launch(scale, 1, {out + 8, 10});
  recorder.submit();
  EXPECT_EQ(result(), (Ints{21, 71, 270}));

  EXPECT_EQ(clc_vk_program_set_constant(program.get(), "factor", 1, &bias), CLC_INVALID_ARGUMENT);
  EXPECT_EQ(clc_vk_program_set_constant(program.get(), "other", 4, &factor), CLC_NOT_FOUND);
}

TEST_F(Engine, EachProgramHasItsOwnVariables) {
  VkDeviceAddress out = zeros(4);
  for (int round = 0; round < 2; ++round, program.reset()) {
    Recorder recorder(*this);
    recorder.launch(kernel("count"), 1, {out + 8 * round, 1});
    recorder.launch(kernel("count"), 1, {out + 8 * round + 4, 2});
    recorder.submit();
  }
  EXPECT_EQ(result(), (Ints{15, 115, 15, 115}));
}

TEST_F(Engine, PrintsAfterEachSubmission) {
  std::string text;
  auto print = [&](const Recorder &recorder) {
    text.clear();
    auto add = [](const char *line, size_t size, void *all) {
      static_cast<std::string *>(all)->append(line, size);
    };
    return clc_vk_batch_print(recorder.batch, add, &text, nullptr);
  };
  Recorder recorder(*this);
  recorder.launch(kernel("say"), 1, {1});
  recorder.launch(kernel("say"), 1, {2});
  for (int round = 0; round < 2; ++round) {
    recorder.submit();
    EXPECT_EQ(print(recorder), CLC_OK);
    EXPECT_EQ(text, "number 1\nnumber 2\n");
  }
  recorder.reset();
  recorder.launch(kernel("say"), 1 << 19, {3});
  recorder.submit();
  EXPECT_EQ(print(recorder), CLC_TOO_LARGE);
  EXPECT_TRUE(text.starts_with("number 3\n") && text.ends_with("number 3\n"));
}

TEST_F(Engine, ThreadsShareAProgram) {
  VkDeviceAddress out = zeros(4 * 3);
  program = createProgram();
  std::deque<Recorder> recorders;
  std::vector<std::thread> threads;
  threads.reserve(4);
  for (int i = 0; i < 4; ++i)
    threads.emplace_back([&, i, &recorder = recorders.emplace_back(*this)] {
      for (int size = 1; size <= 2; ++size)
        recorder.launch(kernel("scale"), size, {out + 12 * i, i});
      recorder.launch(kernel("large"), 1, {out + 12 * i + 8, std::int8_t(i), Large{}});
    });
  for (int i = 0; i < 4; ++i) {
    threads[i].join();
    recorders[i].submit();
  }
  EXPECT_EQ(result(), (Ints{1, 1, 0, 3, 3, 1, 5, 5, 2, 7, 7, 3}));
}

TEST_F(Engine, RefusesWrongLaunchesAndRecordsNothing) {
  Recorder recorder(*this);
  VkDeviceAddress out = zeros(1);
  auto fault = [&](const char *name, const Range &range, std::initializer_list<Argument> list) {
    return recorder.tryLaunch(kernel(name), range, list);
  };
  EXPECT_EQ(fault("scale", 1, {out}), "kernel 'scale' takes 2 arguments, not 1");
  EXPECT_EQ(fault("scale", 1, {out, 1.0}),
            "argument 1 (value) of kernel 'scale' has 8 bytes, but must have 4");
  EXPECT_SAYS(fault("scale", 1, {out, {4, nullptr}}), "has no value");
  EXPECT_SAYS(fault("scale", Range(1).local(1 << 20), {out, 1}), "local size of 1048576x1x1");
  EXPECT_SAYS(fault("scale", Range(2).offset(UINT32_MAX), {out, 1}), "does not fit in 32 bits");
  EXPECT_SAYS(fault("required", Range(8).local(8), {out}), "requires a local size of 4x1x1");
  EXPECT_SAYS(fault("reverse", 1, {out, 1, {2, nullptr}}), "takes a size and no value");
  EXPECT_SAYS(fault("reverse", 1, {out, {1 << 30, nullptr}, {2, nullptr}}),
              "bytes of local memory");
  EXPECT_SAYS(fault("copy", 1, {clc_vk_image{}, 0, clc_vk_image{}}), "has no image view");
  EXPECT_THROW(kernel("missing"), PackError);
  recorder.submit();
  EXPECT_EQ(result(), Ints{0});
}

TEST_F(Engine, NamesEachCallThatFails) {
  VkDeviceAddress out = zeros(1);
  int failures = 0;
  for (bool hasFailed = true; hasFailed; failures += hasFailed, program.reset()) {
    hooks.successesLeft = failures;
    Recorder recorder(*this);
    std::string message;
    try {
      message = recorder.tryLaunch(kernel("large"), 1, {out, std::int8_t(), Large{}});
      message += recorder.tryLaunch(kernel("say"), 1, {1});
    } catch (const PackError &error) {
      message = error.what();
    }
    hasFailed = hooks.successesLeft < 0;
    EXPECT_EQ(message.find(" failed with VK_ERROR_DEVICE_LOST") != message.npos, hasFailed)
        << message;
  }
  EXPECT_GT(failures, 20);
}

TEST_F(Engine, TakesItsMemoryFromTheApplication) {
  std::vector<Buffer> buffers;
  clc_vk_allocator allocator = {
      [](void *list, const VkBufferCreateInfo *info, clc_vk_block *block) {
        auto &all = *static_cast<std::vector<Buffer> *>(list);
        clc_vk_create_buffer(context->device, info->size, ForData, &all.emplace_back(), nullptr);
        *block = all.back().block;
        return VK_SUCCESS;
      },
      [](void *list, const clc_vk_block *block) {
        auto &all = *static_cast<std::vector<Buffer> *>(list);
        auto found = std::ranges::find(all, block->buffer, [](auto &b) { return b.block.buffer; });
        clc_vk_destroy_buffer(context->device, &*found);
        all.erase(found);
      },
      &buffers};
  connect(&allocator);
  Recorder recorder(*this);
  recorder.launch(kernel("count"), 1, {zeros(1), 0});
  recorder.submit();
  EXPECT_EQ(result(), Ints{6});
  EXPECT_FALSE(buffers.empty());
  program.reset();
  EXPECT_TRUE(buffers.empty());
}

TEST(SmallDevice, ChecksItsBuffersAndItsName) {
  vulkan::Device device;
  vulkan::Buffer<int> buffer(device, {1, 2, 3});
  buffer.write({7});
  EXPECT_EQ(buffer.read(), (Ints{7, 2, 3}));
  EXPECT_THROW(buffer.write(Ints(4)), PackError);
  EXPECT_THROW(vulkan::Buffer<int>(device, SIZE_MAX / 2), PackError);
  EXPECT_TRUE(vulkan::Buffer<int>(device, Ints()).read().empty());
  EXPECT_THROW(vulkan::Device("no such name"), PackError);
}

// Shows that the layer is listening.
TEST(SmallDevice, DISABLED_LeaksABuffer) {
  clc_vk_context *context = nullptr;
  ASSERT_EQ(clc_vk_context_create(nullptr, &context, nullptr), CLC_OK);
  Buffer buffer;
  EXPECT_EQ(clc_vk_create_buffer(context->device, 4, ForData, &buffer, nullptr), CLC_OK);
  clc_vk_context_release(context);
}

} // namespace
} // namespace clc::test
