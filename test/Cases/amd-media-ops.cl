// An extension that -cl-ext accepts either declares its functions or leaves its macro undefined.
// RUN: compile-each-level %t %s -cl-ext=+cl_amd_media_ops
// RUN: no-imports %t.O0.spv %t.O2.spv

kernel void k(global uint *o) {
#ifdef cl_amd_media_ops
  o[0] = amd_bitalign(o[1], o[2], 8u);
#else
  o[0] = o[1] << 24 | o[2] >> 8;
#endif
}
