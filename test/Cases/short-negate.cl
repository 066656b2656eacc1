// Negating the lowest short or char wraps or saturates in its own width.
// REQUIRES: intel-runtime, pocl-runtime
// RUN: compile-each-level %t %s
// RUN: no-imports %t.O0.spv %t.O2.spv
// RUN: run-case %t 10 | FileCheck %s
// CHECK: arg0: 32767 127 -32768 1 32768 -32768 5 -32768 -32768 32768{{$}}

kernel void k(global int *o) {
  if (get_global_id(0)) return;
  volatile global short *in = (volatile global short *)o;
  in[0] = SHRT_MIN;
  short s = in[0];
  char c = in[0] >> 8;
  short wrapped = (short)-s;
  o[0] = sub_sat((short)0, s);
  o[1] = sub_sat((char)0, c);
  o[2] = wrapped;
  o[3] = wrapped < 0;
  o[4] = abs(s);
  o[5] = as_short(abs(s));
  o[6] = max(wrapped, (short)5);
  o[7] = convert_int2(-(short2)(s, 1)).x;
  o[8] = (int)(float)wrapped;
  o[9] = abs_diff((short)0, s);
}
