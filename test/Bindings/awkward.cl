// Keywords, macros and clashing names, and layouts that need care, still give correct code. The
// header's own assertions check each size and offset.
//
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: clc-compile %s -o main.spv
// RUN: clc-reflect --emit=c++ main.spv -o main.hpp
// RUN: FileCheck %s < main.hpp
// RUN: clc-compile --strip --address-bits=32 %s -o stripped.spv
// RUN: clc-reflect --emit=c++ stripped.spv --name class -o stripped.hpp
// RUN: python3 %{source}/test/clc-reflect/Inputs/odd_names.py | spirv-as - -o odd.spv
// RUN: clc-reflect --emit=c++ odd.spv --name '9 "*/' -o odd.hpp
// RUN: FileCheck %s --check-prefix=ODD < odd.hpp
// RUN: clc-compile %s --variant std=-DA --variant b=-DB -o sets.clpack
// RUN: clc-reflect --emit=c++ sets.clpack --data-file sets.cpp -o sets.hpp
// RUN: for compiler in g++ clang++; do \
// RUN:   $compiler -std=gnu++20 -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror \
// RUN:     -fsyntax-only -I. -I%{source}/include %S/Inputs/awkward.cpp sets.cpp || exit; done

#include <clc-tools/spec_constant.h>

#include "../clc-reflect/Inputs/layouts.cl"

#pragma OPENCL EXTENSION __cl_clang_bitfields : enable

CLC_SPEC_CONSTANT(bool, args, 1, true);

typedef struct {
  int class, class_, errno, EINVAL, std, padding;
  struct Range {
    char Range;
  } Range;
  float4 cl_float4;
  int größe;
} data;

typedef struct {
} Empty;

typedef struct {
  uint low : 3, high : 20;
  Empty nothing;
  char after;
} Bits;

typedef struct {
  int x;
} Loose __attribute__((aligned(16)));

typedef struct __attribute__((packed)) {
  char first;
  Aligned displaced;
} Squeezed;

typedef struct {
  int x;
} Late;

kernel void squeezed(Squeezed value) {}
kernel void without_launcher(Empty empty, global Late *late) {}

// CHECK-DAG: struct new_ : bindings::Kernel
// CHECK-DAG: name = "new";
kernel void new(int delete, data data, int launch_queue, int bindings, int name, float cl_int) {}
kernel void new_(global Bits *bits, global Empty *empty, Loose loose, int __x, int _X, int I) {}
kernel void name(global int *unix) { *unix = args(); }
kernel void set_args(void) {}
kernel void std(int std) {}
kernel void program(int near) {}
kernel void Kernels(void) {}
kernel void prefixed(int main_size, int main_constant_args) {}

// ODD: name = "q\042\134\033\13331m\012\177\302\233\377\052\057\040\077\077\057\040\303\251";
