/* Checks the numbers of the C header and prints its bytes. */

#include "two-variants.h"

#include <stdint.h>
#include <stdio.h>

int main(void) {
  int right = (uintptr_t)two_variants_data % 16 == 0 && two_variants_module_b == 1 &&
              two_variants_kernel_shape_a == 1 && two_variants_kernel_shape_b == 4 &&
              two_variants_sum_b_arg_scale == 3 && two_variants_constant_bias == 3;
  return right && fwrite(two_variants_data, two_variants_size, 1, stdout) == 1 ? 0 : 1;
}
