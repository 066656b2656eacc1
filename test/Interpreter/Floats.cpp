// The instructions on floats, and conversions. The processor does the rounding.

#include "Arithmetic.h"

#include <algorithm>
#include <bit>
#include <cfenv>
#include <cmath>

namespace interpreter {
namespace {

/// Holds every number of PTX exactly.
using Exact = long double;

class Rounding {
public:
  explicit Rounding(const Instruction &instruction)
      : mode(instruction.has(Rz) || instruction.has(Rzi)   ? FE_TOWARDZERO
             : instruction.has(Rm) || instruction.has(Rmi) ? FE_DOWNWARD
             : instruction.has(Rp) || instruction.has(Rpi) ? FE_UPWARD
                                                           : FE_TONEAREST) {
    if (mode != FE_TONEAREST)
      std::fesetround(mode);
  }
  ~Rounding() {
    if (mode != FE_TONEAREST)
      std::fesetround(FE_TONEAREST);
  }

private:
  int mode;
};

/// Only the doubles of rcp and rsqrt can be flushed too.
template <typename T>
T flushed(const Instruction &instruction, T value) {
  bool flushes = instruction.has(Ftz) && (sizeof(T) == 4 || instruction.has(Approx));
  return flushes && std::fpclassify(value) == FP_SUBNORMAL ? std::copysign(T(0), value) : value;
}

template <typename T>
T unpack(const Instruction &instruction, Word bits) {
  using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, Word>;
  return flushed(instruction, std::bit_cast<T>(static_cast<Bits>(bits)));
}

template <typename T>
Word pack(const Instruction &instruction, T value) {
  if (instruction.has(Sat))
    value = value > 0 ? std::min<T>(value, 1) : 0;
  value = flushed(instruction, value);
  if constexpr (sizeof(T) == 4)
    return std::isnan(value) ? 0x7fffffff : std::bit_cast<std::uint32_t>(value);
  else
    return std::bit_cast<Word>(value);
}

template <typename T, typename Operation>
Word computeAs(const Instruction &instruction, const Sources &in, Operation operation) {
  Rounding rounding(instruction);
  // Volatile keeps the operation between the changes of the rounding.
  volatile T a = unpack<T>(instruction, in[0]), b = unpack<T>(instruction, in[1]),
             c = unpack<T>(instruction, in[2]);
  volatile T result = operation(T(a), T(b), T(c));
  return pack<T>(instruction, result);
}

template <typename Operation>
Word compute(const Instruction &instruction, const Sources &in, Operation operation) {
  return instruction.type.bits == 32 ? computeAs<float>(instruction, in, operation)
                                     : computeAs<double>(instruction, in, operation);
}

constexpr Word halfSign = 0x8000, halfInfinity = 0x7c00;

Exact fromHalf(Word bits) {
  int exponent = bits >> 10 & 31;
  Exact fraction = bits & 0x3ff;
  Exact size = exponent == 31 ? (fraction ? NAN : INFINITY)
               : exponent     ? std::ldexp(fraction + 1024, exponent - 25)
                              : std::ldexp(fraction, -24);
  return bits & halfSign ? -size : size;
}

Word toHalf(Exact value) {
  Word sign = std::signbit(value) ? halfSign : 0;
  if (!std::isfinite(value))
    return std::isnan(value) ? 0x7fff : sign | halfInfinity;
  // Each mode rounds this as it does all that is larger: to infinity, or to the largest half.
  value = std::clamp<Exact>(value, -65535, 65535);
  int exponent = std::max(std::ilogb(value), -14);
  Word units = std::fabs(std::nearbyint(std::ldexp(value, 10 - exponent)));
  return sign | ((Word(exponent + 14) << 10) + units);
}

Exact exactValue(const Instruction &instruction, Type type, Word bits) {
  if (type.kind == 's')
    return static_cast<std::int64_t>(type.fit(bits));
  if (type.kind != 'f')
    return type.fit(bits);
  return type.bits == 16   ? fromHalf(bits)
         : type.bits == 32 ? unpack<float>(instruction, bits)
                           : unpack<double>(instruction, bits);
}

Word saturated(Exact value, Type type) {
  Exact end = std::ldexp(Exact(1), int(type.bits) - (type.kind == 's'));
  return static_cast<Wider>(std::clamp<Exact>(value, type.kind == 's' ? -end : 0, end - 1));
}

Word signOf(const Instruction &instruction) { return Word(1) << (instruction.type.bits - 1); }

} // namespace

#define CLC_FLOAT_INSTRUCTION(name, result)                                                        \
  Word name(const Instruction &instruction, const Sources &in) {                                   \
    return compute(instruction, in, [](auto a, [[maybe_unused]] auto b, [[maybe_unused]] auto c) { \
      return result;                                                                               \
    });                                                                                            \
  }
CLC_FLOAT_INSTRUCTION(floatAdd, a + b)
CLC_FLOAT_INSTRUCTION(floatSubtract, a - b)
CLC_FLOAT_INSTRUCTION(floatMultiply, (a * b))
CLC_FLOAT_INSTRUCTION(floatFma, std::fma(a, b, c))
CLC_FLOAT_INSTRUCTION(floatNegate, -a)
CLC_FLOAT_INSTRUCTION(floatAbsolute, std::fabs(a))
CLC_FLOAT_INSTRUCTION(floatMinimum, a == b ? (std::signbit(a) ? a : b) : std::fmin(a, b))
CLC_FLOAT_INSTRUCTION(floatMaximum, a == b ? (std::signbit(a) ? b : a) : std::fmax(a, b))
// A GPU's approximations of these may differ in the last bits.
CLC_FLOAT_INSTRUCTION(floatReciprocal, 1 / a)
CLC_FLOAT_INSTRUCTION(floatRoot, std::sqrt(a))
CLC_FLOAT_INSTRUCTION(floatReciprocalRoot, 1 / std::sqrt(Exact(a)))
CLC_FLOAT_INSTRUCTION(floatSine, std::sin(double(a)))
CLC_FLOAT_INSTRUCTION(floatCosine, std::cos(double(a)))
CLC_FLOAT_INSTRUCTION(floatExp2, std::exp2(double(a)))
CLC_FLOAT_INSTRUCTION(floatLog2, std::log2(double(a)))

// An Exact holds each of these results so nearly that it rounds to the same half.
#define CLC_PAIR_INSTRUCTION(name, result)                                                         \
  Word name(const Instruction &, const Sources &in) {                                              \
    Word pair = 0;                                                                                 \
    for (unsigned shift : {0, 16}) {                                                               \
      [[maybe_unused]] Exact a = fromHalf(in[0] >> shift), b = fromHalf(in[1] >> shift),           \
                             c = fromHalf(in[2] >> shift);                                         \
      pair |= toHalf(result) << shift;                                                             \
    }                                                                                              \
    return pair;                                                                                   \
  }
CLC_PAIR_INSTRUCTION(pairAdd, a + b)
CLC_PAIR_INSTRUCTION(pairSubtract, a - b)
CLC_PAIR_INSTRUCTION(pairMultiply, (a * b))
CLC_PAIR_INSTRUCTION(pairFma, (a * b) + c)

Word floatDivide(const Instruction &instruction, const Sources &in) {
  if (!instruction.has(Approx) && !instruction.has(Full))
    return compute(instruction, in, [](auto a, auto b, auto) { return a / b; });
  // As a GPU does, these multiply by a reciprocal of 24 bits, and so round twice.
  return computeAs<float>(instruction, in, [](float a, float b, float) {
    int exponent = 0;
    float reciprocal = 1 / std::frexp(b, &exponent);
    return std::ldexp(double(a) * reciprocal, -exponent);
  });
}

Word copySign(const Instruction &instruction, const Sources &in) {
  return (in[0] & signOf(instruction)) | (in[1] & ~signOf(instruction));
}

Word compareFloats(const Instruction &instruction, const Sources &in) {
  auto has = [&](auto... modifiers) { return (instruction.has(modifiers) || ...); };
  Exact left = exactValue(instruction, instruction.type, in[0]);
  Exact right = exactValue(instruction, instruction.type, in[1]);
  return left < right    ? has(Ne, Lt, Le, Neu, Ltu, Leu, Num)
         : left > right  ? has(Ne, Gt, Ge, Neu, Gtu, Geu, Num)
         : left == right ? has(Eq, Le, Ge, Equ, Leu, Geu, Num)
                         : has(Equ, Neu, Ltu, Leu, Gtu, Geu, Nan);
}

Word convert(const Instruction &instruction, const Sources &in) {
  Type to = instruction.type, from = instruction.sourceType;
  if (to.kind != 'f' && from.kind != 'f' && !instruction.has(Sat))
    return to.fit(from.fit(in[0]));

  Rounding rounding(instruction);
  volatile Exact value = exactValue(instruction, from, in[0]);
  if (instruction.has(Rni) || instruction.has(Rzi) || instruction.has(Rmi) || instruction.has(Rpi))
    value = std::nearbyint(value);
  if (to.kind != 'f' && std::isnan(value))
    return to.bits == 64 || from.bits == 64 ? to.fit(signOf(instruction)) : 0;
  if (to.kind != 'f')
    return saturated(value, to);
  volatile Word bits = to.bits == 16   ? toHalf(value)
                       : to.bits == 32 ? pack<float>(instruction, value)
                                       : pack<double>(instruction, value);
  return bits;
}

} // namespace interpreter
