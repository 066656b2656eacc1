// Answers to OpenCL's queries.

#ifndef CLC_TEST_ICD_ANSWER_H
#define CLC_TEST_ICD_ANSWER_H

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>

#include <algorithm>
#include <string>

namespace icd {

/// Where a query wants its answer.
struct Answer {
  cl_int bytes(const void *data, std::size_t size) const {
    if (sizeOut)
      *sizeOut = size;
    if (out && room < size)
      return CL_INVALID_VALUE;
    if (out)
      std::copy_n(static_cast<const char *>(data), size, static_cast<char *>(out));
    return CL_SUCCESS;
  }
  cl_int text(const std::string &text) const { return bytes(text.c_str(), text.size() + 1); }
  template <typename T>
  cl_int value(const T &value) const {
    return bytes(static_cast<const void *>(&value), sizeof(T));
  }

  std::size_t room;
  void *out;
  std::size_t *sizeOut;
};

} // namespace icd

#endif
