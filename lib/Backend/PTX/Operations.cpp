// Rewrites arithmetic until the writer has an instruction for all of it.

#include "Backend/Lift/Expansion.h"
#include "Backend/Lift/Words.h"
#include "Backend/PTX/Passes.h"

#include <llvm/IR/PatternMatch.h>

#include <cmath>

namespace clc::ptx {
namespace {

namespace Intrinsic = llvm::Intrinsic;

bool isLong(const llvm::Type *type) {
  return type->isIntegerTy() && type->getIntegerBitWidth() > 64;
}

bool isShortIndex(const llvm::Value *index) {
  return index->getType()->isIntegerTy() && !index->getType()->isIntegerTy(64) &&
         !llvm::isa<llvm::ConstantInt>(index);
}

bool needsRewriting(const llvm::Instruction &operation) {
  llvm::Type *type = operation.getType();
  if (const auto *call = llvm::dyn_cast<llvm::IntrinsicInst>(&operation))
    return !isInstruction(*call) && !type->isVoidTy() && !call->isAssumeLikeIntrinsic() &&
           !call->getCalledFunction()->isTargetIntrinsic();
  if (llvm::isa<llvm::SelectInst>(operation))
    return operation.getOperand(0)->getType()->isVectorTy();
  if (llvm::isa<llvm::GetElementPtrInst>(operation))
    return type->isVectorTy() || llvm::any_of(operation.operands(), isShortIndex);
  if (llvm::isa<llvm::CastInst>(operation) && !llvm::isa<llvm::BitCastInst>(operation))
    return type->isVectorTy() ||
           (transforms::involves(operation, isLong) &&
            !llvm::isa<llvm::TruncInst, llvm::ZExtInst, llvm::PtrToIntInst, llvm::IntToPtrInst>(
                operation));
  if (!llvm::isa<llvm::BinaryOperator, llvm::UnaryOperator, llvm::CmpInst>(operation))
    return false;
  llvm::Type *first = operation.getOperand(0)->getType();
  return type->isVectorTy() || first->isHalfTy() || isLong(first) ||
         (type->isIntegerTy(1) && operation.isBinaryOp() && !operation.isBitwiseLogicOp());
}

class Rewriter : Expansion {
public:
  using Expansion::Expansion;

  /// Null for what no module of OpenCL gives rise to.
  llvm::Value *rewrite() {
    if (type->isVectorTy())
      return byLanes();
    if (llvm::isa<llvm::GetElementPtrInst>(operation))
      return widenIndices();
    if (operands.empty())
      return nullptr;
    if (testsClass())
      return testClass();
    llvm::Type *first = operands[0]->getType();
    if (call)
      return first->isIntegerTy()         ? onIntegers()
             : first->isFloatingPointTy() ? onFloats()
                                          : nullptr;
    if (transforms::involves(operation, isLong))
      return inWords();
    if (operation.getOpcode() == llvm::Instruction::FNeg)
      return builder.CreateBitCast(
          builder.CreateXor(builder.CreateBitCast(operands[0], builder.getInt16Ty()), 0x8000),
          type);
    return widened(first->isHalfTy() ? builder.getFloatTy() : builder.getInt32Ty());
  }

private:
  llvm::Value *widenIndices() {
    llvm::Instruction *copy = operation.clone();
    for (llvm::Use &index : copy->operands())
      if (isShortIndex(index))
        index.set(builder.CreateSExtOrTrunc(index, builder.getInt64Ty()));
    return builder.Insert(copy);
  }

  llvm::Value *onFloats() {
    Intrinsic::ID function = call->getIntrinsicID();
    if (function == Intrinsic::canonicalize)
      return operands[0];
    if (function == Intrinsic::fabs)
      operands.push_back(llvm::ConstantFP::get(type, 0));
    if (function == Intrinsic::fabs || function == Intrinsic::copysign)
      return copySign();
    if (operands[0]->getType()->isHalfTy())
      return widened(builder.getFloatTy());
    if (function == Intrinsic::fptosi_sat || function == Intrinsic::fptoui_sat)
      return saturate(function == Intrinsic::fptosi_sat);
    if (function != Intrinsic::round)
      return nullptr;
    builder.clearFastMathFlags();
    // With all of a half, the number just below it would round up.
    llvm::Value *nearlyHalf = builder.CreateBinaryIntrinsic(
        Intrinsic::copysign,
        llvm::ConstantFP::get(type, type->isFloatTy() ? std::nextafter(0.5F, 0.0F)
                                                      : std::nextafter(0.5, 0.0)),
        operands[0]);
    return builder.CreateUnaryIntrinsic(Intrinsic::trunc,
                                        builder.CreateFAdd(operands[0], nearlyHalf));
  }

  llvm::Value *onIntegers() {
    Intrinsic::ID function = call->getIntrinsicID();
    bool isNative = type->isIntegerTy(32) || type->isIntegerTy(64);
    if (isNative && (function == Intrinsic::fshl || function == Intrinsic::fshr))
      return funnel(function == Intrinsic::fshl);
    if (function == Intrinsic::bswap && !isLong(type))
      return swapBytes();
    if (function != Intrinsic::cttz)
      return expandIntegerIntrinsic(builder, *call);
    return builder.CreateBinaryIntrinsic(
        Intrinsic::ctlz, builder.CreateUnaryIntrinsic(Intrinsic::bitreverse, operands[0]),
        builder.getFalse());
  }

  /// The words of 32 bits, from the highest on.
  Parts halvesOf(llvm::Value *number) {
    llvm::Value *low = builder.CreateZExtOrTrunc(number, builder.getInt32Ty());
    if (number->getType()->getIntegerBitWidth() <= 32)
      return {low};
    return {builder.CreateTrunc(builder.CreateLShr(number, 32), low->getType()), low};
  }

  /// The low word comes first.
  llvm::Value *join(const Parts &words) {
    if (words.size() == 1)
      return words[0];
    llvm::Value *all =
        llvm::PoisonValue::get(llvm::FixedVectorType::get(words[0]->getType(), words.size()));
    for (unsigned i = 0; i < words.size(); ++i)
      all = builder.CreateInsertElement(all, words[i], i);
    return builder.CreateBitCast(all, builder.getIntNTy(all->getType()->getPrimitiveSizeInBits()));
  }

  llvm::Value *swapBytes() {
    Parts words = halvesOf(operands[0]);
    for (llvm::Value *&word : words)
      word = callAssembly(builder, "prmt.b32 $0, $1, 0, 291;", word->getType(), word);
    unsigned spare = 32 * words.size() - type->getIntegerBitWidth();
    return spare ? builder.CreateTrunc(builder.CreateLShr(join(words), spare), type) : join(words);
  }

  llvm::Value *funnel(bool isLeft) {
    llvm::Value *count = builder.CreateTrunc(operands[2], builder.getInt32Ty());
    Parts words = halvesOf(operands[0]);
    words.append(halvesOf(operands[1]));
    // A result of 64 bits comes from the first three words or from the last three.
    if (words.size() == 4) {
      llvm::Value *isFar = builder.CreateIsNotNull(builder.CreateAnd(count, 32));
      const auto *known = llvm::dyn_cast<llvm::ConstantInt>(isFar);
      for (unsigned i = 0; i < 3; ++i)
        words[i] = known ? words[i + (known->isOne() == isLeft)]
                         : builder.CreateSelect(isFar, words[i + isLeft], words[i + !isLeft]);
      words.pop_back();
    }
    Parts result;
    for (std::size_t low = words.size() - 1; low > 0; --low)
      result.push_back(callAssembly(
          builder, isLeft ? "shf.l.wrap.b32 $0, $1, $2, $3;" : "shf.r.wrap.b32 $0, $1, $2, $3;",
          count->getType(), {words[low], words[low - 1], count}));
    return join(result);
  }

  llvm::Value *inWords() {
    if (operation.isIntDivRem() ||
        transforms::involves(operation, std::mem_fn(&llvm::Type::isFloatingPointTy)))
      return nullptr;
    using namespace llvm::PatternMatch;
    if (llvm::Value *left = nullptr, *right = nullptr;
        type->isIntegerTy(128) &&
        match(&operation, m_Mul(m_SExt(m_Value(left)), m_SExt(m_Value(right)))) &&
        left->getType()->isIntegerTy(64) && right->getType()->isIntegerTy(64))
      return join(
          {builder.CreateMul(left, right), highProduct(builder, left, right, /*isSigned=*/true)});
    Words words(builder, 64, [](Builder &builder, llvm::Value *left, llvm::Value *right) {
      return highProduct(builder, left, right, /*isSigned=*/false);
    });
    llvm::SmallVector<Number, 2> numbers;
    for (llvm::Value *operand : operands) {
      Number &number = numbers.emplace_back(Number{{}, operand->getType()->getIntegerBitWidth()});
      unsigned count = words.countFor(number.bits);
      llvm::IntegerType *word = words.wordFor(number.bits);
      llvm::Value *all = builder.CreateBitCast(
          builder.CreateZExt(operand, builder.getIntNTy(count * word->getBitWidth())),
          llvm::FixedVectorType::get(word, count));
      for (unsigned i = 0; i < count; ++i)
        number.words.push_back(builder.CreateExtractElement(all, i));
    }
    if (const auto *comparison = llvm::dyn_cast<llvm::ICmpInst>(&operation))
      return words.compare(comparison->getPredicate(), numbers[0], numbers[1]);
    const auto *binary = llvm::dyn_cast<llvm::BinaryOperator>(&operation);
    Number result = binary
                        ? words.compute(binary->getOpcode(), numbers[0], numbers[1])
                        : words.resize(numbers[0], type->getIntegerBitWidth(), /*isSigned=*/true);
    return builder.CreateTrunc(join(result.words), type);
  }
};

} // namespace

void expandOperations(llvm::Module &module, const PassOptions &options) {
  bool hasFailed = false;
  auto rewrite = [&](Builder &builder, llvm::Instruction &operation) {
    llvm::Value *result = Rewriter(builder, operation).rewrite();
    if (!result && !std::exchange(hasFailed, true))
      options.reportProblem(*operation.getFunction(),
                            "has an operation that can't be compiled to PTX: " +
                                nameOfOperation(operation));
    return result;
  };
  for (llvm::Function &function : module)
    do
      spellOutConstants(function);
    while (!hasFailed && rewriteEach(function, needsRewriting, rewrite));
}

} // namespace clc::ptx
