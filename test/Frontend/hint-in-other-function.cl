// A hint in one function makes the translator reshape the loops of all the others.
// RUN: compile-each-level %t %s

void f(global int *p) {
#pragma unroll 2
  for (int i = 0; i < p[0]; i++) p[i + 1] = i;
}
kernel void k(global int *p) {
  for (long a = 0; a < 4; a++) {
    char b = p[0];
    while (b-- > 0) {
      ulong c = 3;
      do {} while (--c > 0);
    }
  }
}
