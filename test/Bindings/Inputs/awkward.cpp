#include <cerrno>
#include <complex.h>

#include "main.hpp"
#include "odd.hpp"
#include "stripped.hpp"

static_assert(EINVAL != 0, "the header puts macros back");
static_assert(sizeof(main::Nested) == 256 && offsetof(main::Bits, after) == 3);
static_assert(offsetof(main::Bits, high) == 1 && sizeof(main::Bits::high) == 2);
static_assert(sizeof(main::Late) == 4);
static_assert(std::is_invocable_v<class_::std_2, cl_command_queue, int, cl_uint>);
static_assert(!std::is_invocable_v<class_::std_2, cl_command_queue, int, cl_ulong>);

int main() {}
