#include "Engine.h"

#include <filesystem>
#include <fstream>

namespace clc::test {
namespace {

class Cache : public Engine {
protected:
  Cache() { std::filesystem::remove_all(folder); }

  /// Says where the pipeline of a new program came from, and checks that against the driver.
  std::string start(int localSize = 1, int factor = 2) {
    program = createProgram();
    clc_vk_program_use_cache(program.get(), folder.c_str());
    clc_vk_program_set_constant(program.get(), "factor", sizeof factor, &factor);
    hooks.compiles = 0;
    vulkan::Range range = vulkan::Range(8).local(localSize);
    for (int i = 0; i < 2; ++i)
      EXPECT_EQ(clc_vk_prepare(kernel("scale"), range.get(), nullptr, 0, nullptr), CLC_OK);
    clc_vk_pipeline_counts counts = clc_vk_program_pipeline_counts(program.get());
    EXPECT_EQ(counts.compiled, static_cast<uint32_t>(hooks.compiles));
    EXPECT_EQ(counts.cached + counts.compiled, 1U);
    return counts.cached ? "cached" : "compiled";
  }

  std::string log() { return clc_vk_program_log(program.get()); }

  std::string folder = "pipelines";
};

TEST_F(Cache, ServesOnlyTheSamePipelineOnTheSameDriver) {
  for (const char *origin : {"compiled", "cached"}) {
    EXPECT_EQ(start(), origin);
    EXPECT_EQ(start(2), origin);
    EXPECT_EQ(start(1, 3), origin);
  }
  EXPECT_EQ(log(), "");
  hooks.properties = [](auto &properties) { ++properties.pipelineCacheUUID[15]; };
  connect();
  EXPECT_EQ(start(), "compiled");
}

TEST_F(Cache, DamageCostsOneCompile) {
  start();
  for (const auto &entry : std::filesystem::directory_iterator(folder))
    std::fstream(entry.path(), std::ios::in | std::ios::out) << "scratch";
  EXPECT_EQ(start(), "compiled");
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "it is damaged", log());
  EXPECT_EQ(start(), "cached");
}

TEST_F(Cache, ARefusalCostsOneCompile) {
  start();
  hooks.refusesCode = true;
  EXPECT_EQ(start(), "compiled");
  EXPECT_EQ(log(), "the driver refused the stored code of kernel 'scale'\n");
}

TEST_F(Cache, AnUnusableFolderCostsOnlyTheCache) {
  folder = "kernels.clpack/inside";
  EXPECT_EQ(start(), "compiled");
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "cannot store the binary", log());
}

} // namespace
} // namespace clc::test
