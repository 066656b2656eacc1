// Runs a kernel: one work-group after the other, and in each the threads in turns.

#ifndef CLC_TEST_INTERPRETER_LAUNCH_H
#define CLC_TEST_INTERPRETER_LAUNCH_H

#include "Program.h"

namespace interpreter {

using Triple = std::array<std::size_t, 3>;

struct Range {
  unsigned dimensions = 1;
  Triple offset = {0, 0, 0};
  Triple groupCount = {1, 1, 1};
  Triple groupSize = {1, 1, 1};
};

/// The bytes of a value, the contents of a buffer, or as many bytes as shared memory is to have.
/// A null pointer has none.
using Argument = std::shared_ptr<Bytes>;

/// Throws a Fault if a thread does what a GPU would not forgive.
void launch(const Program &program, const Function &kernel, const std::vector<Argument> &arguments,
            const Range &range);

} // namespace interpreter

#endif
