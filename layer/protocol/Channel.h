// Carries messages from an application's processes to clc-run. Unlike a file, a socket needs no
// room on a disk, and its reader notices a message that was cut off.

#ifndef CLC_LAYER_PROTOCOL_CHANNEL_H
#define CLC_LAYER_PROTOCOL_CHANNEL_H

#include "Support/Descriptor.h"
#include "Support/Diagnostics.h"

#include <functional>
#include <thread>

namespace clc::layer {

enum class Wait { UntilSent, UntilHandled };

// These two allocate no memory.

bool sendMessage(const char *path, std::string_view message, Wait wait = Wait::UntilHandled);

/// For a message without which clc-run's result would be wrong. If it can't be sent, this says so,
/// and either the listener learns of the loss or this process does not end with status 0.
void deliverMessage(const char *path, std::string_view message, Wait wait);

class Listener {
public:
  /// Gets what has arrived of each message, one at a time.
  using Receiver = std::function<void(std::string_view message)>;

  ~Listener() { stop(); }

  /// Senders wait until `start`.
  Status open(const std::string &socketPath);
  /// Calls the receiver on a thread of its own.
  void start(Receiver receiver);
  /// Deals with the senders that are waiting, and refuses later ones.
  void stop();

  /// An error if deliverMessage has failed.
  Status checkNothingIsLost() const;

private:
  std::string path;
  Descriptor socket;
  std::thread thread;
};

} // namespace clc::layer

#endif
