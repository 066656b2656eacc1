// Sub-group and work-group functions, whatever the size of a sub-group. Each check that fails sets
// its bit. The last sub-group is not full.
// REQUIRES: vulkan
// NOT AS PTX and NOT AS VULKAN a second time.
// RUN: clc-compile -cl-std=CL3.0 %s -o %t.spv
// RUN: %{on-vulkan} run-kernel %t.spv k --global 7,6 --local 7,3 'int[2]' | FileCheck %s
// RUN: %if swiftshader %{ %{on-vulkan-mobile} run-kernel %t.spv k --global 7,6 --local 7,3 'int[2]' | FileCheck %s %}
// CHECK: arg0: 0 42{{$}}

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define EXPECT(condition) wrong |= !(condition) << __COUNTER__

kernel void k(global int *out) {
  int wrong = 0, item = get_local_linear_id();
  int lane = get_sub_group_local_id(), size = get_sub_group_size();
  EXPECT(item == get_sub_group_id() * get_max_sub_group_size() + lane);
  EXPECT(sub_group_reduce_add(1) == size);
  EXPECT(sub_group_scan_inclusive_add(1L << 40) == (lane + 1L) << 40);
  EXPECT(sub_group_scan_exclusive_min((char)-lane) == (lane ? 1 - lane : CHAR_MAX));
  EXPECT(sub_group_scan_exclusive_max((short)-lane) == (lane ? 0 : SHRT_MIN));
  EXPECT(sub_group_reduce_max((half)lane) == size - 1);
  EXPECT(sub_group_broadcast((uchar3)(lane, 2, 3), size - 1).x == size - 1);
  EXPECT(sub_group_shuffle(-(long)lane, size - 1 - lane) == lane + 1 - size);
  EXPECT(sub_group_any(lane == 0) && sub_group_all(lane) == 0);
  EXPECT(sub_group_ballot_bit_count(get_sub_group_ge_mask()) == size - lane);
  EXPECT(sub_group_inverse_ballot(get_sub_group_eq_mask()));
  if (lane & 1) {
    EXPECT(sub_group_elect() == (lane == 1));
    EXPECT(sub_group_broadcast_first(lane) == 1);
    EXPECT(sub_group_non_uniform_reduce_add(1L) == size / 2);
    EXPECT(sub_group_non_uniform_all_equal(lane & 1));
    EXPECT(sub_group_ballot_find_lsb(sub_group_ballot(1)) == 1);
  }
  if (size == get_max_sub_group_size()) {
    EXPECT(sub_group_rotate(lane, 1) == (lane + 1) % size);
    EXPECT(sub_group_shuffle_xor(lane, 1) == (lane ^ 1));
  }
  EXPECT(work_group_scan_inclusive_add(1.0f) == item + 1);
  EXPECT(work_group_scan_exclusive_max(item) == (item ? item - 1 : INT_MIN));
  EXPECT(work_group_broadcast(item, 2, 1) == 9);
  EXPECT(work_group_any(item == 20) && !work_group_all(item));
  atomic_or(out, wrong);
  atomic_inc(out + 1);
}
