#include "Backend/Lift/Words.h"

namespace clc::lift {
namespace {

using Binary = llvm::Instruction::BinaryOps;

unsigned widthOf(const llvm::Value *word) { return word->getType()->getIntegerBitWidth(); }

} // namespace

// NVIDIA's driver 580 computes with 8 and 16 bits as if they never overflowed.
llvm::IntegerType *Words::wordFor(unsigned bits) const {
  return builder.getIntNTy(bits == 1 ? 1 : bits <= 32 ? 32 : widest);
}

Number Words::constant(const llvm::APInt &value) {
  Number number{{}, value.getBitWidth()};
  unsigned width = wordFor(number.bits)->getBitWidth();
  for (unsigned i = 0; i < countFor(number.bits); ++i)
    number.words.push_back(builder.getInt(value.lshr(i * width).zextOrTrunc(width)));
  return number;
}

Number Words::gather(llvm::ArrayRef<Number> numbers, int start, unsigned bits) {
  llvm::IntegerType *type = wordFor(bits);
  int width = type->getBitWidth();
  Parts words;
  bool hasExcess = false;
  for (int low = start; low < start + static_cast<int>(bits); low += width) {
    llvm::Value *word = nullptr;
    int base = 0;
    for (const Number &number : numbers) {
      int end = base + number.bits;
      for (llvm::Value *part : number.words) {
        int from = std::exchange(base, std::min<int>(base + widthOf(part), end));
        if (base <= low || from >= std::min<int>(low + width, start + bits))
          continue;
        hasExcess |= base > start + static_cast<int>(bits);
        part = builder.CreateZExtOrTrunc(from < low ? builder.CreateLShr(part, low - from) : part,
                                         type);
        part = from > low ? builder.CreateShl(part, from - low) : part;
        word = word ? builder.CreateOr(word, part) : part;
      }
    }
    words.push_back(word ? word : llvm::ConstantInt::get(type, 0));
  }
  return hasExcess ? trimmed(words, bits) : Number{words, bits};
}

Number Words::trimmed(Parts words, unsigned bits) {
  unsigned width = widthOf(words.back());
  if (bits % width)
    words.back() = builder.CreateAnd(words.back(), llvm::APInt::getLowBitsSet(width, bits % width));
  return {std::move(words), bits};
}

Parts Words::withSign(const Number &number) {
  Parts words = number.words;
  if (unsigned spare = words.size() * widthOf(words.back()) - number.bits)
    words.back() = builder.CreateAShr(builder.CreateShl(words.back(), spare), spare);
  return words;
}

Number Words::resize(const Number &number, unsigned bits, bool isSigned) {
  if (!isSigned || bits <= number.bits)
    return gather(number, 0, bits);
  Parts words = withSign(number);
  words.back() = builder.CreateSExtOrTrunc(words.back(), wordFor(bits));
  if (words.size() < countFor(bits))
    words.resize(countFor(bits), builder.CreateAShr(words.back(), widthOf(words.back()) - 1));
  return trimmed(words, bits);
}

Parts Words::add(const Parts &left, const Parts &right, bool subtracts) {
  Binary kind = subtracts ? Binary::Sub : Binary::Add;
  Parts sum;
  llvm::Value *carry = nullptr;
  for (auto [first, second] : llvm::zip(left, right)) {
    llvm::Value *word = first;
    llvm::Value *nextCarry = nullptr;
    for (llvm::Value *term : {second, carry ? builder.CreateZExt(carry, word->getType()) : carry})
      if (term) {
        llvm::Value *before = std::exchange(word, builder.CreateBinOp(kind, word, term));
        llvm::Value *wraps = builder.CreateICmpULT(subtracts ? before : word, term);
        nextCarry = nextCarry ? builder.CreateOr(nextCarry, wraps) : wraps;
      }
    carry = nextCarry;
    sum.push_back(word);
  }
  return sum;
}

Parts Words::multiply(const Parts &left, const Parts &right) {
  const Parts zero(left.size(), llvm::ConstantInt::get(left[0]->getType(), 0));
  Parts product = zero;
  for (std::size_t i = 0; i < left.size(); ++i) {
    Parts lows = zero;
    Parts highs = zero;
    for (std::size_t j = 0; i + j < left.size(); ++j) {
      if (left[i] == zero[0] || right[j] == zero[0])
        continue;
      lows[i + j] = builder.CreateMul(left[i], right[j]);
      if (i + j + 1 < left.size())
        highs[i + j + 1] = highProduct(builder, left[i], right[j]);
    }
    product = add(add(product, lows, /*subtracts=*/false), highs, /*subtracts=*/false);
  }
  return product;
}

Parts Words::shift(Binary kind, Parts words, llvm::Value *count) {
  unsigned width = widthOf(count);
  llvm::Value *fill = kind == Binary::AShr ? builder.CreateAShr(words.back(), width - 1)
                                           : llvm::ConstantInt::get(count->getType(), 0);
  // Either way, bits now move towards the front.
  if (kind == Binary::Shl)
    std::ranges::reverse(words);
  auto at = [&](std::size_t i) { return i < words.size() ? words[i] : fill; };
  for (std::size_t step = 1; step < words.size(); step *= 2) {
    llvm::Value *moves = builder.CreateIsNotNull(builder.CreateAnd(count, step * width));
    for (std::size_t i = 0; i < words.size(); ++i)
      words[i] = builder.CreateSelect(moves, at(i + step), words[i]);
  }
  llvm::Value *within = builder.CreateAnd(count, width - 1);
  llvm::Value *rest = builder.CreateXor(within, width - 1);
  Binary forth = kind == Binary::Shl ? Binary::Shl : Binary::LShr;
  Binary back = kind == Binary::Shl ? Binary::LShr : Binary::Shl;
  for (std::size_t i = 0; i < words.size(); ++i) {
    llvm::Value *entering = builder.CreateBinOp(
        back, builder.CreateBinOp(back, at(i + 1), llvm::ConstantInt::get(count->getType(), 1)),
        rest);
    words[i] = builder.CreateOr(builder.CreateBinOp(forth, words[i], within), entering);
  }
  if (kind == Binary::Shl)
    std::ranges::reverse(words);
  return words;
}

Number Words::compute(Binary kind, const Number &left, const Number &right) {
  bool isSigned = kind == Binary::AShr || kind == Binary::SDiv;
  Parts first = isSigned ? withSign(left) : left.words;
  Parts second = kind == Binary::SDiv ? withSign(right) : right.words;
  if (first.size() == 1 || llvm::Instruction::isBitwiseLogicOp(kind)) {
    for (auto [word, other] : llvm::zip(first, second))
      word = builder.CreateBinOp(kind, word, other);
  } else if (llvm::Instruction::isShift(kind)) {
    const auto *count = llvm::dyn_cast<llvm::ConstantInt>(second[0]);
    if (count && !isSigned) {
      int distance = count->getLimitedValue(left.bits);
      return gather(left, kind == Binary::Shl ? -distance : distance, left.bits);
    }
    first = shift(kind, first, second[0]);
  } else {
    first = kind == Binary::Mul ? multiply(first, second) : add(first, second, kind == Binary::Sub);
  }
  return trimmed(first, left.bits);
}

llvm::Value *Words::compare(llvm::CmpInst::Predicate predicate, const Number &left,
                            const Number &right) {
  bool isSigned = llvm::CmpInst::isSigned(predicate);
  Parts first = isSigned ? withSign(left) : left.words;
  Parts second = isSigned ? withSign(right) : right.words;
  llvm::Value *result = nullptr;
  for (std::size_t i = 0; i < first.size(); ++i) {
    bool isTop = i + 1 == first.size();
    llvm::Value *ofWord = builder.CreateICmp(
        isSigned && !isTop ? llvm::ICmpInst::getUnsignedPredicate(predicate) : predicate, first[i],
        second[i]);
    result = result
                 ? builder.CreateSelect(builder.CreateICmpEQ(first[i], second[i]), result, ofWord)
                 : ofWord;
  }
  return result;
}

} // namespace clc::lift
