// The instructions that are known, each with the types and the modifiers that it may have.

#include "Arithmetic.h"
#include "Thread.h"

#include <algorithm>
#include <charconv>

namespace interpreter {
namespace {

template <typename... Modifiers>
constexpr Word set(Modifiers... modifiers) {
  return ((Word(1) << modifiers) | ...);
}

constexpr Word rounding = set(Rn, Rz, Rm, Rp), flags = set(Ftz, Sat), rough = set(Approx, Ftz);
constexpr Word orders = set(Eq, Ne, Lt, Le, Gt, Ge);

/// Lists of types, each with a blank after it. "- " stands for none.
constexpr const char *integers = "u16 u32 u64 s16 s32 s64 ", *floats = "f32 f64 ";
constexpr const char *logical = "pred b16 b32 b64 ", *words = "b32 b64 ", *untyped = "- ";
constexpr const char *comparable = "b16 b32 b64 u16 u32 u64 s16 s32 s64 ";
constexpr const char *anyType = "pred b8 b16 b32 b64 u8 u16 u32 u64 s8 s16 s32 s64 f16 f32 f64 ";

constexpr Type halfPair = {'h', 32};

constexpr std::size_t anyCount = -1;

struct Opcode {
  std::string_view name;
  std::string_view types;
  std::size_t operandCount;
  Word modifiers;
  Compute *compute;
  void (Thread::*execute)(const Instruction &) = nullptr;
};

/// The first row that fits counts.
const Opcode opcodes[] = {
    // NVIDIA's assembler lets abs and neg of the lowest s16 give 32768, so they are left out.
    {"abs", "s32 s64 ", 2, 0, absolute},
    {"neg", "s32 s64 ", 2, 0, negate},
    {"add", integers, 3, 0, add},
    {"sub", integers, 3, 0, subtract},
    {"add", integers, 3, set(Cc), nullptr, &Thread::addInChain<false, false>},
    {"addc", integers, 3, set(Cc), nullptr, &Thread::addInChain<false, true>},
    {"sub", integers, 3, set(Cc), nullptr, &Thread::addInChain<true, false>},
    {"subc", integers, 3, set(Cc), nullptr, &Thread::addInChain<true, true>},
    {"mul", integers, 3, set(Lo, Hi, Wide), multiply},
    {"mad", integers, 4, set(Lo, Hi, Wide), multiplyAdd},
    {"div", integers, 3, 0, divide},
    {"rem", integers, 3, 0, remainder},
    {"min", integers, 3, 0, minimum},
    {"max", integers, 3, 0, maximum},
    {"dp4a", "u32 s32 ", 4, 0, dotProduct},
    {"and", logical, 3, 0, bitAnd},
    {"or", logical, 3, 0, bitOr},
    {"xor", logical, 3, 0, bitXor},
    {"not", logical, 2, 0, bitNot},
    {"shl", "b16 b32 b64 ", 3, 0, shiftLeft},
    {"shr", comparable, 3, 0, shiftRight},
    {"shf", "b32 ", 4, set(Left, Right, Wrap, Clamp), funnelShift},
    {"popc", words, 2, 0, countBits},
    {"clz", words, 2, 0, countLeadingZeros},
    {"brev", words, 2, 0, reverseBits},
    {"bfe", "u32 u64 s32 s64 ", 4, 0, extractField},
    {"bfi", words, 5, 0, insertField},
    {"prmt", "b32 ", 4, 0, permute},
    {"setp", comparable, 3, orders | set(Lo, Ls, Hi, Hs), compareIntegers},
    {"selp", anyType, 4, 0, select},

    {"abs", floats, 2, set(Ftz), floatAbsolute},
    {"neg", floats, 2, set(Ftz), floatNegate},
    {"add", floats, 3, rounding | flags, floatAdd},
    {"sub", floats, 3, rounding | flags, floatSubtract},
    {"mul", floats, 3, rounding | flags, floatMultiply},
    {"fma", floats, 4, rounding | flags, floatFma},
    {"add", "f16x2 ", 3, set(Rn), pairAdd},
    {"sub", "f16x2 ", 3, set(Rn), pairSubtract},
    {"mul", "f16x2 ", 3, set(Rn), pairMultiply},
    {"fma", "f16x2 ", 4, set(Rn), pairFma},
    {"div", floats, 3, rounding | rough | set(Full), floatDivide},
    {"rcp", floats, 2, rounding | rough, floatReciprocal},
    {"sqrt", floats, 2, rounding | rough, floatRoot},
    {"rsqrt", floats, 2, rough, floatReciprocalRoot},
    {"sin", "f32 ", 2, rough, floatSine},
    {"cos", "f32 ", 2, rough, floatCosine},
    {"ex2", "f32 ", 2, rough, floatExp2},
    {"lg2", "f32 ", 2, rough, floatLog2},
    {"min", floats, 3, set(Ftz), floatMinimum},
    {"max", floats, 3, set(Ftz), floatMaximum},
    {"copysign", floats, 3, 0, copySign},
    {"setp", floats, 3, orders | set(Equ, Neu, Ltu, Leu, Gtu, Geu, Num, Nan, Ftz), compareFloats},
    {"cvt", anyType, 2, rounding | flags | set(Rni, Rzi, Rmi, Rpi), convert},

    {"mov", anyType, anyCount, 0, nullptr, &Thread::move},
    {"ld", anyType, anyCount, set(V2, V4, Volatile, Nc, Cta, Sys), nullptr, &Thread::loadVector},
    {"st", anyType, anyCount, set(V2, V4, Volatile, Cta, Sys), nullptr, &Thread::storeVector},
    {"atom", "b32 b64 u32 u64 s32 s64 ", 3, set(Add, And, Or, Xor, Min, Max, Exch, Cta, Sys),
     nullptr, &Thread::atomic},
    {"atom", "f16 f32 f64 ", 3, set(Add), nullptr, &Thread::atomic},
    {"atom", words, 4, set(Cas), nullptr, &Thread::atomic},
    {"cvta", "u64 ", 2, set(To), convertAddress},
    {"isspacep", untyped, 2, 0, isInSpace},
    {"membar", untyped, 0, set(Cta, Gl, Sys), nullptr, &Thread::fence},

    {"bra", untyped, 0, set(Uni), nullptr, &Thread::branch},
    {"call", untyped, anyCount, set(Uni), nullptr, &Thread::call},
    {"ret", untyped, 0, 0, nullptr, &Thread::leave},
    {"exit", untyped, 0, 0, nullptr, &Thread::exit},
    {"trap", untyped, 0, 0, nullptr, &Thread::trap},
    {"bar", untyped, 1, set(Sync, Warp), nullptr, &Thread::wait},
    {"activemask", "b32 ", 1, 0, nullptr, &Thread::wait},
    {"shfl", "b32 ", 5, set(Sync, Idx), nullptr, &Thread::wait},
    {"vote", "pred b32 ", 3, set(Sync, All, Any, Ballot), nullptr, &Thread::wait}};

constexpr std::string_view modifierNames[] = {
#define CLC_SPELLING(name, spelling) #spelling,
    CLC_PTX_MODIFIERS(CLC_SPELLING)
#undef CLC_SPELLING
};

/// False if the part is unknown.
bool decodePart(std::string_view part, Instruction &instruction) {
  // Threads take turns, so every access is ordered; and halves are never flushed.
  constexpr std::string_view alwaysMet[] = {"acq_rel", "acquire", "release", "gpu", "noftz"};
  if (std::ranges::count(alwaysMet, part) > 0)
    return true;
  if (std::optional<Type> type = typeNamed(part)) {
    (instruction.type.bits ? instruction.sourceType : instruction.type) = *type;
    return true;
  }
  if (std::optional<Space> space = spaceNamed(part)) {
    instruction.space = *space;
    return true;
  }
  const auto *modifier = std::ranges::find(modifierNames, part);
  instruction.modifiers |= set(modifier - modifierNames);
  return modifier != std::end(modifierNames);
}

std::string spell(Type type) {
  if (type == halfPair)
    return "f16x2";
  return type.kind == 'p' ? "pred" : type.kind ? type.kind + std::to_string(type.bits) : "-";
}

} // namespace

std::optional<Type> typeNamed(std::string_view name) {
  if (name == "f16x2")
    return halfPair;
  if (name == "pred")
    return Type{'p', 1};
  if (name.empty() || std::string_view(anyType).find(" " + std::string(name) + " ") == name.npos)
    return std::nullopt;
  Type type{name[0]};
  std::from_chars(name.data() + 1, name.data() + name.size(), type.bits);
  return type;
}

void decode(std::string_view name, Instruction &instruction) {
  bool isKnown = true;
  for (std::size_t dot = name.find('.'); dot != name.npos;) {
    std::size_t start = dot + 1;
    dot = name.find('.', start);
    isKnown &= decodePart(name.substr(start, dot - start), instruction);
  }
  std::string type = spell(instruction.type) + " ";
  for (const Opcode &opcode : opcodes)
    if (isKnown && opcode.name == name.substr(0, name.find('.')) &&
        opcode.types.find(type) != name.npos && (instruction.modifiers & ~opcode.modifiers) == 0 &&
        (opcode.operandCount == anyCount || opcode.operandCount == instruction.operands.size())) {
      instruction.compute = opcode.compute;
      instruction.execute = opcode.execute;
      return;
    }
  throw Fault("unknown instruction '" + std::string(name) + "'");
}

} // namespace interpreter
