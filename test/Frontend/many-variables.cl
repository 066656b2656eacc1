// A function of so many variables and blocks that they are promoted by a pass of our own, with
// every kind of edge. Only -O2 runs that pass, and both levels must agree.
// REQUIRES: spirv-runtime
// RUN: compile-each-level %t %s
// RUN: spirv-dis %t.O2.spv | not grep 'OpVariable .* Function'
// RUN: run-each-level %t mix_all --global 4 'uint[]:0,1,7,1000003' | FileCheck %s
// CHECK: arg0: 2784327141 2758898429 190406244 1184674340

#define DECLARE(n) uint x##n = n;
#define UPDATE(n)                                                                                  \
  for (uint i = 0; i < (seed + n) % 4; ++i) {                                                      \
    switch ((seed + x##n) % 5) {                                                                   \
    case 0:                                                                                        \
    case 1:                                                                                        \
      continue;                                                                                    \
    case 2:                                                                                        \
      x##n += seed;                                                                                \
    case 3:                                                                                        \
      x##n = x##n * 3 + i;                                                                         \
      break;                                                                                       \
    default:                                                                                       \
      goto done##n;                                                                                \
      x##n = 0;                                                                                    \
    }                                                                                              \
    seed ^= x##n;                                                                                  \
  }                                                                                                \
  ++x##n;                                                                                          \
  done##n : seed += n;
#define ADD(n) seed = seed * 31 + x##n;
#define EIGHT(F, n) F(n##1) F(n##2) F(n##3) F(n##4) F(n##5) F(n##6) F(n##7) F(n##8)
#define ALL(F) EIGHT(F, 1) EIGHT(F, 2) EIGHT(F, 3) EIGHT(F, 4) EIGHT(F, 5) EIGHT(F, 6) EIGHT(F, 7) EIGHT(F, 8) EIGHT(F, 9)

kernel void mix_all(global uint *data) {
  uint seed = data[get_global_id(0)];
  ALL(DECLARE)
  ALL(UPDATE)
  ALL(ADD)
  data[get_global_id(0)] = seed;
}
