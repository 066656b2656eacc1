// A build, compile or link that the application asks for, and what the layer made of it.

#ifndef CLC_LAYER_REQUEST_H
#define CLC_LAYER_REQUEST_H

#include "layer/Next.h"
#include "layer/keys/Entry.h"

#include <map>
#include <mutex>

namespace clc::layer {

struct Outcome;

/// The earlier builds of a program.
struct History {
  std::map<std::string, std::string> names; ///< By their options; empty for one that had none.
  bool hasFailed = false;                   ///< In the driver.
};

struct Request {
  Order order;
  cl_context context = nullptr;
  Devices devices;
  /// Null for a program that the layer knows nothing of.
  std::vector<std::shared_ptr<const Outcome>> inputs;
  History history;
};

struct Outcome {
  cl_int code = CL_SUCCESS;
  std::string name; ///< Empty if it has none.
  /// An executable's lacks its source, which the program has, and its inputs; but not under
  /// --check.
  Order order;
  std::vector<std::shared_ptr<const Outcome>> inputs;

  /// Whether the driver has not built the application's program, so that the rest here answers
  /// for it.
  bool isOurs = false;
  Devices devices;
  OwnedProgram twin;          ///< Holds the code. An object of our compiler has none.
  cl_uint twinReferences = 0; ///< Before it had kernels.
  std::vector<Entry> entries; ///< By device. Their binaries are dropped once they are loaded.

  /// The driver's own result, once a link or a query has needed it.
  mutable OwnedProgram repeated;
  mutable std::once_flag isRepeated;

  /// From our compiler, by device, for a later link or a build for other devices.
  std::vector<std::string> containers;
  /// What must outlive the twin's launches.
  std::vector<std::shared_ptr<void>> held;

  /// A device that is not listed, such as a sub-device, is taken for the first.
  std::size_t indexOf(cl_device_id device) const {
    return (std::ranges::find(devices, device) - devices.begin()) % devices.size();
  }
};

} // namespace clc::layer

#endif
