// lavapipe ignores what nests more than 80 levels deep, and Mesa nests what follows a return.
// REQUIRES: vulkan
// RUN: clc-compile %s -o %t.spv
// RUN: %{on-vulkan} run-kernel %t.spv chain,returns,loops,calls --global 4 --local 4 'int[4]' \
// RUN:   'int[]:0' | FileCheck %s
// CHECK: arg0: 1328 1686 2044 2402{{$}}

#define FIVE(what) what what what what what
#define HUNDRED(what) FIVE(FIVE(what what what what))

// Gives 3, 36, 69 and 102.
kernel void chain(global int *out, global volatile int *zero) {
  int item = get_global_id(0), left = 33 * item;
  HUNDRED(if (left-- == *zero) out[item] = 33 * item - left + 2; else);
}

// Adds 0, 330, 660 and 990.
kernel void returns(global int *out, global volatile int *zero) {
  int item = get_global_id(0), left = 33 * item;
  HUNDRED(if (left-- == *zero) return; out[item] += 10;)
}

// Adds 1300, 1270, 1240 and 1210.
kernel void loops(global int *out, global volatile int *zero) {
  int item = get_global_id(0);
  HUNDRED(for (int i = 0; i <= *zero; ++i))
  for (int i = 3 * item; i < 130 + *zero; ++i)
    out[item] += 10 + *zero;
}

#define LEVELS(name, inner)                                                                        \
  __attribute__((noinline)) int name(int left, global volatile int *zero) {                        \
    FIVE(FIVE(if (left-- == *zero) return *zero;))                                                 \
    return inner + 25 + *zero;                                                                     \
  }
LEVELS(fifth, 0)
LEVELS(fourth, fifth(left, zero))
LEVELS(third, fourth(left, zero))
LEVELS(second, third(left, zero))
LEVELS(first, second(left, zero))

// Adds 25, 50, 75 and 100.
kernel void calls(global int *out, global volatile int *zero) {
  int item = get_global_id(0);
  out[item] += first(30 + 30 * item, zero);
}
