// Each bit of the result is a function that some work-item saw go wrong. The last warp is partial.
// REQUIRES: intel-runtime, ptxas
// RUN: assembles %t %s -cl-std=CL3.0
// RUN: compile-each-level %t %s -cl-std=CL3.0
// RUN: %{run} k --global 140 --local 70 'int[2]' | FileCheck %s
// CHECK: arg0: 0 140{{$}}

long sumBelow(long n) { return n * (n - 1) / 2; }

kernel void k(global int *out) {
  int item = get_local_id(0), lane = get_sub_group_local_id(), width = get_sub_group_size();
  int wrong = 0, bit = 0;
#define EXPECT(condition) wrong |= !(condition) << bit++
  EXPECT(work_group_reduce_add(item) == sumBelow(70));
  EXPECT(work_group_scan_exclusive_add((long)item << 32) == sumBelow(item) << 32);
  EXPECT(work_group_scan_inclusive_max(item * 0.5) == item * 0.5);
  EXPECT(work_group_scan_exclusive_min(-1.0f * item) == (item ? 1 - item : INFINITY));
  EXPECT(work_group_broadcast(item * 3, 69) == 207);
  EXPECT(work_group_any(item == 69) && !work_group_all(item < 69));
  EXPECT(sub_group_reduce_add(lane) == sumBelow(width));
  EXPECT(sub_group_scan_inclusive_add((float)lane) == sumBelow(lane + 1));
  EXPECT(sub_group_scan_exclusive_max(lane) == (lane ? lane - 1 : INT_MIN));
  EXPECT(sub_group_broadcast(lane + (1l << 40), 1) == 1 + (1l << 40));
  EXPECT(sub_group_shuffle(lane, width - 1 - lane) == width - 1 - lane);
  EXPECT(sub_group_shuffle_xor(lane, 1) == (lane ^ 1));
  EXPECT(sub_group_ballot_bit_count(sub_group_ballot(lane & 1)) == width / 2);
  EXPECT(sub_group_ballot_find_lsb(sub_group_ballot(lane > 0)) == 1);
  EXPECT(sub_group_elect() == (lane == 0));
  EXPECT(sub_group_clustered_reduce_add(lane, 2) == 2 * (lane & ~1) + 1);
  EXPECT(work_group_reduce_add(lane == 0 ? 1 : 0) == get_num_sub_groups());
  if (lane & 1) {
    EXPECT(sub_group_non_uniform_reduce_add(1) == width / 2);
    EXPECT(sub_group_non_uniform_scan_exclusive_add(1) == lane / 2);
    EXPECT(sub_group_broadcast_first(lane) == 1);
  }
  atomic_or(out, wrong);
  atomic_inc(out + 1);
}
