#include "Support/Subprocess.h"

#include "Support/Descriptor.h"
#include "Support/File.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

namespace clc {

TemporaryFolder::TemporaryFolder(const std::string &given) {
  std::error_code error;
  std::filesystem::path parent =
      given.empty() ? std::filesystem::temp_directory_path(error) : std::filesystem::path(given);
  folder = std::filesystem::absolute(parent / "clc-XXXXXX", error);
  if (parent.empty() || !mkdtemp(folder.data()))
    folder.clear();
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  if (!folder.empty())
    std::filesystem::remove_all(folder, ignored);
}

std::vector<char *> argumentPointers(const Arguments &command) {
  std::vector<char *> pointers(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i)
    pointers[i] = const_cast<char *>(command[i].c_str());
  return pointers;
}

int startProcess(pid_t &child, const Arguments &command, int input, int output) {
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_adddup2(&streams, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&streams, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&streams, output, STDERR_FILENO);

  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

  int error = posix_spawnp(&child, command[0].c_str(), &streams, &attributes,
                           argumentPointers(command).data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&streams);
  return error;
}

int waitForProcess(pid_t child) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

Status runToEnd(const Arguments &command, const std::string &input, const std::string &messages) {
  Descriptor from(open(input.c_str(), O_RDONLY | O_CLOEXEC));
  Descriptor to(
      from ? open(messages.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR)
           : -1);
  pid_t child = 0;
  if (int error = to ? startProcess(child, command, from.get(), to.get()) : errno; error != 0)
    return inputError(command[0], "cannot run it: " + describeError(error));
  waitForProcess(child);
  return ok();
}

} // namespace clc
