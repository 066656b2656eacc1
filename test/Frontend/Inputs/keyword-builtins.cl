// The builtins that no header declares, as Clang checks their arguments itself.

#define RESERVED(group)                                                                            \
  reserve_id_t group##from = group##reserve_read_pipe(in, 2);                                      \
  reserve_id_t group##to = group##reserve_write_pipe(out, 2);                                      \
  *sum += read_pipe(in, group##from, 1, &packet) + write_pipe(out, group##to, 1, &packet);         \
  group##commit_read_pipe(in, group##from);                                                        \
  group##commit_write_pipe(out, group##to);

kernel void pipes(read_only pipe float4 in, write_only pipe float4 out, global int *sum) {
  float4 packet;
  *sum = read_pipe(in, &packet) + write_pipe(out, &packet);
  RESERVED() RESERVED(work_group_) RESERVED(sub_group_)
  *sum += get_pipe_num_packets(in) + get_pipe_max_packets(in);
  *sum += get_pipe_num_packets(out) + get_pipe_max_packets(out);
}

int spaces(int *p) { return !to_global(p) + !to_local(p) + !to_private(p); }

kernel void blocks(global int *sum) {
  void (^plain)(void) = ^{ ++*sum; };
  void (^sized)(local void *) = ^(local void *memory) { *sum = *(local int *)memory; };
  queue_t queue = get_default_queue();
  ndrange_t range = ndrange_1D(4);
  clk_event_t first, second;
  *sum = enqueue_kernel(queue, 0, range, plain) + enqueue_kernel(queue, 0, range, sized, 4u);
  *sum += enqueue_kernel(queue, 0, range, 0, 0, &first, plain);
  *sum += enqueue_kernel(queue, 0, range, 1, &first, &second, sized, 4u);
  *sum += get_kernel_work_group_size(plain) + get_kernel_preferred_work_group_size_multiple(sized);
  *sum += get_kernel_sub_group_count_for_ndrange(range, plain);
  *sum += get_kernel_max_sub_group_size_for_ndrange(range, plain);
  printf("%d\n", *sum);
}
