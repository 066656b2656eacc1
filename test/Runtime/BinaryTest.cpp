// Which builds a cached or baked binary serves, and what becomes of one that is no good.

#include "FakeOpenCL.h"

#include "Container/Container.h"
#include "clc-tools/reader.hpp"
#include "runtime/opencl/DriverIdentity.h"

#include <gtest/gtest.h>

#include <sys/stat.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <functional>
#include <sstream>

namespace {

using namespace clc::test;
namespace fs = std::filesystem;
using Calls = std::vector<std::string>;

/// All that a start of the application depends on.
struct Situation {
  clc::ModuleContents module = {"MODULE", "-cl-mad-enable", {{"a.cl", "-w", "SOURCE"}}};
  Properties device = [] {
    Properties properties = clc::test::device("OpenCL 3.0", "SPIR-V_1.0");
    properties.insert(
        {{CL_DEVICE_VENDOR, "vendor"}, {CL_DEVICE_NAME, "device"}, {CL_DRIVER_VERSION, "1"}});
    return properties;
  }();
  FakeDriver driver = {.platform = {{CL_PLATFORM_NAME, "platform"}, {CL_PLATFORM_VERSION, "2"}}};
  std::string options = "-Werror";
  std::map<std::uint32_t, char> constants = {{3, 'A'}};
  clc_origin origin = CLC_ORIGIN_NONE;
  std::map<std::string, std::string> variables;
  std::function<void(std::string &)> changeFile = [](std::string &) {};
  std::function<void(Situation &, clc_program *)> beforeRelease = [](auto &, auto *) {};
};

struct Outcome {
  clc_status status;
  clc_binary binary;
  clc_origin origin;
  std::string log;
  Calls calls;

  bool says(std::string_view text) const { return log.find(text) != std::string::npos; }
};

using Change = std::pair<const char *, void (*)(Situation &)>;

/// What a baked binary and a cached one both depend on.
const Change changesAround[] = {
    {"options", [](auto &s) { s.options = "-w"; }},
    {"a constant's value", [](auto &s) { s.constants[3] = 'B'; }},
    {"a constant's id",
     [](auto &s) {
       s.constants = {{4, 'A'}};
     }},
    {"one constant more", [](auto &s) { s.constants[4] = 'A'; }},
    {"no constant", [](auto &s) { s.constants.clear(); }},
    {"platform", [](auto &s) { s.driver.platform[CL_PLATFORM_NAME] += '+'; }},
    {"platform version", [](auto &s) { s.driver.platform[CL_PLATFORM_VERSION] += '+'; }},
    {"vendor", [](auto &s) { s.device[CL_DEVICE_VENDOR] += '+'; }},
    {"device", [](auto &s) { s.device[CL_DEVICE_NAME] += '+'; }},
    {"device version", [](auto &s) { s.device[CL_DEVICE_VERSION] += '+'; }},
    {"driver version", [](auto &s) { s.device[CL_DRIVER_VERSION] += '+'; }},
    {"address bits", [](auto &s) { s.device[CL_DEVICE_ADDRESS_BITS] = bytesOf(cl_uint{32}); }},
    {"a driver's variable", [](auto &s) { s.variables["POCL_EXTRA_BUILD_FLAGS"] = "-g"; }},
    {"any with a vendor's prefix", [](auto &s) { s.variables["IGC_NotYetInvented"] = "1"; }},
    {"a key without a prefix",
     [](auto &s) {
       s.variables.insert({{"NEOReadDebugKeys", "1"}, {"ForceSomething", "1"}});
     }},
    {"an extension", [](auto &s) { s.device[CL_DEVICE_EXTENSIONS] = "cl_khr_fp64"; }},
    {"denormals", [](auto &s) { s.device[CL_DEVICE_SINGLE_FP_CONFIG] = bytesOf(cl_ulong{7}); }},
};

std::string contentsOf(const fs::path &path) {
  return (std::stringstream() << std::ifstream(path).rdbuf()).str();
}

class Binary : public testing::Test {
protected:
  void SetUp() override {
    std::string pattern = testing::TempDir() + "clc-binaries-XXXXXX";
    ASSERT_TRUE(mkdtemp(pattern.data()));
    folder = pattern;
    usual.variables["CLC_BINARY_CACHE_DIR"] = folder;
  }

  void TearDown() override { fs::remove_all(folder); }

  /// One run of an application that makes only the calls of the first release.
  static Outcome start(Situation s) {
    std::string bytes = *clc::writeContainer(
        "file", {{.modules = {{.name = "module", .addressBits = 64}},
                  .specConstants = {{.id = 3, .size = 1}, {.id = 4, .size = 1}}},
                 {s.module}});
    s.changeFile(bytes);
    clc::Pack pack = clc::Pack::openMemory(bytes.data(), bytes.size());
    s.device[CL_DEVICE_PLATFORM] = bytesOf(reinterpret_cast<std::uintptr_t>(&s.driver));
    for (const auto &[name, value] : s.variables)
      setenv(name.c_str(), value.c_str(), /*overwrite=*/1);

    clc_program *program = nullptr;
    EXPECT_EQ(clc_program_create(pack.get(), 0, &program), CLC_OK);
    for (auto [id, value] : s.constants)
      EXPECT_EQ(clc_program_set_constant_by_id(program, id, 1, &value), CLC_OK);
    clc_program_require_origin(program, s.origin);
    clc_status status = clc_program_build(program, reinterpret_cast<cl_context>(&s.driver),
                                          idOf(s.device), s.options.c_str());
    s.beforeRelease(s, program);
    Outcome outcome = {status, clc_program_binary(program), clc_program_origin(program),
                       clc_program_log(program), s.driver.calls};
    clc_program_release(program);
    EXPECT_EQ(s.driver.livePrograms, 0);
    for (const auto &[name, value] : s.variables)
      unsetenv(name.c_str());
    return outcome;
  }

  Situation with(const std::function<void(Situation &)> &change) const {
    Situation changed = usual;
    change(changed);
    return changed;
  }

  std::vector<fs::path> entries() const {
    return {fs::directory_iterator(folder), fs::directory_iterator()};
  }

  void expectOwnEntry(const Change &change) const {
    SCOPED_TRACE(change.first);
    Outcome first = start(with(change.second));
    EXPECT_EQ(first.status, CLC_OK);
    EXPECT_EQ(first.binary, CLC_BINARY_NONE);
    EXPECT_EQ(start(with(change.second)).binary, CLC_BINARY_CACHED);
    EXPECT_EQ(start(usual).binary, CLC_BINARY_CACHED);
  }

  void bake() {
    Situation s = usual;
    s.device[CL_DEVICE_PLATFORM] = bytesOf(reinterpret_cast<std::uintptr_t>(&s.driver));
    DeviceIdentity identity;
    EXPECT_TRUE(clc_identify_device(idOf(s.device), &identity));
    clc::DriverInfo driver = clc::driverInfoOf(identity.fields, identity.addressBits);
    clc_free_identity(&identity);
    usual.module.binaries = {{.driver = driver,
                              .options = "-Werror",
                              .constants = {{3, 'A'}},
                              .storedOptions = "-cl-mad-enable",
                              .bytes = "BAKED"}};
  }

  fs::path folder;
  Situation usual;
};

//===-- The key ---------------------------------------------------------------------------===//

TEST_F(Binary, ServesTheSecondStart) {
  EXPECT_EQ(start(usual).binary, CLC_BINARY_NONE);
  Outcome second = start(usual);
  EXPECT_EQ(second.binary, CLC_BINARY_CACHED);
  EXPECT_EQ(second.origin, CLC_ORIGIN_SPIRV);
  EXPECT_EQ(second.calls,
            (Calls{"clCreateProgramWithBinary BINARY", "clBuildProgram -cl-mad-enable -Werror"}));
}

TEST_F(Binary, EachPartOfTheKeyCountsForSpirv) {
  start(usual);
  for (const Change &change : changesAround)
    expectOwnEntry(change);
  expectOwnEntry({"module", [](auto &s) { s.module.spirv += '+'; }});
  expectOwnEntry({"stored options", [](auto &s) { s.module.buildOptions = ""; }});
  expectOwnEntry({"origin", [](auto &s) { s.origin = CLC_ORIGIN_SOURCE; }});
}

TEST_F(Binary, EachPartOfTheKeyCountsForSource) {
  usual.device[CL_DEVICE_IL_VERSION] = "";
  start(usual);
  EXPECT_EQ(start(usual).origin, CLC_ORIGIN_SOURCE);
  for (const Change &change : changesAround)
    expectOwnEntry(change);
  expectOwnEntry({"text", [](auto &s) { s.module.sources[0].text += '+'; }});
  expectOwnEntry({"stored options", [](auto &s) { s.module.sources[0].options = ""; }});
}

TEST_F(Binary, OfSourceByDemandDoesNotReplaceTheSpirv) {
  start(with([](auto &s) { s.origin = CLC_ORIGIN_SOURCE; }));
  EXPECT_EQ(start(usual).origin, CLC_ORIGIN_SPIRV);
}

TEST_F(Binary, DoesNotDependOnHarmlessVariablesOrTheMachinesSize) {
  start(usual);
  usual.variables.insert({{"CUDA_VISIBLE_DEVICES", "1"}, {"CLOUD", "1"}, {"ProgramFiles", "1"}});
  usual.device[CL_DEVICE_MAX_COMPUTE_UNITS] = bytesOf(cl_uint{64});
  EXPECT_EQ(start(usual).binary, CLC_BINARY_CACHED);
}

TEST_F(Binary, DependsOnAFileThatADriversVariableNames) {
  usual.variables["POCL_BITCODE_FINALIZER"] = folder / "script";
  for (const char *text : {"one", "two"}) {
    std::ofstream(folder / "script") << text;
    EXPECT_EQ(start(usual).binary, CLC_BINARY_NONE);
    EXPECT_EQ(start(usual).binary, CLC_BINARY_CACHED);
  }
}

TEST_F(Binary, DependsOnTheHeadersThatTheDriverMayRead) {
  usual.origin = CLC_ORIGIN_SOURCE;
  usual.module.sources[0].text = "#include <tune.h>\n";
  usual.variables["CPATH"] = folder;
  start(usual);
  for (const char *text : {"#define V 1", "#define V 2"}) {
    std::ofstream(folder / "tune.h") << text;
    EXPECT_EQ(start(usual).binary, CLC_BINARY_NONE);
    EXPECT_EQ(start(usual).binary, CLC_BINARY_CACHED);
  }
}

TEST_F(Binary, IsNotCachedWithAnOptionThatIsNotUnderstood) {
  usual.options = "@more";
  EXPECT_TRUE(start(usual).says("the option '@more' is not understood"));
  EXPECT_TRUE(entries().empty());
}

//===-- When it is fetched ----------------------------------------------------------------===//

TEST_F(Binary, IsStoredAtOnceAndAgainOnlyOnDemand) {
  for (bool saves : {false, true}) {
    fs::remove_all(folder);
    start(with([&](auto &s) {
      s.beforeRelease = [&](auto &running, clc_program *program) {
        running.driver.binary = "MORE";
        EXPECT_EQ(saves ? clc_program_save_binary(program) : CLC_OK, CLC_OK);
      };
    }));
    EXPECT_EQ(start(usual).calls.at(0),
              saves ? "clCreateProgramWithBinary MORE" : "clCreateProgramWithBinary BINARY");
  }
}

TEST_F(Binary, IsNeverAskedOfPocl) {
  usual.beforeRelease = [](auto &, clc_program *program) {
    EXPECT_EQ(clc_program_save_binary(program), CLC_OK);
  };
  for (auto [property, text] : {std::pair(CL_PLATFORM_NAME, "Portable Computing Language"),
                                std::pair(CL_PLATFORM_VERSION, "OpenCL 3.0 PoCL 7.1")}) {
    Situation pocl = usual;
    pocl.driver.platform[property] = text;
    EXPECT_TRUE(start(pocl).says("PoCL's own cache"));
    EXPECT_TRUE(entries().empty());
  }
}

//===-- Damage ----------------------------------------------------------------------------===//

TEST_F(Binary, ThatIsDamagedCostsOneBuildAndNeverReachesTheDriver) {
  start(with([](auto &s) { s.options = "-DANOTHER_KEY"; }));
  std::string foreign = contentsOf(entries().at(0));
  fs::remove(entries().at(0));
  Calls ordinary = start(usual).calls;
  fs::path entry = entries().at(0);
  std::string good = contentsOf(entry);

  auto expectReplaced = [&](std::string_view cause) {
    Outcome outcome = start(usual);
    EXPECT_EQ(outcome.status, CLC_OK);
    EXPECT_EQ(outcome.calls, ordinary);
    EXPECT_TRUE(outcome.says(entry.string() + ": " + std::string(cause))) << outcome.log;
    EXPECT_EQ(start(usual).binary, CLC_BINARY_CACHED);
  };
  std::vector<std::string> damaged = {foreign, good + '\0', std::string(good.size(), '\0')};
  for (std::size_t i = 0; i < good.size(); ++i) {
    damaged.push_back(good.substr(0, i));
    damaged.emplace_back(good)[i] ^= 1;
  }
  for (const std::string &bytes : damaged) {
    std::ofstream(entry) << bytes;
    expectReplaced("it is damaged");
  }

  fs::permissions(entry, fs::perms::others_write, fs::perm_options::add);
  expectReplaced("another user can write to it");
  fs::remove(entry);
  fs::create_directory(entry);
  expectReplaced("");
  fs::remove(entry);
  ASSERT_EQ(mkfifo(entry.c_str(), S_IRWXU), 0);
  expectReplaced("");
  fs::rename(entry, folder / "target");
  fs::create_symlink("target", entry);
  expectReplaced("");
}

TEST_F(Binary, ThatTheDriverRefusesIsReplaced) {
  start(usual);
  usual.driver.refusedBinary = std::exchange(usual.driver.binary, "NEWER");
  Outcome refused = start(usual);
  EXPECT_EQ(refused.status, CLC_OK);
  EXPECT_EQ(refused.binary, CLC_BINARY_NONE);
  EXPECT_TRUE(refused.says("the cached binary: the driver refused it with error -42"));
  EXPECT_EQ(start(usual).calls.at(0), "clCreateProgramWithBinary NEWER");
}

TEST_F(Binary, ThatTheDriverWithholdsCostsOnlyTheCache) {
  usual.driver.binary = "";
  Outcome outcome = start(usual);
  EXPECT_EQ(outcome.status, CLC_OK);
  EXPECT_TRUE(outcome.says("cannot store the binary"));
  EXPECT_TRUE(entries().empty());
}

//===-- The bound -------------------------------------------------------------------------===//

TEST_F(Binary, ThatWasUsedLongestAgoIsEvicted) {
  usual.driver.binary.assign(1000, 'b');
  usual.variables["CLC_BINARY_CACHE_MAX_SIZE"] = "2.5K";
  auto startWith = [&](const char *options) {
    for (const fs::path &entry : entries())
      fs::last_write_time(entry, fs::last_write_time(entry) - std::chrono::hours(1));
    return start(with([&](auto &s) { s.options = options; })).binary;
  };
  for (const char *options : {"-Da", "-Db", "-Da", "-Dc"})
    startWith(options);
  EXPECT_EQ(entries().size(), 2U);
  EXPECT_EQ(startWith("-Da"), CLC_BINARY_CACHED);
  EXPECT_EQ(startWith("-Dc"), CLC_BINARY_CACHED);
  EXPECT_EQ(startWith("-Db"), CLC_BINARY_NONE);

  usual.driver.binary.assign(3000, 'b');
  EXPECT_TRUE(start(usual).says("exceed the cache's limit"));
  EXPECT_EQ(entries().size(), 2U);
}

//===-- Baked binaries --------------------------------------------------------------------===//

TEST_F(Binary, BakedServesOnlyItsOwnBuild) {
  bake();
  Outcome outcome = start(usual);
  EXPECT_EQ(outcome.binary, CLC_BINARY_BAKED);
  EXPECT_EQ(outcome.calls,
            (Calls{"clCreateProgramWithBinary BAKED", "clBuildProgram -cl-mad-enable -Werror"}));
  EXPECT_TRUE(entries().empty());

  for (auto [name, change] : changesAround) {
    Outcome other = start(with(change));
    EXPECT_EQ(other.status, CLC_OK) << name;
    EXPECT_EQ(other.binary, CLC_BINARY_NONE) << name;
    EXPECT_TRUE(other.says("no baked binary is for")) << name;
  }
  EXPECT_EQ(start(with([](auto &s) { s.origin = CLC_ORIGIN_SOURCE; })).binary, CLC_BINARY_NONE);
  EXPECT_EQ(start(with([](auto &s) { s.constants[4] = 0; })).binary, CLC_BINARY_BAKED)
      << "a constant that is set to its default";
}

TEST_F(Binary, BakedNeedNotStateTheDriversDigest) {
  bake();
  std::string &variables = usual.module.binaries[0].driver.variables;
  variables.erase(variables.find(CLC_DRIVER_LINE));
  EXPECT_EQ(start(usual).binary, CLC_BINARY_BAKED);
  usual.variables["CL_CONFIG_USE_FAST_RELAXED_MATH"] = "True";
  EXPECT_EQ(start(usual).binary, CLC_BINARY_NONE);
}

TEST_F(Binary, BakedThatIsNoGoodGivesWayToTheCache) {
  bake();
  Situation damaged = with([](auto &s) { s.changeFile = [](auto &bytes) { ++bytes.back(); }; });
  Outcome first = start(damaged);
  EXPECT_EQ(first.calls.at(0), "clCreateProgramWithIL MODULE");
  EXPECT_TRUE(first.says("cannot use the baked binary"));
  EXPECT_EQ(start(damaged).binary, CLC_BINARY_CACHED);

  usual.driver.refusedBinary = "BAKED";
  Outcome refused = start(usual);
  EXPECT_EQ(refused.binary, CLC_BINARY_CACHED);
  EXPECT_TRUE(refused.says("the baked binary: the driver refused it"));
}

} // namespace
