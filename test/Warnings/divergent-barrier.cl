// RUN: python3 %S/Inputs/expect.py divergent-barrier %s -cl-std=CL2.0
// RUN: python3 %S/Inputs/expect.py divergent-barrier %s -cl-std=CL2.0 -O0
// RUN: python3 %S/Inputs/expect.py divergent-barrier %s -cl-std=CLC++ -fsyntax-only
// RUN: clc-compile %s -cl-std=CL2.0 -fsyntax-only 2>&1 | FileCheck %s

#define SYNC barrier(CLK_LOCAL_MEM_FENCE)
#define LID get_local_id(0)
#define GID get_global_id(0)
#define KERNEL(name) kernel void name(global int *v, int n)
#define GROUP(x, y) __attribute__((reqd_work_group_size(x, y, 1)))

// CHECK: [[@LINE+4]]:5: warning: only some work-items of a group may reach this barrier
// CHECK: [[@LINE+2]]:7: note: this condition can differ between them
KERNEL(inBranch) {
  if (get_local_id(0) == 0)
    barrier(CLK_LOCAL_MEM_FENCE); // warns
}

// CHECK: [[@LINE+6]]:5: warning: only some work-items of a group may reach this call, which has a
// CHECK: [[@LINE+4]]:7: note: this condition
// CHECK: [[@LINE+1]]:26: note: the barrier is here
static void sync(void) { work_group_barrier(CLK_LOCAL_MEM_FENCE); }
KERNEL(inCall) {
  if (get_local_id(0) < 5)
    sync(); // warns
}

KERNEL(afterReturn) {
  if (GID >= n)
    return;
  SYNC; // warns
}

KERNEL(inReduction) {
  int lid = LID;
  for (int half_ = get_local_size(0) / 2; half_ > 0; half_ /= 2)
    if (lid < half_) {
      v[lid] += v[lid + half_];
      SYNC; // warns
    }
}

KERNEL(inLoops) {
  for (int i = LID; i < n; i += get_local_size(0))
    SYNC; // warns
  for (int i = LID; i < 100; i += 64)
    SYNC; // warns
  for (int i = 0; i < n; ++i) {
    SYNC; // warns
    if (v[GID + i] == 0)
      break;
  }
  for (int i = 0; i < n; ++i) {
    SYNC;
    if (v[GID + i] == 0)
      continue;
    SYNC; // warns
  }
  do {
    SYNC; // warns
  } while (atomic_inc(v) < n);
  SYNC;
}

KERNEL(inSwitch) {
  switch (LID % 3) {
  case 1:
    SYNC; // warns
    break;
  }
  SYNC;
}

static int place(void) { return GID; }
static void syncIf(int wanted) {
  if (wanted)
    SYNC; // warns
}
KERNEL(throughValues) {
  int isFirst = 0;
  if (LID == 0)
    isFirst = 1;
  if (isFirst)
    SYNC; // warns
  if (place() < n)
    SYNC; // warns
  int2 at = (int2)((int)GID, (int)get_global_id(1));
  if (at.x < n && at.y < n)
    SYNC; // warns
  syncIf(LID > 3);
}

// None of the rest may warn.

KERNEL(sameForAll) {
  if (n > 0 && get_group_id(0) == 0 && v[get_group_id(0)] < get_local_size(0))
    SYNC;
  if (LID == 0)
    v[0] = 1;
  SYNC;
  for (int i = LID; i < n; i += get_local_size(0))
    if (v[i] == 0)
      break;
  SYNC;
  if (get_group_id(0) >= n)
    return;
  SYNC;
  if (GID >= n)
    return;
}

KERNEL(idsOfTheGroup) {
  if (GID / get_local_size(0) < n || GID - LID < n || (GID >> 6) < n || (GID & ~63) < n)
    SYNC;
  if (LID < get_local_size(0) && GID < get_global_size(0))
    SYNC;
  if (work_group_any(v[GID]) || sub_group_broadcast(v[GID], 0))
    SYNC;
}

KERNEL(equalTrips) {
  for (int i = LID; i < LID + 4; ++i)
    SYNC;
  for (int i = LID; i < 256; i += 64)
    SYNC;
  for (int i = LID; i < n * get_local_size(0); i += get_local_size(0))
    SYNC;
}

static void clear(int *x) { *x = 0; }
static void syncWhen(int wanted) {
  if (wanted)
    SYNC;
}
KERNEL(madeSameAgain) {
  int i;
  for (i = LID; i < n; i += 64)
    v[i] = 0;
  for (i = 0; i < n; ++i)
    SYNC;
  int x = LID;
  clear(&x);
  local int isDone;
  if (LID == 0)
    isDone = v[GID];
  SYNC;
  int2 mixed = (int2)((int)LID, n);
  if (x || isDone || mixed.y)
    SYNC;
  syncWhen(n);
}

KERNEL(neverTaken) {
  if (0 && LID)
    SYNC;
  if (n) {
    if (LID)
      return;
  } else {
    SYNC;
  }
}

KERNEL(innerExits) {
  for (int i = 0; i < n; ++i) {
    switch (n) {
    case 0:
      if (LID)
        break;
      v[0] = 1;
    }
    do {
      if (LID)
        break;
    } while (0);
    SYNC;
  }
  if (LID < 32)
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
}

GROUP(64, 1) KERNEL(knownSize) {
  if (LID < 64 && GID < 128 && get_global_id(1) < n)
    SYNC;
}
