// The cache of binaries and the threads, on whichever system this is. These tests also run on the
// targets of cross builds.

#include "Container/Scratch.h"
#include "runtime/opencl/Includes.h"
#include "runtime/store/BinaryCache.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <thread>

#ifdef _WIN32
#include <windows.h>

#include <sddl.h>
#endif

namespace clc::test {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

#ifdef _WIN32
constexpr const char *cachesVariable = "LOCALAPPDATA";

void setVariable(const char *name, const fs::path *value) {
  SetEnvironmentVariableW(fs::path(name).c_str(), value ? value->c_str() : nullptr);
}

void letOthersWrite(const fs::path &path) {
  PSECURITY_DESCRIPTOR everyone;
  ASSERT_TRUE(ConvertStringSecurityDescriptorToSecurityDescriptorA(
      "D:(A;;FA;;;WD)", SDDL_REVISION_1, &everyone, nullptr));
  EXPECT_TRUE(SetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION, everyone));
  LocalFree(everyone);
}
#else
constexpr const char *cachesVariable = "XDG_CACHE_HOME";

void setVariable(const char *name, const fs::path *value) {
  value ? setenv(name, value->c_str(), /*overwrite=*/1) : unsetenv(name);
}

void letOthersWrite(const fs::path &path) {
  fs::permissions(path, fs::perms::others_write, fs::perm_options::add);
}
#endif

class CacheFolder : public testing::Test {
protected:
  void SetUp() override { use(inUtf8(folder).c_str()); }
  void TearDown() override {
    std::free(cache.folder);
    std::free(log);
  }

  void use(const char *name) {
    std::free(cache.folder);
    clc_cache_configure(&cache, name, /*orDefault=*/true);
  }

  bool store(const char *key, std::string binary, char **to) const {
    return clc_cache_store(&cache, digestText({}, key),
                           {reinterpret_cast<unsigned char *>(binary.data()), binary.size()}, to);
  }

  std::string load(const char *key, char **to) const {
    Bytes bytes = {};
    if (!clc_cache_load(&cache, digestText({}, key), &bytes, to))
      return "none";
    std::string binary(bytes.data, bytes.data + bytes.size);
    std::free(bytes.data);
    return binary;
  }

  std::vector<fs::path> entries() const { return {fs::directory_iterator(folder), {}}; }

  bool logSays(const char *text) const { return log && std::strstr(log, text); }

  Scratch scratch;
  fs::path folder = scratch.folder / "clc-tools" / "binaries";
  BinaryCache cache = {};
  char *log = nullptr;
};

TEST_F(CacheFolder, KeepsEveryByteOfTheLastStore) {
  std::string binary("\n\r\n\x1a\0\xff", 6);
  EXPECT_EQ(load("a", &log), "none");
  EXPECT_TRUE(store("a", "earlier", &log));
  EXPECT_TRUE(store("a", binary, &log));
  EXPECT_EQ(load("a", &log), binary);
  EXPECT_EQ(entries().size(), 1U);
  EXPECT_STREQ(log, nullptr);
}

TEST_F(CacheFolder, ComesFromTheEnvironment) {
  setVariable(cachesVariable, &scratch.folder);
  use(nullptr);
  setVariable(cachesVariable, nullptr);
  EXPECT_TRUE(store("a", "binary", &log)) << log;
  EXPECT_EQ(entries().size(), 1U);

  folder = scratch.folder / u8"名前";
  setVariable(CLC_CACHE_FOLDER_VARIABLE, &folder);
  use(nullptr);
  setVariable(CLC_CACHE_FOLDER_VARIABLE, nullptr);
  EXPECT_TRUE(store("a", "binary", &log)) << log;
  EXPECT_EQ(entries().size(), 1U);
}

TEST_F(CacheFolder, ThatIsRelativeStaysWhereItWas) {
  fs::path before = fs::current_path();
  fs::current_path(scratch.folder);
  use("clc-tools/binaries/");
  fs::current_path(before);
  EXPECT_TRUE(store("a", "binary", &log)) << log;
  EXPECT_EQ(entries().size(), 1U);
}

TEST_F(CacheFolder, MayGiveItsEntriesPathsOfOver260Characters) {
  folder = scratch.folder / std::string(235 - scratch.folder.native().size(), 'x');
  use(inUtf8(folder).c_str());
  EXPECT_TRUE(store("a", "binary", &log)) << log;
  EXPECT_EQ(load("a", &log), "binary");
  EXPECT_EQ(clc_cache_trim(&cache, 0), 0);
  EXPECT_TRUE(entries().empty());
}

TEST_F(CacheFolder, ThatIsAFileIsNamedInTheLog) {
  folder = scratch.folder / "file";
  std::ofstream(folder) << "text";
  use(inUtf8(folder).c_str());
  EXPECT_FALSE(store("a", "binary", &log));
  EXPECT_TRUE(logSays((inUtf8(folder) + ": Not a directory").c_str())) << log;
}

TEST_F(CacheFolder, LosesEntriesThatAreDamagedOrNotPrivate) {
  store("a", "binary", &log);
  std::ofstream(entries().at(0), std::ios::app) << '+';
  EXPECT_EQ(load("a", &log), "none");
  EXPECT_TRUE(logSays("it is damaged"));
  EXPECT_TRUE(entries().empty());

  store("a", "binary", &log);
  letOthersWrite(entries().at(0));
  EXPECT_EQ(load("a", &log), "none");
  EXPECT_TRUE(logSays("another user can write to it"));
}

TEST_F(CacheFolder, EvictsWhatWasUsedLongestAgoAndWhatDeadWritersLeft) {
  std::string binary(1000, 'b');
  cache.maxSize = 2500;
  store("a", binary, &log);
  store("b", binary, &log);
  for (const fs::path &entry : entries())
    fs::last_write_time(entry, fs::last_write_time(entry) - 1h);
  std::ofstream(entries().at(0) += CLC_PARTIAL_SUFFIX "000000") << "half";
  EXPECT_EQ(load("a", &log), binary);
  store("c", binary, &log);
  EXPECT_EQ(entries().size(), 2U);
  EXPECT_EQ(load("a", &log), binary);
  EXPECT_EQ(load("b", &log), "none");
}

TEST_F(CacheFolder, ThatIsLargeIsSeldomListedAndStillKeepsItsBound) {
  auto storeMany = [&](int first, int last) {
    for (int i = first; i < last; ++i)
      store(std::to_string(i).c_str(), std::string(84, 'b'), &log);
  };
  store("first", "binary", &log);
  fs::path left = entries().at(0) += CLC_PARTIAL_SUFFIX "000000";
  for (int i = 0; i < 300; ++i)
    std::ofstream(folder / (std::to_string(1000 + i) + std::string(28, 'a') + ".clbin"))
        << std::string(100, 'b');
  std::ofstream(left) << "half";
  storeMany(0, 20);
  EXPECT_TRUE(fs::exists(left)) << "a listing would have removed it";

  cache.maxSize = 35'000;
  storeMany(20, 100);
  EXPECT_FALSE(fs::exists(left));
  EXPECT_LE(entries().size(), 350U);
  EXPECT_GE(entries().size(), 300U);
}

TEST_F(CacheFolder, GivesThreadsOnlyWholeEntries) {
  std::string binary(100'000, 'b');
  std::atomic<int> right = 0;
  std::vector<std::jthread> threads(4);
  for (std::jthread &thread : threads)
    thread = std::jthread([&] {
      char *own = nullptr;
      for (int i = 0; i < 20; ++i)
        right += store("a", binary, &own) && load("a", &own) == binary;
      EXPECT_STREQ(own, nullptr);
      std::free(own);
    });
  threads.clear();
  EXPECT_EQ(right, 80);
  EXPECT_EQ(entries().size(), 1U);
}

TEST(Headers, AreFoundThroughOptionsAndTheEnvironment) {
  Scratch scratch;
  fs::create_directory(scratch.folder / "sub");
  auto keyWith = [&](const char *header, const std::string &options) {
    std::ofstream(scratch.folder / "sub" / "a.h") << header;
    std::string_view text = "#include <sub\\a.h>";
    SourceText source = {"", text.data(), text.size()};
    Digest key = {};
    EXPECT_TRUE(clc_digest_includes(&source, 1, options.c_str(), &key, nullptr));
    return std::string(clc_spell_digest(key).digits);
  };
  std::string option = "-I \"" + inUtf8(scratch.folder) + "\"";
  EXPECT_EQ(keyWith("one", ""), keyWith("two", ""));
  EXPECT_NE(keyWith("one", option), keyWith("two", option));
  setVariable("CPATH", &scratch.folder);
  EXPECT_NE(keyWith("one", ""), keyWith("two", ""));
  setVariable("CPATH", nullptr);
}

TEST(Parallel, StepsOverlapAndEachFinishesOnce) {
  struct State {
    std::atomic<int> started = 0, met = 0;
    std::vector<int> finished = std::vector<int>(9);
  } state;
  auto work = [](std::size_t, void *data) {
    auto &s = *static_cast<State *>(data);
    ++s.started;
    for (int i = 0; i < 3000 && s.started < 3; ++i)
      std::this_thread::sleep_for(10ms);
    s.met += s.started >= 3;
  };
  auto finish = [](std::size_t index, void *data) {
    ++static_cast<State *>(data)->finished[index];
  };
  clc_run_in_parallel(9, 3, work, finish, &state);
  EXPECT_EQ(state.met, 9);
  EXPECT_EQ(std::ranges::count(state.finished, 1), 9);
}

} // namespace
} // namespace clc::test
