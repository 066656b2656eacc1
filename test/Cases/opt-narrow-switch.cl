// Compiles to valid SPIR-V whose integer types are all 8, 16, 32 or 64 bits wide.
// RUN: compile-each-level %t %s
// Later Clangs don't narrow the switch.
// RUN: %if llvm-15 %{ after-full-optimizer %s 'i2 ' promote-odd-integers %}

kernel void step_dir(global int2 *pos, global const uint *code) {
  size_t g = get_global_id(0);
  switch (code[g] % 4u) {
  case 0: pos[g].x += 1; break;
  case 1: pos[g].y *= 3; break;
  case 2: pos[g + 1].x -= 7; break;
  case 3: pos[g + 2].y ^= 9; break;
  }
}
