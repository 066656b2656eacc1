#include <cerrno>
#include <complex.h>

#define near // As in <windows.h>.

#include "main.hpp"
#include "odd.hpp"
#include "sets.hpp"
#include "stripped.hpp"

#include <clc-tools/runtime.hpp>

static_assert(EINVAL != 0, "the header puts macros back");
static_assert(sizeof(main::Nested) == 256 && offsetof(main::Bits, after) == 3);
static_assert(offsetof(main::Bits, high) == 1 && sizeof(main::Bits::high) == 2);
static_assert(sizeof(main::Late) == 4);
static_assert(std::is_invocable_v<class_::std_2, cl_command_queue, int, cl_uint>);
static_assert(!std::is_invocable_v<class_::std_2, cl_command_queue, int, cl_ulong>);

void load(cl_context context, cl_command_queue queue) {
  auto options = clc::LoadOptions().constant(sets::args(true));
  clc::load<sets::Kernels>(context, options).program_2(queue, 1, 7);
  clc::load<sets::Kernels_std_2>(context).std(queue, 1, 7);
}

int main() {}
