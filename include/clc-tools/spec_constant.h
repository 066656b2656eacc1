/* Specialization constants for OpenCL C and C++ for OpenCL. clc-compile has this header built in.
 *
 *   CLC_SPEC_CONSTANT(int, taps, 3, 12);
 *
 * declares the constant with id 3, whose value is 12 unless the host or clc-link sets another, and
 * the function `int taps(void)` that reads it. The type is any scalar; the id and the default are
 * constant expressions. Use it at program or namespace scope, in as many files as need it.
 */

#ifndef CLC_TOOLS_SPEC_CONSTANT_H
#define CLC_TOOLS_SPEC_CONSTANT_H

#ifdef __cplusplus
/* Declared here, since one in the user's namespace would not be the builtin. */
template <typename T>
T __spirv_SpecConstant(int, T);
#define __CLC_SPEC_DECLARE(type)
#else
/* Declared on use, since a declaration with half or double needs the extension. */
#define __CLC_SPEC_DECLARE(type) type __attribute__((overloadable)) __spirv_SpecConstant(int, type);
#endif

/* Clang's type classes 1 to 4 are integers, characters, enums and bool; 8 is floating point. */
#define __CLC_SPEC_IS_SCALAR(kind) (((kind) >= 1 && (kind) <= 4) || (kind) == 8)

/* The enumerator tells the compiler the name. The last line takes the user's semicolon. */
#define CLC_SPEC_CONSTANT(type, name, id, value)                                                   \
  enum { __clc_spec_id_##name = (int)(id) };                                                       \
  __CLC_SPEC_DECLARE(type)                                                                         \
  static inline __attribute__((always_inline, unused)) type name(void) {                           \
    return __spirv_SpecConstant(__clc_spec_id_##name, (type)(value));                              \
  }                                                                                                \
  __extension__ _Static_assert(__CLC_SPEC_IS_SCALAR(__builtin_classify_type((type)0)),             \
                               "a specialization constant must be a scalar");                      \
  __extension__ _Static_assert(__builtin_constant_p((type)(value)),                                \
                               "the default of a specialization constant must be a constant")

#endif
