// Arrays that live at once keep their own places, and a null pointer stays null in every space.
// REQUIRES: ptxas
// RUN: assembles %t %s -cl-std=CL2.0
// RUN: %{on-ptx} run-kernel %t.O2.ptx k 'int[]:3,1,0,0,0,0' | FileCheck %s
// CHECK: arg0: 3 1 11 221 1 0{{$}}

static int lookUp(int count, int i, int scale) {
  int table[40];
  for (int k = 0; k < count; ++k)
    table[k] = (k + 10) * scale;
  return table[i];
}

__attribute__((noinline)) int isNull(int *pointer) { return pointer == 0; }

kernel void k(global int *data) {
  int kept[40];
  int count = data[0], i = data[1];
  for (int k = 0; k < count; ++k)
    kept[k] = k;
  data[2] = lookUp(count, i, 1);
  data[3] = lookUp(count, i, 20) + kept[i];
  private int *absent = count > 5 ? kept + i : 0, *present = count < 5 ? kept + i : 0;
  data[4] = isNull(absent);
  data[5] = isNull(present);
}
