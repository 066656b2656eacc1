// RUN: clc-compile %s -Werror=unknown-warning-option -Wunknown-pragmas --embed-source -o %t.clpack 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: exits 0 clc-compile %s -w -o %t.spv | count 0
// RUN: exits 1 clc-compile %s -DSTRICT -Wno-divergent-barrier -o %t.spv | grep 'error: only some work-items' | count 1

#define UNEVEN if (get_local_id(0) == 0) barrier(CLK_LOCAL_MEM_FENCE)

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wdivergent-barrier"
kernel void silenced(void) { UNEVEN; }
#pragma clang diagnostic pop

// CHECK: pragmas.cl:[[@LINE+1]]:{{.*}} warning: only some work-items
kernel void restored(void) { UNEVEN; }

#define QUIETLY(what) \
  _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wdivergent-barrier\"") \
  what _Pragma("GCC diagnostic pop")
kernel void inMacro(void) { QUIETLY(UNEVEN;) }

kernel void before(global float *v) { *v *= 0.1f + *v * 0.1; }
#pragma clang diagnostic warning "-Wdouble-literal"
// CHECK: pragmas.cl:[[@LINE+1]]:{{.*}} warning: this literal is a double
kernel void after(global float *v) { *v = *v * 0.1; }

#pragma clang diagnostic ignored "-Weverything"
kernel void nothing(void) { UNEVEN; }

#ifdef STRICT
#pragma clang diagnostic error "-Wdivergent-barrier"
kernel void strict(void) { UNEVEN; }
#endif
