// What a driver of the tests defines. Front.cpp makes an OpenCL driver of it, and makes one call at
// a time, but for the queries. A std::runtime_error fails the OpenCL call with its message.

#ifndef CLC_TEST_ICD_DRIVER_H
#define CLC_TEST_ICD_DRIVER_H

#include "Answer.h"

#include <array>
#include <atomic>
#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace icd {

using Bytes = std::vector<unsigned char>;
using Triple = std::array<std::size_t, 3>;

/// The contents of a buffer or an image, which are up to date between launches.
struct Memory {
  virtual ~Memory() = default;

  std::shared_ptr<Bytes> bytes;
};

struct Image {
  cl_mem_object_type type;
  cl_image_format format;
  std::size_t pixelSize;
  Triple extent; ///< The layers of an array follow its last dimension.
};

struct Sampler {
  bool isNormalized;
  cl_addressing_mode addressing;
  cl_filter_mode filter;
};

enum class Kind { Value, Buffer, Local, Image, Sampler };

struct Parameter {
  Kind kind;
  std::size_t size; ///< Of a value.
};

struct Argument {
  Bytes bytes;                    ///< A value, or as many as local memory is to have.
  std::shared_ptr<Memory> memory; ///< Null for a null pointer.
  std::shared_ptr<Image> image;
  Sampler sampler = {};
};

struct Kernel {
  std::string name;
  std::vector<Parameter> parameters;
  Triple requiredSize;
};

struct Range {
  unsigned dimensions;
  Triple offset = {0, 0, 0};
  Triple global = {1, 1, 1};
  Triple local = {0, 0, 0}; ///< Zeros leave it to the driver.
};

/// One of the first three is not empty.
struct Input {
  std::string source, spirv, binary, options;
  std::map<cl_uint, std::string> constants;
};

class Program {
public:
  virtual ~Program() = default;

  virtual std::optional<Kernel> find(const std::string &name) = 0;
  /// Runs it to its end.
  virtual cl_int launch(const std::string &name, const std::vector<Argument> &arguments,
                        const Range &range) = 0;
};

/// A driver may set it. Every event then tells it as its end, and 0 as its start.
inline std::atomic<cl_ulong> nanosecondsOfLastLaunch = 0;

cl_int describePlatform(cl_platform_info property, Answer answer);
cl_int describeDevice(cl_device_info property, Answer answer);

/// 0 for a format that the device lacks.
std::size_t pixelSize(const cl_image_format &format);

std::shared_ptr<Memory> allocate(std::size_t size);
std::shared_ptr<Program> build(const Input &input);

} // namespace icd

#endif
