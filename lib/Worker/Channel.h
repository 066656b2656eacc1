// How a tool and a worker talk, over a socket that is the worker's standard input. The tool
// sends a Job, and the worker answers with the Result. An empty Identity is answered with the
// worker's. A message is its kind in one byte, its length in eight, and its payload.

#ifndef CLC_WORKER_CHANNEL_H
#define CLC_WORKER_CHANNEL_H

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace clc::protocol {

enum class MessageKind : char { Job = 'J', Result = 'R', Identity = 'I' };

struct Message {
  MessageKind kind;
  std::string payload;
};

/// A worker prints to a file in memory, after this many bytes. In those it keeps the name of its
/// stage, where a message would wake the tool each time.
constexpr int stageSize = 64;

/// Exit statuses by which a worker says why it gave up.
constexpr int exitStackOverflow = 90;
constexpr int exitOutOfMemory = 91;
constexpr int exitBadMessage = 92;
/// The dynamic loader's, when a library or one of its symbols is missing.
constexpr int exitNotLoaded = 127;

using Deadline = std::optional<std::chrono::steady_clock::time_point>;

/// Returns false if the other end is gone or the deadline passes.
bool sendMessage(int socket, MessageKind kind, std::string_view payload, Deadline deadline = {});

/// Returns nothing in the same cases.
std::optional<Message> receiveMessage(int socket, Deadline deadline = {});

} // namespace clc::protocol

#endif
