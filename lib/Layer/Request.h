// A build, compile or link that the application asks for, and what the layer made of it.

#ifndef CLC_LAYER_REQUEST_H
#define CLC_LAYER_REQUEST_H

#include "Layer/KernelFacts.h"
#include "Support/Diagnostics.h"

#include <map>

namespace clc::layer {

enum class Step { Build, Compile, Link };

/// What a program was created from.
struct Source {
  std::string text;
  bool isSpirv = false;
  std::map<cl_uint, std::string> constants;
};

struct Header {
  std::string name;
  std::string text;
};

struct Outcome;

struct Request {
  Step step = Step::Build;
  cl_context context = nullptr;
  Devices devices;
  std::string options;
  Source source;
  std::vector<Header> headers;
  /// Null for a program that the layer knows nothing of.
  std::vector<std::shared_ptr<const Outcome>> inputs;

  cl_program_binary_type binaryType() const;
};

/// A name that changes with all that decides the result but the device. Empty if that isn't known.
std::string nameOf(const Request &request);

struct Outcome {
  cl_int code = CL_SUCCESS;
  std::string name;
  std::string options;
  cl_program_binary_type binaryType = CL_PROGRAM_BINARY_TYPE_NONE;
  Devices devices;

  /// Whether the driver has not built the application's program, so that the rest here answers
  /// for it.
  bool isOurs = false;
  OwnedProgram twin;             ///< Holds the code. An object of our compiler has none.
  std::vector<std::string> logs; ///< By device, as the next two.
  KernelFacts facts;

  /// From our compiler, for a later link.
  std::vector<std::string> containers;
  /// Only while recording: the driver's, of an object.
  std::vector<std::string> binaries;
  /// What must outlive the twin's launches.
  std::vector<std::shared_ptr<void>> held;
};

/// Made from a binary for each device. Null if the driver refuses.
OwnedProgram loadBinaries(const Request &request, const std::vector<std::string_view> &binaries);

/// One for each device, or none.
std::vector<std::string> fetchBinaries(cl_program program, const Devices &devices);

} // namespace clc::layer

#endif
