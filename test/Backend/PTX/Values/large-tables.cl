// Tables that don't fit in constant memory are read, copied, compared and passed on.
// REQUIRES: intel-runtime
// RUN: compile-each-level %t %s -cl-std=CL3.0
// RUN: %{run} k 'int[]:1,0,0' 'int[]:20,30' | FileCheck %s --check-prefix=COPIED
// RUN: clc-compile --emit-ptx %s -o - | grep -F '.ptr .const'
// COPIED: arg0: 9 5 30{{$}}
// RUN: compile-each-level %t %s -cl-std=CL3.0 -DESCAPES
// RUN: %{run} k 'int[]:1,0,0,0,0' 'int[]:20,30' | FileCheck %s --check-prefix=ESCAPES
// ESCAPES: arg0: 9 5 30 37 35{{$}}

typedef struct {
  int values[40];
} Row;
constant Row rows[500] = {[499] = {{[39] = 8}}};
constant int numbers[17000] = {[1] = 5, [16001] = 30};

__attribute__((noinline)) int second(constant int *from) { return from[1]; }

kernel void k(global int *out, constant int *given) {
  int one = out[0];
  Row row = rows[498 + one];
  ++row.values[38 + one];
  out[0] = row.values[39 * one];
  out[1] = numbers[one];
  out[2] = given[one];
#ifdef ESCAPES
  out[3] = second(numbers) + second(given) + 2;
  for (constant int *at = numbers + one; at < numbers + 17000; at += 4000)
    out[4] += *at;
#endif
}
