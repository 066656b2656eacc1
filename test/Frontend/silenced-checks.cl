// Under -w, Clang's searches for warnings are skipped. The module and the errors stay the same.

// RUN: clc-compile --no-cache %s -o %t.warned.spv 2>&1 | FileCheck %s
// RUN: clc-compile --no-cache -w -Werror %s -o %t.spv 2>&1 | count 0
// RUN: cmp %t.warned.spv %t.spv

// RUN: exits 1 clc-compile --no-cache -w -DWRONG %s -o %t.spv > %t.skipped
// RUN: exits 1 env CLC_SHORTCUTS_OFF=skip-silenced-checks \
// RUN:   clc-compile --no-cache -w -DWRONG %s -o %t.spv > %t.checked
// RUN: diff %t.checked %t.skipped
// RUN: FileCheck %s --check-prefix=WRONG --implicit-check-not=warning: < %t.skipped

struct __attribute__((packed)) Packed {
  char first;
  int second;
};

kernel void doubtful(global int *out, global struct Packed *packed, int i) {
  int pair[2] = {i, i};
  // CHECK-DAG: [[#@LINE+1]]:{{.*}}-Wconstant-conversion
  char small = 1000;
  // CHECK-DAG: [[#@LINE+1]]:{{.*}}-Winteger-overflow
  out[0] = 0x7fffffff + 1;
  // CHECK-DAG: [[#@LINE+1]]:{{.*}}-Wunsequenced
  out[1] = i++ + i++;
  // CHECK-DAG: [[#@LINE+1]]:{{.*}}-Warray-bounds
  pair[2] = small;
  // CHECK-DAG: [[#@LINE+1]]:{{.*}}-Waddress-of-packed-member
  global int *member = &packed->second;
  out[2] = pair[0] + *member;
#ifdef WRONG
  // WRONG: [[#@LINE+1]]:{{.*}}error: assigning to {{.*}} from incompatible type
  out[3] = (int2)(1, 2);
  // WRONG: [[#@LINE+1]]:{{.*}}error: array subscript is not an integer
  pair[0.5f] = 1;
#endif
}
