// The instructions on integers, bits and addresses.

#include "Arithmetic.h"

#include <algorithm>
#include <bit>

namespace interpreter {
namespace {

Wider valueOf(Type type, Word bits) {
  bits = type.fit(bits);
  return type.kind == 's' ? Wider(static_cast<std::int64_t>(bits)) : Wider(bits);
}

Word lowBits(Word count) { return count >= 64 ? ~Word(0) : (Word(1) << count) - 1; }
Word unsignedOf(const Instruction &instruction, Word value) {
  return value & lowBits(instruction.type.bits);
}

} // namespace

Word add(const Instruction &, const Sources &in) { return in[0] + in[1]; }
Word subtract(const Instruction &, const Sources &in) { return in[0] - in[1]; }
Word negate(const Instruction &, const Sources &in) { return -in[0]; }
Word bitAnd(const Instruction &, const Sources &in) { return in[0] & in[1]; }
Word bitOr(const Instruction &, const Sources &in) { return in[0] | in[1]; }
Word bitXor(const Instruction &, const Sources &in) { return in[0] ^ in[1]; }
Word bitNot(const Instruction &, const Sources &in) { return ~in[0]; }
Word select(const Instruction &, const Sources &in) { return in[2] & 1 ? in[0] : in[1]; }

Word absolute(const Instruction &instruction, const Sources &in) {
  return valueOf(instruction.type, in[0]) < 0 ? -in[0] : in[0];
}

Word minimum(const Instruction &instruction, const Sources &in) {
  return std::min(valueOf(instruction.type, in[0]), valueOf(instruction.type, in[1]));
}

Word maximum(const Instruction &instruction, const Sources &in) {
  return std::max(valueOf(instruction.type, in[0]), valueOf(instruction.type, in[1]));
}

Word multiply(const Instruction &instruction, const Sources &in) {
  Wider product = 0;
  // Two unsigned 64-bit factors overflow, but leave the right bits.
  __builtin_mul_overflow(valueOf(instruction.type, in[0]), valueOf(instruction.type, in[1]),
                         &product);
  return instruction.has(Hi) ? product >> instruction.type.bits : product;
}

Word multiplyAdd(const Instruction &instruction, const Sources &in) {
  return multiply(instruction, in) + in[2];
}

Word divide(const Instruction &instruction, const Sources &in) {
  Wider divisor = valueOf(instruction.type, in[1]);
  return divisor ? valueOf(instruction.type, in[0]) / divisor : -1;
}

Word remainder(const Instruction &instruction, const Sources &in) {
  Wider divisor = valueOf(instruction.type, in[1]);
  return divisor ? valueOf(instruction.type, in[0]) % divisor : -1;
}

Word dotProduct(const Instruction &instruction, const Sources &in) {
  Word sum = in[2];
  for (unsigned shift = 0; shift < 32; shift += 8)
    sum += Type{instruction.type.kind, 8}.fit(in[0] >> shift) *
           Type{instruction.sourceType.kind, 8}.fit(in[1] >> shift);
  return sum;
}

Word shiftLeft(const Instruction &instruction, const Sources &in) {
  auto count = static_cast<std::uint32_t>(in[1]);
  return count < instruction.type.bits ? in[0] << count : 0;
}

Word shiftRight(const Instruction &instruction, const Sources &in) {
  return valueOf(instruction.type, in[0]) >> std::min<std::uint32_t>(in[1], 64);
}

Word funnelShift(const Instruction &instruction, const Sources &in) {
  Word both = in[1] << 32 | static_cast<std::uint32_t>(in[0]);
  Word count = instruction.has(Wrap) ? in[2] & 31 : std::min<std::uint32_t>(in[2], 32);
  return instruction.has(Left) ? both << count >> 32 : both >> count;
}

Word countBits(const Instruction &instruction, const Sources &in) {
  return std::popcount(unsignedOf(instruction, in[0]));
}

Word countLeadingZeros(const Instruction &instruction, const Sources &in) {
  return instruction.type.bits - std::bit_width(unsignedOf(instruction, in[0]));
}

Word reverseBits(const Instruction &instruction, const Sources &in) {
  Word reversed = 0;
  for (unsigned bit = 0; bit < instruction.type.bits; ++bit)
    reversed = reversed << 1 | (in[0] >> bit & 1);
  return reversed;
}

Word extractField(const Instruction &instruction, const Sources &in) {
  Word start = std::min<Word>(in[1] & 0xff, 64), length = std::min<Word>(in[2] & 0xff, 64);
  Word shifted = valueOf(instruction.type, in[0]) >> start;
  return length ? Type{instruction.type.kind, unsigned(length)}.fit(shifted) : 0;
}

Word insertField(const Instruction &, const Sources &in) {
  Word start = in[2] & 0xff;
  if (start >= 64)
    return in[1];
  Word field = lowBits(in[3] & 0xff) << start;
  return (in[1] & ~field) | (in[0] << start & field);
}

Word permute(const Instruction &, const Sources &in) {
  Word both = in[1] << 32 | static_cast<std::uint32_t>(in[0]), result = 0;
  for (unsigned i = 0; i < 4; ++i) {
    Word choice = in[2] >> 4 * i, byte = both >> 8 * (choice & 7) & 0xff;
    result |= (choice & 8 ? (byte >> 7) * 0xff : byte) << 8 * i;
  }
  return result;
}

Word compareIntegers(const Instruction &instruction, const Sources &in) {
  auto has = [&](auto... modifiers) { return (instruction.has(modifiers) || ...); };
  Wider left = valueOf(instruction.type, in[0]), right = valueOf(instruction.type, in[1]);
  return left < right   ? has(Ne, Lt, Le, Lo, Ls)
         : left > right ? has(Ne, Gt, Ge, Hi, Hs)
                        : has(Eq, Le, Ge, Ls, Hs);
}

/// An address of another space gives one that faults when it is used.
Word convertAddress(const Instruction &instruction, const Sources &in) {
  Word window = windowOf(instruction.space);
  return instruction.has(To) ? in[0] - window : in[0] + window;
}

Word isInSpace(const Instruction &instruction, const Sources &in) {
  return spaceBehind(in[0]) == instruction.space;
}

Word update(const Instruction &instruction, const Sources &sources, Space space) {
  if (instruction.type == Type{'f', 16})
    return pairAdd(instruction, sources);
  if (instruction.type.kind == 'f') {
    Instruction sum{.type = instruction.type, .modifiers = Word(space == Space::Global) << Ftz};
    return floatAdd(sum, sources);
  }
  constexpr std::pair<Modifier, Compute *> operations[] = {
      {Add, add}, {And, bitAnd}, {Or, bitOr}, {Xor, bitXor}, {Min, minimum}, {Max, maximum}};
  for (auto [modifier, operation] : operations)
    if (instruction.has(modifier))
      return operation(instruction, sources);
  if (instruction.has(Exch))
    return sources[1];
  return unsignedOf(instruction, sources[0] ^ sources[1]) == 0 ? sources[2] : sources[0];
}

} // namespace interpreter
