// A module shares its structs and functions between kernels, and the records repeat them. So a
// small file could ask for any amount of memory.

#ifndef CLC_SPIRV_REFLECT_BUDGET_H
#define CLC_SPIRV_REFLECT_BUDGET_H

#include "Support/Limits.h"

namespace clc::spirv {

/// Counts the bytes of the records made for one module.
class Budget {
public:
  void spend(std::size_t bytes) { spent += bytes; }
  bool isExhausted() const { return spent > limits::reflectionSize; }

private:
  std::size_t spent = 0;
};

} // namespace clc::spirv

#endif
