// The functions that libclc gets wrong, and half arithmetic.
// NOT AS VULKAN, which may flush denormals.
// REQUIRES: intel-runtime, ptxas
// RUN: assembles %t %s 
// RUN: compile-each-level %t %s 
// RUN: %{run} k 'float[12]' float:1 | FileCheck %s
// CHECK: arg0: 0 -0 24 -3.5449{{[0-9]*}} 2.802597e-45 1.401298e-45 -1 inf 2048 1.414062 0.9995117 -8{{$}}

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void k(global float *out, float one) {
  *out++ = sinpi(one);
  *out++ = sin(-0.0 * one);
  *out++ = tgamma(5.0 * one);
  *out++ = tgamma(-0.5f * one);
  *out++ = ldexp(one, -148);
  *out++ = fmod(0x1p-146f * one, 0x7p-149f);
  *out++ = remainder(11 * one, 4.0f);
  *out++ = cosh((double)INFINITY * one);
  half sum = (half)2048 + (half)one;
  *out++ = sum;
  *out++ = sqrt((half)(2 * one));
  *out++ = nextafter((half)one, (half)0);
  *out++ = rint(pow(-2 * one, 3.0f));
}
