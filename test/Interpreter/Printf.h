#ifndef CLC_TEST_INTERPRETER_PRINTF_H
#define CLC_TEST_INTERPRETER_PRINTF_H

#include "Thread.h"

namespace interpreter {

/// The driver's vprintf, on two generic addresses. Like it, this returns the number of arguments.
int print(Thread &thread, Word format, Word arguments);

} // namespace interpreter

#endif
