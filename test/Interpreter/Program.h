// PTX, decoded for running. Nothing here is shared with the compiler, whose judge it is.

#ifndef CLC_TEST_INTERPRETER_PROGRAM_H
#define CLC_TEST_INTERPRETER_PROGRAM_H

#include "Memory.h"

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace interpreter {

struct Type {
  char kind = 0; ///< 'b', 'u', 's', 'f', 'h' for two halves, or 'p' for a predicate.
  unsigned bits = 0;

  bool operator==(const Type &) const = default;

  /// Registers hold 64 bits. This keeps those of the type, and extends them by its sign.
  Word fit(Word value) const {
    unsigned spare = 64 - bits;
    value <<= spare;
    return kind == 's' ? static_cast<std::int64_t>(value) >> spare : value >> spare;
  }
};

/// As in "u32".
std::optional<Type> typeNamed(std::string_view name);

// clang-format off
/// The parts of an instruction's name that are no type and no space.
#define CLC_PTX_MODIFIERS(X)                                                                       \
  X(Rn, rn) X(Rz, rz) X(Rm, rm) X(Rp, rp) X(Rni, rni) X(Rzi, rzi) X(Rmi, rmi) X(Rpi, rpi)          \
  X(Ftz, ftz) X(Sat, sat) X(Approx, approx) X(Full, full) X(Lo, lo) X(Hi, hi) X(Wide, wide)        \
  X(Cc, cc) X(Eq, eq) X(Ne, ne) X(Lt, lt) X(Le, le) X(Gt, gt) X(Ge, ge) X(Ls, ls) X(Hs, hs)        \
  X(Equ, equ) X(Neu, neu) X(Ltu, ltu) X(Leu, leu) X(Gtu, gtu) X(Geu, geu) X(Num, num) X(Nan, nan)  \
  X(Left, l) X(Right, r) X(Wrap, wrap) X(Clamp, clamp) X(V2, v2) X(V4, v4) X(Volatile, volatile)   \
  X(Nc, nc) X(To, to) X(Uni, uni) X(Add, add) X(And, and) X(Or, or) X(Xor, xor) X(Min, min)        \
  X(Max, max) X(Exch, exch) X(Cas, cas) X(Sync, sync) X(Warp, warp) X(Idx, idx) X(All, all)        \
  X(Any, any) X(Ballot, ballot) X(Cta, cta) X(Gl, gl) X(Sys, sys)
// clang-format on

enum Modifier : unsigned {
#define CLC_ENUMERATOR(name, spelling) name,
  CLC_PTX_MODIFIERS(CLC_ENUMERATOR)
#undef CLC_ENUMERATOR
};

/// The registers that tell a thread where it is. Each of the first three has an x, a y and a z.
enum Special : unsigned {
  ThreadId = 0,
  GroupSize = 3,
  GroupId = 6,
  LaneId = 9,
  Clock,
  Environment, ///< %envreg0 to 9, which the driver fills.
  SpecialCount = Environment + 10
};

struct Operand {
  enum class Kind { Register, Number, InFrame, Special };
  Kind kind = Kind::Number;
  Word value = 0; ///< The register's index, the number, or the offset in the frame.
  Word size = 0;  ///< Of a variable in the frame.
};

class Thread;
struct Function;
struct Instruction;

/// The source operands of an instruction that only computes. Their bits beyond the type are any.
using Sources = std::array<Word, 4>;
using Compute = Word(const Instruction &, const Sources &);

struct Instruction {
  bool has(Modifier modifier) const { return modifiers >> modifier & 1; }

  /// One of the two is set.
  Compute *compute = nullptr;
  void (Thread::*execute)(const Instruction &) = nullptr;

  Type type;
  Type sourceType; ///< The second, which only cvt has.
  Space space = Space::Generic;
  std::uint64_t modifiers = 0;

  std::optional<Word> guard; ///< A predicate register.
  bool isGuardNegated = false;
  std::vector<Operand> operands; ///< With the elements of vectors and of lists in their places.
  std::size_t firstCount = 0;    ///< How many of them the first operand of the text gives.
  Word offset = 0;               ///< From the address in brackets.

  std::size_t target = 0; ///< Of a branch.
  std::size_t join = 0;   ///< Where the two sides of a branch meet again.
  const Function *callee = nullptr;
  unsigned line = 0;
};

/// Fills in the meaning of a name such as "ld.global.u32", and throws if it is not known.
void decode(std::string_view name, Instruction &instruction);

struct Parameter {
  Word offset = 0;
  Word size = 0;
  Word alignment = 1;
  std::optional<Space> pointee; ///< Only a kernel's say so.
};

struct Function {
  std::string name;
  bool isKernel = false;
  std::vector<Parameter> parameters; ///< Results first. A kernel's are no part of its frame.
  Word frameSize = 0;
  Word registerCount = 0;
  std::array<std::size_t, 3> requiredGroupSize = {};
  std::vector<Instruction> code; ///< Empty for a declaration.
};

struct Program {
  /// Throws for all that it does not know.
  explicit Program(std::string text);

  std::string_view lineOf(const Instruction &instruction) const;

  std::string text;
  std::map<std::string, Function, std::less<>> functions;
  std::vector<Block> variables;
  bool asksForActiveLanes = false;
};

} // namespace interpreter

#endif
