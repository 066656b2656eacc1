// Carries messages from an application's processes to clc-run. Unlike a file, a socket needs no
// room on a disk, and its reader notices a message that was cut off.

#ifndef CLC_LAYER_PROTOCOL_CHANNEL_H
#define CLC_LAYER_PROTOCOL_CHANNEL_H

#include "Support/Descriptor.h"
#include "Support/Diagnostics.h"

#include <functional>
#include <thread>

namespace clc::layer {

/// Waits until the listener has dealt with the message. It allocates no memory.
bool sendMessage(const char *path, std::string_view message);

class Listener {
public:
  /// Gets what has arrived of each message, one at a time.
  using Receiver = std::function<void(std::string_view message)>;

  ~Listener() { stop(); }

  /// Senders wait until `start`.
  Status open(const std::string &path);
  /// Calls the receiver on a thread of its own.
  void start(Receiver receiver);
  /// Deals with the senders that are waiting, and refuses later ones.
  void stop();

private:
  Descriptor socket;
  std::thread thread;
};

} // namespace clc::layer

#endif
