// Each kind of bad access is found at its line, and is skipped. Inputs/launch.py says what the
// arguments are. A comment gives the access, its bytes, its offset, the object and that one's size.

// REQUIRES: intel-runtime, pocl-runtime
// RUN: %{fresh} && expect="python3 %S/Inputs/expect-bad.py %s buffers builtins variables traced"
// RUN: %{on-intel-runtime} $expect right objects newer -- clc-run --check -- %{launch} --options=-cl-std=CL3.0 | FileCheck %s
// RUN: %{on-pocl-runtime} $expect right objects -- clc-run --check -- %{launch} | FileCheck %s
// RUN: %{on-ptx} $expect right -- clc-run --check -- %{launch} --options=-DNO_IMAGES | FileCheck %s
// RUN: %{on-intel-runtime} $expect right -- clc-run --check -- %{launch} --link --options=-cl-opt-disable | FileCheck %s

// CHECK: buffers: 0 0 2 3 4 5 6 7 8 9 10 11 12 13 14 15
// CHECK: right: 3 2 1 0 14 16 18 20 4 4 4 4 12 13 14 15
// CHECK: <source>:[[@LINE+9]]:{{[0-9]+}}: note: in kernel 'buffers', work-item (3, 0, 0)
// CHECK-NEXT: a[13 + i] = 13 + i;
// CHECK: note: kernel 'right' has 1 unchecked access whose pointer can't be traced
// CHECK: error: bad accesses at

typedef struct { int key, values[3]; } Entry;

kernel void buffers(global int *a, constant int *fixed, global int *null, int n) {
  int i = get_global_id(0);
  a[13 + i] = 13 + i;                                  // bad: write 4 at 64 of a 64
  a[1] = a[n];                                         // bad: read 4 at 64 of a 64
  a[15 - n] = 1;                                       // bad: write 4 at -4 of a 64
  a[(long)n << 36] = 1;                                // bad: write 4 at 4398046511104 of a 64
  a[0] = fixed[n + 1];                                 // bad: read 4 at 68 of fixed 64
  *null = 1;                                           // bad: write 4 at 0 of null 0
  ((global char *)a)[4 * n] = 1;                       // bad: write 1 at 64 of a 64
  ((global long *)(a + 2))[7] = 1;                     // bad: write 8 at 64 of a 64
  ((global int4 *)a)[n / 4] = 1;                       // bad: write 16 at 64 of a 64
  ((global Entry *)a)[4].values[1] = 1;                // bad: write 4 at 72 of a 64
  *(global Entry *)(a + 13) = *(global Entry *)a;      // bad: write 16 at 52 of a 64
  *(global Entry *)(a + 4) = *(global Entry *)(a + n); // bad: read 16 at 64 of a 64
}

kernel void builtins(global int *a, local int *scratch, int n) {
  global float *f = (global float *)a;
  a[0] = vload4(3, a + 1).x;                    // bad: read 16 at 52 of a 64
  vstore3((int3)(1), 5, a);                     // bad: write 12 at 60 of a 64
  f[1] = vload_half(2 * n, (global half *)a);   // bad: read 2 at 64 of a 64
  vstorea_half3((float3)n, 8, (global half *)a); // bad: write 6 at 64 of a 64
  atomic_inc(a + n);                            // bad: atomic 4 at 64 of a 64
  while (atomic_cmpxchg(scratch + 8, 0, 1)) {}  // bad: atomic 4 at 32 of scratch 32
  f[2] = modf(f[3], f + n);                     // bad: write 4 at 64 of a 64
  f[4] = frexp((float2)(n), (global int2 *)a + 8).x; // bad: write 8 at 64 of a 64
  event_t e = async_work_group_copy(scratch, a, 9, 0); // bad: write 36 at 0 of scratch 32
  e = async_work_group_strided_copy(scratch, a, 5, 4, e); // bad: read 68 at 0 of a 64
  e = async_work_group_copy((global int2 *)a + 6, (local int2 *)scratch, 3, e); // bad: write 24 at 48 of a 64
  wait_group_events(1, &e);
}

constant int primes[] = {2, 3, 5, 7};

kernel void variables(global int *a, local int *scratch, int n) {
  local int tile[4][2];
  int own[4], scalar = n;
  scratch[n / 2] = 1;             // bad: write 4 at 32 of scratch 32
  tile[n / 4][1] = 1;             // bad: write 4 at 36 of tile 32
  for (int i = 0; i <= n / 4; i++)
    own[i] = i;                   // bad: write 4 at 16 of own 16
  a[0] = own[15 - n];             // bad: read 4 at -4 of own 16
  a[1] = primes[n / 4];           // bad: read 4 at 16 of primes 16
  a[2] = (&scalar)[n - 15];       // bad: read 4 at 4 of scalar 4
  Entry entry = {n};
  a[3] = entry.values[n - 13];    // bad: read 4 at 16 of entry 16
}

typedef struct { global int *start; int size; } View;

// Called by traced
__attribute__((noinline)) void put(global int *p, int i) { p[i] = 1; } // bad: write 4 at 68 of a 64
int fifth(const int *p) { return p[4]; }            // bad: read 4 at 16 of four 16
int last(const View *view) { return view->start[view->size]; } // bad: read 4 at 64 of b 64
global int *skip(global int *p, int count) { return p + count; }

kernel void traced(global int *a, global int *b, int n) {
  int four[4] = {n};
  View view = {b, n};
  put(a + 1, n);
  a[0] = fifth(four) + last(&view);
  *skip(b, n + 2) = 1;                          // bad: write 4 at 72 of b 64
  (n > 3 ? b : a)[n] = 1;                       // bad: write 4 at 64 of b 64
  for (global int *p = b; p <= b + n; p++)
    *p = 1;                                     // bad: write 4 at 64 of b 64
  *(global int *)(((size_t)a + 4 * n + 3) & ~3ul) = 1; // bad: write 4 at 64 of a 64
  global int *from = a, *to = b;
  for (int round = 0; round < n; round++) {
    to[round == 3 ? n : 1] = from[2];           // bad: write 4 at 64 of a 64
    global int *old = from;
    from = to, to = old;
  }
}

// Each access here touches the very ends of its object, or is not made.
kernel void right(global int *a, local int *scratch, int n) {
  int i = get_global_id(0), own[4];
  event_t e = async_work_group_copy(scratch, a + 8, 8, 0);
  e = async_work_group_copy(scratch + 9, a + n + 1, n - 16, e);
  wait_group_events(1, &e);
  for (int k = 0; k < n / 4; k++)
    own[k] = 3 - k;
  global int *rows[] = {a, a + 4}, *end = a + n;
  int next = rows[n / 16][2] + i < n ? (end - 16)[6] + 2 * i : end[1];
  barrier(CLK_GLOBAL_MEM_FENCE);
  a[i] = own[i];
  a[4 + i] = next + scratch[0];
  a[8 + i] = vload4(1, scratch).w - 11;
}

#ifndef NO_IMAGES
kernel void objects(global int *part, global int *svm, write_only image2d_t image, global int *a) {
  part[8] = 1;                                // bad: write 4 at 32 of part 32
  svm[-4] = svm[11];
  svm[12] = 1;                                // bad: write 4 at 64 of svm 64
  write_imagef(image, (int2)(3, 1), 1.0f);
  write_imagef(image, (int2)(3, a[2]), 1.0f); // bad: 'image' with y = 2
  write_imagef(image, (int2)(-1, 0), 1.0f);   // bad: 'image' with x = -1
}
#endif

#ifdef __opencl_c_generic_address_space
global int counters[2];

// Called by newer
void clear(int *p, int i) { p[i] = 0; } // bad: write 4 at 32 of scratch 32

kernel void newer(global int *a, local int *scratch, int n) {
  int expected = 0;
  clear(n > 3 ? (int *)scratch : (int *)a, 8);
  counters[n / 8] = 1;                              // bad: write 4 at 8 of counters 8
  to_global((int *)a)[n] = 1;                       // bad: write 4 at 64 of a 64
  atomic_store((global atomic_int *)a + n, 1);      // bad: atomic 4 at 64 of a 64
  while (!atomic_compare_exchange_strong((global atomic_int *)a + n, &expected, 1)) {} // bad: atomic 4 at 64 of a 64
}
#endif
