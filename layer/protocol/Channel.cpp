#include "layer/protocol/Channel.h"

#include "Support/File.h"
#include "Support/Limits.h"

#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>

#include <atomic>
#include <climits>
#include <cstdio>

namespace clc::layer {
namespace {

/// `attach` is bind or connect.
Descriptor openSocket(std::string_view path, auto attach) {
  sockaddr_un address = {AF_UNIX};
  errno = ENAMETOOLONG;
  if (path.copy(address.sun_path, sizeof address.sun_path - 1) < path.size())
    return Descriptor();
  Descriptor opened(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  while (opened &&
         attach(opened.get(), reinterpret_cast<sockaddr *>(&address), sizeof address) != 0)
    if (errno != EINTR)
      return Descriptor();
  return opened;
}

/// A folder of the socket's name and this stands for a loss. Making one takes no descriptor.
constexpr const char *lossSuffix = ".lost";

/// glibc lets a handler call exit again, and then runs the other handlers as usual.
void failAtExit(int status, void *) {
  if (status == 0)
    std::exit(1);
}

} // namespace

bool sendMessage(const char *path, std::string_view message, Wait wait) {
  Descriptor connection = openSocket(path, connect);
  if (!connection)
    return false;
  while (!message.empty()) {
    ssize_t count = send(connection.get(), message.data(), message.size(), MSG_NOSIGNAL);
    if (count >= 0)
      message.remove_prefix(count);
    else if (errno != EINTR)
      return false;
  }
  shutdown(connection.get(), SHUT_WR);
  for (char nothing;
       wait == Wait::UntilHandled && read(connection.get(), &nothing, 1) < 0 && errno == EINTR;) {
  }
  return true;
}

void deliverMessage(const char *path, std::string_view message, Wait wait) {
  static std::atomic<bool> hasFailed;
  if (sendMessage(path, message, wait) || hasFailed.exchange(true))
    return;
  std::fputs("clc-run: error: a report is lost, as clc-run can't be reached\n", stderr);
  char mark[PATH_MAX];
  std::snprintf(mark, sizeof mark, "%s%s", path, lossSuffix);
  if (mkdir(mark, S_IRWXU) != 0 && errno != EEXIST)
    on_exit(failAtExit, nullptr);
}

Status Listener::checkNothingIsLost() const {
  if (!path.empty() && access((path + lossSuffix).c_str(), F_OK) == 0)
    return inputError({}, "the result is not whole, as the application could not reach clc-run");
  return ok();
}

Status Listener::open(const std::string &socketPath) {
  path = socketPath;
  socket = openSocket(path, bind);
  if (!socket || listen(socket.get(), SOMAXCONN) != 0)
    return inputError(path, "cannot listen for the layer: " + describeError(errno));
  return ok();
}

void Listener::start(Receiver receiver) {
  thread = std::thread([this, receiver = std::move(receiver)] {
    // After a shutdown, accept gives the waiting connections and then EINVAL.
    for (;;) {
      Descriptor connection(accept4(socket.get(), nullptr, nullptr, SOCK_CLOEXEC));
      if (!connection && errno == EINVAL)
        return;
      if (!connection)
        continue;
      Result<std::string> message = readStream(connection.get(), "", limits::containerSize);
      receiver(message ? std::string_view(*message) : "");
      shutdown(connection.get(), SHUT_RDWR);
    }
  });
}

void Listener::stop() {
  if (!thread.joinable())
    return;
  shutdown(socket.get(), SHUT_RD);
  thread.join();
}

} // namespace clc::layer
