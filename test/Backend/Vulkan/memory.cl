// What Vulkan's own pointers can't do, with words alone too.
// REQUIRES: vulkan
// NOT AS PTX and NOT AS VULKAN a second time.
// RUN: clc-compile -cl-std=CL2.0 %s -o %t.spv
// RUN: all() { \
// RUN:   "$@" %t.spv bytes --global 8 --local 8 'uchar[8]' && \
// RUN:   "$@" %t.spv mixed --global 4 --local 4 'int[4]' && \
// RUN:   "$@" %t.spv anywhere --global 3 --local 3 'int[3]:5' && \
// RUN:   "$@" %t.spv list 'int[1]:2' && \
// RUN:   "$@" %t.spv scratch --global 4 --local 4 'long[4]' local:4 local:32 && \
// RUN:   "$@" %t.spv groups --global 40 --local 40 'long[2]' && \
// RUN:   "$@" %t.spv optional 'int[2]' null && \
// RUN:   "$@" %t.spv large 'int[1]:150000'; }
// RUN: all %{on-vulkan} run-kernel | FileCheck %s
// RUN: %if swiftshader %{ all %{on-vulkan-mobile} run-kernel | FileCheck %s %}

// Neighbours store the bytes of one word.
// CHECK: arg0: 5 6 7 8 1 2 3 4
kernel void bytes(global uchar *out) {
  local uint words[2];
  uint id = get_local_id(0);
  ((local uchar *)words)[id] = id + 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[id] = words[1 - id / 4] >> 8 * (id % 4);
}

typedef struct {
  short number;
  uchar low, high;
} Mixed;

// Shorts and bytes share an array, and neighbours store the two bytes after a short.
// CHECK: arg0: -988 -988 -1966 -1966
kernel void mixed(global int *out) {
  local Mixed all[2];
  uint id = get_local_id(0);
  local Mixed *own = all + id / 2;
  if (id % 2) {
    own->high = id + 1;
  } else {
    own->number = -1000 * (id / 2 + 1);
    own->low = id + 1;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  out[id] = own->number + 10 * own->low + own->high;
}

__attribute__((noinline)) int bump(int *place) {
  return atomic_fetch_add((atomic_int *)place, 1) + *place + 100 * (to_local(place) != 0);
}

// CHECK: arg0: 11 115 19
kernel void anywhere(global int *out) {
  local int shared;
  int own = 9, id = get_local_id(0);
  shared = 7;
  barrier(CLK_LOCAL_MEM_FENCE);
  int *volatile places[] = {out, &shared, &own};
  out[id] = bump(places[id]);
}

typedef struct Node {
  struct Node *next;
  char weight;
} Node;
global Node last = {0, 3};

// The list runs from private to global memory.
// CHECK: arg0: 123
kernel void list(global int *out) {
  Node nodes[2] = {{&nodes[1], 1}, {&last, 2}};
  int digits = 0;
  for (Node *node = &nodes[*out - 2]; node; node = node->next)
    digits = 10 * digits + node->weight;
  *out = digits;
}

// One pointer may be in either argument.
// CHECK: arg0: 1 12884901888 3 4294967296
kernel void scratch(global long *out, local char *small, local long *wide) {
  uint id = get_local_id(0);
  small[id] = id;
  wide[id] = (long)id << 32;
  barrier(CLK_LOCAL_MEM_FENCE);
  local char *volatile either = id & 1 ? (local char *)&wide[4 - id] : &small[id + 1];
  out[id] = id & 1 ? *(local long *)either : *either;
}

// CHECK: arg0: 3350074490880 39
kernel void groups(global long *out) {
  long sum = work_group_reduce_add((long)get_local_id(0) << 32);
  int before = work_group_scan_exclusive_add(1);
  if (get_local_id(0) == 39)
    vstore2((long2)(sum, before), 0, out);
}

// CHECK: arg0: 5 6
kernel void optional(global int *out, global const int *bias) {
  out[0] = bias ? bias[0] : 5;
  out[1] = 6;
  if (!bias)
    return;
  out[1] = bias[1];
}

// One string of the reflection can't hold this.
constant char table[200000] = {[150000] = 42};

// CHECK: arg0: 42
kernel void large(global int *out) { *out = table[*out]; }
