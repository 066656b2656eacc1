#include "Worker/Channel.h"

#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdint>
#include <cstring>

namespace clc::protocol {
namespace {

using Length = std::uint64_t;
constexpr std::size_t headerSize = 1 + sizeof(Length);

bool waitUntilReady(int socket, short event, std::chrono::steady_clock::time_point deadline) {
  for (pollfd request{socket, event, 0};;) {
    auto left =
        std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
    if (left.count() <= 0)
      return false;
    if (poll(&request, 1, static_cast<int>(std::min<std::int64_t>(left.count(), INT_MAX))) > 0)
      return true;
  }
}

/// Calls `transfer`, which is send or recv, until all the bytes have passed.
template <typename Byte, typename Transfer>
bool transferAll(Transfer transfer, int socket, Byte *bytes, std::size_t size, Deadline deadline) {
  constexpr short event = std::is_const_v<Byte> ? POLLOUT : POLLIN;
  while (size > 0) {
    if (deadline && !waitUntilReady(socket, event, *deadline))
      return false;
    ssize_t count = transfer(socket, bytes, size, MSG_NOSIGNAL | (deadline ? MSG_DONTWAIT : 0));
    if (count < 0 && (errno == EINTR || errno == EAGAIN))
      continue;
    if (count <= 0)
      return false;
    bytes += count;
    size -= count;
  }
  return true;
}

} // namespace

bool sendMessage(int socket, MessageKind kind, std::string_view payload, Deadline deadline) {
  Length length = payload.size();
  std::string message(headerSize, static_cast<char>(kind));
  std::memcpy(&message[1], &length, sizeof length);
  message += payload;
  return transferAll(send, socket, message.c_str(), message.size(), deadline);
}

std::optional<Message> receiveMessage(int socket, Deadline deadline) {
  char header[headerSize];
  if (!transferAll(recv, socket, header, headerSize, deadline))
    return std::nullopt;
  Length length = 0;
  std::memcpy(&length, &header[1], sizeof length);
  if (length > UINT32_MAX)
    return std::nullopt;
  Message message{static_cast<MessageKind>(header[0]), std::string(length, '\0')};
  if (!transferAll(recv, socket, message.payload.data(), length, deadline))
    return std::nullopt;
  return message;
}

} // namespace clc::protocol
