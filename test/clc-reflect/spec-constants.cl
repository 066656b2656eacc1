// RUN: clc-compile %s -o %t.spv
// RUN: clc-reflect --json %t.spv > %t.json
// RUN: jsonschema -i %t.json %{source}/lib/Reflection/reflection.schema.json
// RUN: python3 -c 'import json, sys; [print(*c.values()) for c in json.load(sys.stdin)["spec_constants"]]' \
// RUN:   < %t.json | FileCheck %s --match-full-lines

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#include <clc-tools/spec_constant.h>

CLC_SPEC_CONSTANT(bool, b, 0, true);         // CHECK:      0 b 0 bool 1 True
CLC_SPEC_CONSTANT(char, c, 1, -128);         // CHECK-NEXT: 1 c 0 char 1 -128
CLC_SPEC_CONSTANT(uchar, uc, 2, 255);        // CHECK-NEXT: 2 uc 0 uchar 1 255
CLC_SPEC_CONSTANT(short, s, 3, -2);          // CHECK-NEXT: 3 s 0 short 2 -2
CLC_SPEC_CONSTANT(ushort, us, 4, 65535);     // CHECK-NEXT: 4 us 0 ushort 2 65535
CLC_SPEC_CONSTANT(int, i, 5, -1);            // CHECK-NEXT: 5 i 0 int 4 -1
CLC_SPEC_CONSTANT(uint, ui, 6, UINT_MAX);    // CHECK-NEXT: 6 ui 0 uint 4 4294967295
CLC_SPEC_CONSTANT(long, l, 7, LONG_MIN);     // CHECK-NEXT: 7 l 0 long 8 -9223372036854775808
CLC_SPEC_CONSTANT(ulong, ul, 8, ULONG_MAX);  // CHECK-NEXT: 8 ul 0 ulong 8 18446744073709551615
CLC_SPEC_CONSTANT(half, h, 9, -1.5f);        // CHECK-NEXT: 9 h 0 half 2 -1.5
CLC_SPEC_CONSTANT(float, f, 10, 0.1f);       // CHECK-NEXT: 10 f 0 float 4 0.1
CLC_SPEC_CONSTANT(double, d, 11, 1e300);     // CHECK-NEXT: 11 d 0 double 8 1e+300
CLC_SPEC_CONSTANT(float, low, 12, -INFINITY); // CHECK-NEXT: 12 low 0 float 4 -inf

kernel void use(global double *v) {
  *v = (double)b() + c() + uc() + s() + us() + i() + ui() + l() + ul() + h() + f() + d() + low();
  v[1] = __spirv_SpecConstant(40, -7); // CHECK-NEXT: 40 None 0 int 4 -7
}
