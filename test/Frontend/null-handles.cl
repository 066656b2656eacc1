// Null events, queues and reservations, and comparisons with them.
// REQUIRES: intel-runtime
// RUN: compile-each-level %t %s -cl-std=CL2.0 --address-bits=32
// RUN: compile-each-level %t %s -cl-std=CL2.0
// RUN: %{on-intel-runtime} run-each-level %t k --device-queue 'int[5]' int:0 | FileCheck %s
// CHECK: arg0: 1 0 1 0 1{{$}}

kernel void k(global int *out, int zero) {
  clk_event_t made = create_user_event();
  clk_event_t none = CLK_NULL_EVENT;
  if (zero)
    none = made;
  out[0] = none == CLK_NULL_EVENT;
  out[1] = made == none;
  out[2] = is_valid_event(made);
  set_user_event_status(made, CL_COMPLETE);
  release_event(made);

  queue_t queue = CLK_NULL_QUEUE;
  if (zero)
    queue = get_default_queue();
  out[3] = get_default_queue() == CLK_NULL_QUEUE;
  out[4] = queue == CLK_NULL_QUEUE;
}

kernel void reserve(global int *out, read_only pipe int packets) {
  reserve_id_t reservation = CLK_NULL_RESERVE_ID;
  if (*out)
    reservation = reserve_read_pipe(packets, 1);
  *out = is_valid_reserve_id(reservation);
}
