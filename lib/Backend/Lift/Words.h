// Arithmetic on integers of any width, in the words that the device has.

#ifndef CLC_BACKEND_LIFT_WORDS_H
#define CLC_BACKEND_LIFT_WORDS_H

#include "Backend/Lift/Conventions.h"

namespace clc::lift {

using Parts = llvm::SmallVector<llvm::Value *, 4>;

/// The low word comes first, and the bits past `bits` are zero.
struct Number {
  Parts words;
  unsigned bits;
};

class Words {
public:
  using HighProduct = llvm::Value *(Builder &, llvm::Value *left, llvm::Value *right);

  /// `widest` is 32 or 64. `highProduct` gives the upper word of a product of two such words.
  Words(Builder &builder, unsigned widest, HighProduct *highProduct)
      : builder(builder), widest(widest), highProduct(highProduct) {}

  llvm::IntegerType *wordFor(unsigned bits) const;
  unsigned countFor(unsigned bits) const { return llvm::divideCeil(bits, widest); }

  Number constant(const llvm::APInt &value);
  /// The bits from `start` on of numbers that stand side by side, with zeros around them.
  Number gather(llvm::ArrayRef<Number> numbers, int start, unsigned bits);
  Number resize(const Number &number, unsigned bits, bool isSigned);
  /// Only a number of one word can be divided.
  Number compute(llvm::Instruction::BinaryOps kind, const Number &left, const Number &right);
  llvm::Value *compare(llvm::CmpInst::Predicate predicate, const Number &left, const Number &right);
  /// The words, with the sign in the spare bits.
  Parts withSign(const Number &number);
  /// Clears the spare bits.
  Number trimmed(Parts words, unsigned bits);

private:
  Parts add(const Parts &left, const Parts &right, bool subtracts);
  Parts multiply(const Parts &left, const Parts &right);
  Parts shift(llvm::Instruction::BinaryOps kind, Parts words, llvm::Value *count);

  Builder &builder;
  unsigned widest;
  HighProduct *highProduct;
};

} // namespace clc::lift

#endif
