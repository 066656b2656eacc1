// Each kind of argument.
// REQUIRES: intel-runtime, ptxas
// RUN: assembles %t %s 
// RUN: compile-each-level %t %s 
// RUN: %{run} k int:-1 | FileCheck %s
// CHECK: -1 odd 1.5 255 -1 A
// CHECK: 1.0,2.0,3.0,-1.0 1,-1 0x1,0x2,0x3 5,-1
// CHECK: done

kernel void k(int x) {
  printf("%d %s %.1f %hhu %hhd %c\n", x, x & 1 ? "odd" : "even", x * -1.5f, (uchar)x, (char)x, 66 + x);
  printf("%.1v4hlf %v2hhd %#v3hx %v2ld\n", (float4)(1, 2, 3, x), (char2)(1, x), (ushort3)(1, 2, -3 * x),
         (long2)(5, x));
  printf("done\n");
}
