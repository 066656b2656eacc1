// The instructions of one function as text, and the registers that hold its values. The assembler
// allocates and schedules, so each result simply gets a new register.

#ifndef CLC_BACKEND_PTX_WRITE_CODE_H
#define CLC_BACKEND_PTX_WRITE_CODE_H

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/Twine.h>

#include <optional>

namespace llvm {
class Type;
} // namespace llvm

namespace clc::ptx {

/// Short holds halves. Integers of 8 and 16 bits are in a Word, as NVIDIA's assembler takes several
/// of its 16-bit instructions never to overflow.
enum class Register { Predicate, Short, Word, Long, Float, Double };

/// A scalar's register, and how many of its low bits count.
struct Shape {
  Register kind;
  unsigned bits;

  bool operator==(const Shape &) const = default;

  static Shape integer(unsigned bits) {
    return {bits > 32 ? Register::Long : Register::Word, bits};
  }
  /// Of the register.
  unsigned width() const;
  /// With all the bits of the register.
  Shape whole() const { return {kind, width()}; }
  /// The register's type, such as ".b32".
  llvm::StringRef typeName() const;
};

constexpr Shape predicateShape = {Register::Predicate, 1};
constexpr Shape wordShape = {Register::Word, 32};
constexpr Shape longShape = {Register::Long, 64};

using Shapes = llvm::SmallVector<Shape, 4>;

/// Of its lanes and members, in order. An integer of more than 64 bits has several, from the low
/// end.
Shapes shapesOf(llvm::Type *type);

/// What is in the bits of a register that don't count.
enum class Above { Anything, Zeros, Sign };

/// A register or a literal.
struct Part : Shape {
  std::string text;
  std::optional<std::uint64_t> literal;
  Above above = Above::Anything;
  /// If it is a Word that was shifted down by whole bytes: from which register, and by how many.
  std::string shiftedFrom;
  unsigned shiftedBytes = 0;
};

using Parts = llvm::SmallVector<Part, 1>;

class Code {
public:
  Part fresh(Shape shape);
  /// Predicates and halves have no literals, so they get a register.
  Part constant(Shape shape, std::uint64_t bits);
  Part number(std::uint32_t value) { return constant(wordShape, value); }

  /// Adds a line as it stands.
  void line(const llvm::Twine &text);
  void copy(const Part &to, const Part &from);
  /// Adds an instruction whose first operand is a new register, and returns that.
  Part compute(Shape result, const llvm::Twine &opcode, llvm::ArrayRef<Part> operands);

  Part inRegister(const Part &part);
  /// The low bits in another register. Any further bits of the shape are not defined.
  Part moved(const Part &part, Shape to);
  /// Zeros come in from the top of the register.
  Part shiftedDown(const Part &part, unsigned count);
  /// An integer whose zeros or sign fill a Word or a Long.
  Part extended(const Part &part, bool isSigned);
  /// Puts the bits of the parts side by side, with zeros after them, and cuts them anew.
  Parts regroup(llvm::ArrayRef<Part> parts, llvm::ArrayRef<Shape> to);

  /// The lines since the last call.
  std::string takeLines() { return std::exchange(lines, {}); }
  std::string declareRegisters() const;

private:
  Part joined(const Part &low, const Part &high);
  Part gather(llvm::ArrayRef<Part> parts, unsigned start, Shape shape);

  std::string lines;
  unsigned counts[6] = {};
};

} // namespace clc::ptx

#endif
