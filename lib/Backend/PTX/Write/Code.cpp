#include "Backend/PTX/Write/Code.h"

#include <fmt/core.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/IR/DerivedTypes.h>

namespace clc::ptx {
namespace {

struct RegisterClass {
  const char *prefix;
  const char *type;
  unsigned width;
};

constexpr RegisterClass classes[] = {{"%p", ".pred", 1},  {"%rs", ".b16", 16}, {"%r", ".b32", 32},
                                     {"%rd", ".b64", 64}, {"%f", ".f32", 32},  {"%fd", ".f64", 64}};

const RegisterClass &classOf(Shape shape) { return classes[static_cast<unsigned>(shape.kind)]; }

bool isFloating(Shape shape) { return shape.kind >= Register::Float; }

std::uint64_t lowBits(unsigned count) { return llvm::maskTrailingOnes<std::uint64_t>(count); }

} // namespace

unsigned Shape::width() const { return classOf(*this).width; }
llvm::StringRef Shape::typeName() const { return classOf(*this).type; }

Shapes shapesOf(llvm::Type *type) {
  Shapes shapes;
  if (const auto *vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
      vector || type->isArrayTy()) {
    Shapes each = shapesOf(type->getContainedType(0));
    for (auto count = vector ? vector->getNumElements() : type->getArrayNumElements(); count--;)
      shapes.append(each);
  } else if (type->isStructTy()) {
    for (llvm::Type *member : type->subtypes())
      shapes.append(shapesOf(member));
  } else if (type->isIntegerTy(1)) {
    shapes = {predicateShape};
  } else if (type->isIntegerTy()) {
    for (unsigned bits = type->getIntegerBitWidth(); bits > 0; bits -= shapes.back().bits)
      shapes.push_back(Shape::integer(std::min(bits, 64U)));
  } else if (type->isFloatingPointTy()) {
    shapes = {{type->isHalfTy()    ? Register::Short
               : type->isFloatTy() ? Register::Float
                                   : Register::Double,
               type->getScalarSizeInBits()}};
  } else if (type->isPointerTy()) {
    shapes = {longShape};
  }
  return shapes;
}

Part Code::fresh(Shape shape) {
  return {shape,
          classOf(shape).prefix + std::to_string(++counts[static_cast<unsigned>(shape.kind)])};
}

Part Code::constant(Shape shape, std::uint64_t bits) {
  bits &= lowBits(shape.bits);
  Part part{shape,
            shape.kind == Register::Float ? fmt::format("0f{:08X}", bits)
            : shape.kind == Register::Double
                ? fmt::format("0d{:016X}", bits)
                : std::to_string(llvm::SignExtend64(bits, shape.width())),
            bits, Above::Zeros};
  return shape.width() < 32 ? inRegister(part) : part;
}

void Code::line(const llvm::Twine &text) {
  llvm::SmallString<128> buffer;
  ((lines += '\t') += std::string_view(text.toStringRef(buffer))) += '\n';
}

void Code::copy(const Part &to, const Part &from) {
  line("mov" + to.typeName() + " " + to.text + ", " + from.text + ";");
}

Part Code::compute(Shape result, const llvm::Twine &opcode, llvm::ArrayRef<Part> operands) {
  Part part = fresh(result);
  llvm::SmallString<64> list(part.text);
  for (const Part &operand : operands)
    list.append({", ", operand.text});
  line(opcode + " " + list + ";");
  return part;
}

Part Code::inRegister(const Part &part) {
  return part.literal ? compute(part, "mov" + part.typeName(), part) : part;
}

Part Code::moved(const Part &part, Shape to) {
  if (to == part)
    return part;
  if (part.literal)
    return constant(to, *part.literal);
  if (to.kind == part.kind)
    return {to, part.text, std::nullopt, Above::Anything, part.shiftedFrom, part.shiftedBytes};
  if (part.kind == Register::Predicate)
    return moved(extended(part, /*isSigned=*/false), to);
  if (to.kind == Register::Predicate)
    return compute(to, "setp.ne.s32",
                   {extended(moved(part, Shape::integer(1)), /*isSigned=*/false), number(0)});
  if (to.width() == part.width())
    return compute(to, "mov.b" + llvm::Twine(to.width()), part);
  if (isFloating(part) || isFloating(to))
    return moved(moved(part, Shape::integer(isFloating(part) ? part.width() : to.width())), to);
  return compute(to, "cvt.u" + llvm::Twine(to.width()) + ".u" + llvm::Twine(part.width()), part);
}

Part Code::shiftedDown(const Part &part, unsigned count) {
  if (count == 0)
    return part;
  Part result = compute(part, "shr.u" + llvm::Twine(part.width()), {part, number(count)});
  if (part.kind == Register::Word && count % 8 == 0) {
    result.shiftedFrom = part.text;
    result.shiftedBytes = count / 8;
  }
  return result;
}

Part Code::extended(const Part &part, bool isSigned) {
  if (part.kind == Register::Predicate)
    return compute(wordShape, "selp.b32", {number(isSigned ? -1 : 1), number(0), part});
  Shape shape = part.whole();
  unsigned spare = shape.bits - part.bits;
  if (part.literal)
    return constant(shape, isSigned ? llvm::SignExtend64(*part.literal, part.bits) : *part.literal);
  if (spare == 0 || part.above == (isSigned ? Above::Sign : Above::Zeros))
    return {shape, part.text};
  // The assembler would keep the shift.
  if (unsigned low = part.shiftedBytes, top = low + part.bits / 8 - 1;
      low > 0 && part.bits % 8 == 0 && top < 4) {
    unsigned selector = 0;
    for (unsigned byte = 0; byte < 4; ++byte)
      selector |= (low + byte <= top ? low + byte : isSigned ? top + 8 : 4) << 4 * byte;
    return compute(shape, "prmt.b32", {{shape, part.shiftedFrom}, number(0), number(selector)});
  }
  if (!isSigned)
    return compute(shape, "and" + shape.typeName(), {part, constant(shape, lowBits(part.bits))});
  if (part.bits == 8 || part.bits == 16)
    return compute(shape, "cvt.s32.s" + llvm::Twine(part.bits), part);
  return compute(shape, "shr.s" + llvm::Twine(shape.bits),
                 {compute(shape, "shl" + shape.typeName(), {part, number(spare)}), number(spare)});
}

Parts Code::regroup(llvm::ArrayRef<Part> parts, llvm::ArrayRef<Shape> to) {
  Parts result;
  unsigned start = 0;
  for (Shape shape : to) {
    while (!parts.empty() && parts.front().bits <= start) {
      start -= parts.front().bits;
      parts = parts.drop_front();
    }
    result.push_back(gather(parts, start, shape));
    start += shape.bits;
  }
  return result;
}

// NVIDIA's assembler may do a bfi in the register of its base, although that is still needed.
Part Code::joined(const Part &low, const Part &high) {
  Shape both = Shape::integer(low.bits + high.bits);
  if (low.bits % 8 != 0) {
    Part raised = compute(both, "shl.b32", {high, number(low.bits)});
    return compute(both, "or.b32", {extended(low, /*isSigned=*/false), raised});
  }
  // The selector's digits count the bytes of `low` from 0, and those of `high` from 4.
  unsigned kept = low.bits / 2;
  return compute(both, "prmt.b32",
                 {low, high, number((0x7654 << kept | (0x3210 & lowBits(kept))) & 0xFFFF)});
}

Part Code::gather(llvm::ArrayRef<Part> parts, unsigned start, Shape shape) {
  if (start == 0 && !parts.empty() && parts.front().bits >= shape.bits)
    return moved(parts.front(), shape);
  if (shape.bits > 32) {
    Part low = inRegister(gather(parts, start, wordShape));
    Part high = inRegister(gather(parts, start + 32, Shape::integer(shape.bits - 32)));
    Part both = fresh(longShape);
    line("mov.b64 " + both.text + ", {" + low.text + ", " + high.text + "};");
    return moved(both, shape);
  }
  Part word = number(0);
  unsigned filled = 0;
  for (; !parts.empty() && filled < shape.bits; parts = parts.drop_front()) {
    const Part &part = parts.front();
    if (start >= part.bits) {
      start -= part.bits;
      continue;
    }
    Part piece = shiftedDown(moved(part, Shape::integer(part.bits)), start);
    unsigned length = std::min(part.bits - std::exchange(start, 0), shape.bits - filled);
    piece = moved(piece, Shape::integer(length));
    word = filled == 0 ? piece : joined(word, piece);
    filled += length;
  }
  return moved(filled < shape.bits ? extended(word, /*isSigned=*/false) : word, shape);
}

std::string Code::declareRegisters() const {
  std::string text;
  for (auto [each, count] : llvm::zip(classes, counts))
    if (count > 0)
      text += fmt::format("\t.reg {} {}<{}>;\n", each.type, each.prefix, count + 1);
  return text;
}

} // namespace clc::ptx
