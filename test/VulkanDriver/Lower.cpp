#include "Lower.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <iterator>
#include <sstream>
#include <stdexcept>
#include <vector>

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

namespace onvulkan {
namespace {

constexpr std::string_view mathOptions[] = {"-cl-denorms-are-zero",
                                            "-cl-fast-relaxed-math",
                                            "-cl-finite-math-only",
                                            "-cl-fp32-correctly-rounded-divide-sqrt",
                                            "-cl-mad-enable",
                                            "-cl-no-signed-zeros",
                                            "-cl-unsafe-math-optimizations"};

/// A file in memory, which needs no care for a full pipe.
struct Stream {
  Stream() = default;
  Stream(const Stream &) = delete;
  ~Stream() { close(file); }

  std::string contents() const {
    std::string text(std::max<off_t>(lseek(file, 0, SEEK_END), 0), 0);
    text.resize(std::max<ssize_t>(pread(file, text.data(), text.size(), 0), 0));
    return text;
  }

  int file = memfd_create("stream", MFD_CLOEXEC);
};

std::vector<std::string> wordsOf(const std::string &text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

} // namespace

std::string lower(const std::string &spirv, const std::string &options) {
  const char *more = std::getenv("CLC_VULKAN_OPTIONS");
  std::vector<std::string> words =
      wordsOf(std::string("clc-link --emit-vulkan - -o - ") + (more ? more : ""));
  for (const std::string &option : wordsOf(options))
    if (std::ranges::count(mathOptions, option) > 0)
      words.push_back(option);
  std::vector<char *> command(words.size() + 1);
  std::ranges::transform(words, command.begin(), [](std::string &word) { return word.data(); });

  std::array<Stream, 3> streams;
  if (pwrite(streams[0].file, spirv.data(), spirv.size(), 0) != std::ssize(spirv))
    throw std::runtime_error("the module can't be handed to clc-link");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < 3; ++i)
    posix_spawn_file_actions_adddup2(&actions, streams[i].file, i);
  pid_t child;
  int status = posix_spawnp(&child, command[0], &actions, nullptr, command.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (status != 0)
    throw std::runtime_error("clc-link is not on the PATH");
  if (waitpid(child, &status, 0) != child || status != 0)
    throw std::runtime_error("clc-link failed:\n" + streams[2].contents());
  return streams[1].contents();
}

} // namespace onvulkan
