#include "Support/Subprocess.h"

#include "Support/File.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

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

Status runToEnd(const Arguments &command, const std::string &input, const std::string &messages) {
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, input.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, messages.c_str(),
                                   O_WRONLY | O_CREAT | O_TRUNC, S_IRUSR | S_IWUSR);
  posix_spawn_file_actions_adddup2(&streams, STDOUT_FILENO, STDERR_FILENO);
  pid_t child = 0;
  int error = posix_spawnp(&child, command[0].c_str(), &streams, nullptr,
                           argumentPointers(command).data(), environ);
  posix_spawn_file_actions_destroy(&streams);
  if (error)
    return inputError(command[0], "cannot run it: " + describeError(error));
  while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
  }
  return ok();
}

} // namespace clc
