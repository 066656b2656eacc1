#include "clc-tools/compiler.hpp"
#include "Support/Subprocess.h"

#include <gtest/gtest.h>

#include <thread>

namespace clc {
namespace {

class CompilerTest : public testing::Test {
protected:
  /// Ends the test, with the diagnostics, if there is no value.
  template <typename T>
  static T valueOf(Result<T> result) {
    if (!result)
      throw std::runtime_error(formatDiagnostic(result.diagnostics().at(0)));
    return std::move(*result);
  }

  Input compile(const std::string &name, std::string text) {
    return {name + ".spv", valueOf(compiler.compile({{{name + ".cl", std::move(text)}}})).bytes};
  }

  Compiler compiler{{.useCache = false, .jobs = 2, .workerPath = WORKER}};
};

TEST_F(CompilerTest, CompilesFromMemoryWithHeadersInMemory) {
  CompileOutput output = valueOf(compiler.compile(
      {.sources = {{"a.cl", "#include \"sub/types.h\"\nkernel void NAME(global Cell *cells) {}"}},
       .options = {"--options", "-D NAME=fill -cl-std=CL3.0"},
       .headers = {{"sub/types.h", "typedef float4 Cell;"}}}));
  EXPECT_TRUE(output.dependencies.empty());
  Reflection reflection = valueOf(reflect({"a.spv", output.bytes}));
  EXPECT_EQ(reflection.kernels.at(0).name, "fill");
  EXPECT_EQ(reflection.kernels.at(0).args.at(0).typeName, "Cell*");
}

TEST_F(CompilerTest, ReturnsDiagnosticsWithTheirPlace) {
  auto warned = compiler.compile({{{"a.cl", "\n#warning careful\n"}}});
  ASSERT_TRUE(warned);
  EXPECT_EQ(warned.diagnostics().at(0).severity, Severity::Warning);

  auto failed = compiler.compile({{{"a.cl", "\n  nonsense x;"}}});
  ASSERT_FALSE(failed);
  const Diagnostic &error = failed.diagnostics().at(0);
  EXPECT_EQ(std::tie(error.file, error.line, error.column), std::tuple("a.cl", 2U, 3U));
  EXPECT_EQ(error.message, "unknown type name 'nonsense'");
}

TEST_F(CompilerTest, RefusesWhatMakesNoSenseInALibrary) {
  EXPECT_EQ(compiler.compile({{{"a.cl", ""}}, {"-o", "a.spv"}}).diagnostics().at(0).fault,
            Fault::Usage);
  EXPECT_EQ(compiler.compile({}).diagnostics().at(0).fault, Fault::Usage);
  EXPECT_EQ(compiler.link({}).diagnostics().at(0).fault, Fault::Usage);
  EXPECT_FALSE(reflect({"a.cl", "kernel void k(void) {}"}));
}

TEST_F(CompilerTest, ReadsTheSharedCachesVariablesOnlyOnDemand) {
  TemporaryFolder cache;
  setenv("CLC_CACHE_REMOTE", "no URL", /*overwrite=*/1);
  for (bool isWanted : {false, true}) {
    Compiler own(
        {.cacheDirectory = cache.path(), .workerPath = WORKER, .useSharedCache = isWanted});
    EXPECT_NE(bool(own.compile({{{"a.cl", "kernel void k(void) {}"}}})), isWanted);
  }
  unsetenv("CLC_CACHE_REMOTE");
  EXPECT_FALSE(CompilerSettings().useSharedCache);
}

TEST_F(CompilerTest, Links) {
  Input main = compile("main", "int one(void); kernel void k(global int *p) { *p = one(); }");
  Input math = compile("math", "int one(void) { return 1; }");
  EXPECT_FALSE(compiler.link({{main}}));
  Reflection linked = valueOf(reflect({"app.spv", valueOf(compiler.link({{main, math}}))}));
  EXPECT_EQ(linked.kernels.size(), 1U);
  EXPECT_TRUE(linked.modules.at(0).imports.empty());
}

TEST_F(CompilerTest, PacksAndSpecializes) {
  Input filter = compile("filter", "#include <clc-tools/spec_constant.h>\n"
                                   "CLC_SPEC_CONSTANT(int, taps, 3, 12);\n"
                                   "kernel void filter(global int *p) { *p = taps(); }");
  Input other = compile("other", "kernel void other(void) {}");
  Input packed{"all", valueOf(compiler.pack({filter, other}, {"--tag", "v1"}))};
  EXPECT_EQ(valueOf(reflect(packed)).tag, "v1");
  EXPECT_EQ(valueOf(reflect(packed)).modules.at(1).name, "other");

  for (const Input &input : {filter, packed}) {
    Reflection before = valueOf(reflect(input));
    Reflection after =
        valueOf(reflect({"x", valueOf(compiler.specialize(input, {{"taps", "9"}}))}));
    EXPECT_EQ(before.specConstants.size(), 1U);
    EXPECT_TRUE(after.specConstants.empty());
    EXPECT_EQ(after.modules.size(), before.modules.size());
    EXPECT_EQ(after.tag, before.tag);
    EXPECT_FALSE(compiler.specialize(input, {{"tapz", "9"}}));
  }
}

TEST_F(CompilerTest, GivesEachThreadItsOwnResult) {
  auto build = [&](std::size_t i) {
    return compile("a", "kernel void k" + std::to_string(i) + "(global int *p) { *p = 1; }").bytes;
  };
  std::vector<std::string> results(8);
  {
    std::vector<std::jthread> threads;
    threads.reserve(results.size());
    for (std::size_t i = 0; i < results.size(); ++i)
      threads.emplace_back([&, i] { results[i] = build(i); });
  }
  for (std::size_t i = 0; i < results.size(); ++i)
    EXPECT_EQ(results[i], build(i));
}

} // namespace
} // namespace clc
