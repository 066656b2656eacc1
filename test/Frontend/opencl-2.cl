// The features of OpenCL C 2.0, at both address sizes, and with debug information.
// RUN: compile-each-level %t %s -cl-std=CL2.0
// RUN: spirv-dis %t.O2.spv | FileCheck %s
// RUN: compile-each-level %t %s -cl-std=CL3.0 --address-bits=32
// RUN: compile-each-level %t %s -cl-std=CL3.0 --whole-program --strip
// RUN: compile-each-level %t %s -cl-std=CL2.0 -g
// RUN: compile-each-level %t %s -cl-std=CL2.0 -g -cl-ext=+cl_khr_spirv_extended_debug_info
// CHECK-DAG: OpReadPipe
// CHECK-DAG: OpReservedWritePipe
// CHECK-DAG: OpEnqueueKernel
// CHECK-DAG: OpGetKernelWorkGroupSize
// CHECK-DAG: OpGenericCastToPtrExplicit
// CHECK-DAG: OpGroupIAdd
// CHECK-DAG: OpGroupAsyncCopy

typedef struct Node { global struct Node *next; float4 value; } Node;
enum Mode { Fast, Exact };
global Node tail;
global Node head = {&tail, (float4)(1, 2, 3, 4)};
global atomic_int counter = ATOMIC_VAR_INIT(3);
constant char *constant words[] = {"one", "two"};
int (^const twice)(int) = ^(int x) { return 2 * x; };

kernel void pipes(read_only pipe Node in, write_only pipe int out) {
  Node node;
  int packet = read_pipe(in, &node) + get_pipe_num_packets(in);
  reserve_id_t id = work_group_reserve_write_pipe(out, 1);
  if (is_valid_reserve_id(id) && write_pipe(out, id, 0, &packet) == 0)
    work_group_commit_write_pipe(out, id);
}

kernel void child(global int *out) { *out = twice(*out); }

kernel void parent(global int *out, int n, queue_t queue) {
  clk_event_t done, marker = create_user_event();
  size_t sizes[2] = {n, 2};
  void (^block)(void) = ^{ child(out + n); };
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_2D(sizes), 1, &marker, &done, block);
  enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(n, 1), 0, NULL, NULL,
                 ^(local void *a, local void *b) { *out = a == b; }, 4u, (uint)n);
  out[1] = get_kernel_work_group_size(block) + get_kernel_preferred_work_group_size_multiple(block);
  enqueue_marker(queue, 1, &done, NULL);
  release_event(done);
  block();
}

int where(int *pointer) { return to_global(pointer) ? 1 : to_local(pointer) ? 2 : !pointer; }

kernel void memory(global int *out, local int *scratch, enum Mode mode) {
  static global int calls;
  local int tile[16];
  int own = ++calls;
  event_t copy = async_work_group_copy(tile, out, 16, 0);
  wait_group_events(1, &copy);
  out[0] = where(out) + where(mode == Fast ? (int *)scratch : &own) + where(NULL) + get_fence(out);
  out[1] = work_group_reduce_add(tile[own]) + atomic_fetch_add(&counter, 1) + head.next->value.y;
  printf("%s %d %v2hd\n", words[own & 1], own, (short2)own);
}
