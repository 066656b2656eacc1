// Takes every value apart into the scalars that the device has: its parts. A pointer is a number of
// 64 bits, and a half that the device lacks one of 16. Vectors and integers of 8 or 16 bits remain
// only as operands and results of SPIR-V's own instructions, and structs as the results of
// functions.

#include "Backend/Lift/Words.h"
#include "Backend/Vulkan/Passes.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/Transforms/Utils/Local.h>

namespace clc::vulkan {
namespace {

using Types = llvm::SmallVector<llvm::Type *, 4>;

llvm::Value *highProduct(Builder &builder, llvm::Value *left, llvm::Value *right) {
  if (left->getType()->isIntegerTy(32))
    return callSpirv(builder, "HighProduct $ $", left->getType(), {left, right});
  auto low = [&](llvm::Value *word) { return builder.CreateAnd(word, 0xffffffff); };
  auto high = [&](llvm::Value *word) { return builder.CreateLShr(word, 32); };
  llvm::Value *halves[] = {low(left), high(left), low(right), high(right)};
  auto plusProduct = [&](llvm::Value *sum, unsigned first, unsigned second) {
    return builder.CreateAdd(sum, builder.CreateMul(halves[first], halves[2 + second]));
  };
  llvm::Value *middle = plusProduct(high(builder.CreateMul(halves[0], halves[2])), 1, 0);
  llvm::Value *carried = high(plusProduct(low(middle), 0, 1));
  return builder.CreateAdd(plusProduct(high(middle), 1, 1), carried);
}

class Splitter {
public:
  explicit Splitter(llvm::Module &module)
      : native(module), builder(module.getContext()), words(builder, native.widest(), highProduct) {
  }

  /// Returns whether the function has more parts to pass than SPIR-V allows.
  bool inlineIfTooWide(llvm::Function &function) const {
    constexpr std::size_t mostParameters = 255;
    std::size_t count = 0;
    for (llvm::Type *type : function.getFunctionType()->subtypes())
      count += countOf(type);
    if (count <= mostParameters)
      return false;
    alwaysInline(function);
    return true;
  }

  /// Moves the body to a function whose parameters and result are parts.
  void redeclare(llvm::Function &old) {
    Types parameters;
    for (llvm::Type *type : old.getFunctionType()->params())
      parameters.append(typesOf(type));
    Types results = typesOf(old.getReturnType());
    llvm::Type *result = results.empty()       ? builder.getVoidTy()
                         : results.size() == 1 ? results[0]
                                               : llvm::StructType::get(old.getContext(), results);
    auto *made =
        llvm::Function::Create(llvm::FunctionType::get(result, parameters, /*isVarArg=*/false),
                               old.getLinkage(), "", old.getParent());
    made->takeName(&old);
    made->setCallingConv(old.getCallingConv());
    made->setSubprogram(old.getSubprogram());
    old.setSubprogram(nullptr);
    for (llvm::BasicBlock &block : llvm::make_early_inc_range(old)) {
      block.removeFromParent();
      block.insertInto(made);
    }
    llvm::Argument *next = made->arg_begin();
    for (llvm::Argument &argument : old.args()) {
      Parts own;
      while (own.size() < countOf(argument.getType()))
        own.push_back(next++);
      define(argument, own);
    }
    replacements[&old] = made;
  }

  void split(llvm::Function &old) {
    llvm::SmallVector<llvm::Instruction *> done;
    llvm::Function &function = *replacements.lookup(&old);
    for (llvm::BasicBlock *block : llvm::ReversePostOrderTraversal(&function))
      for (llvm::Instruction &instruction : *block)
        if (needsSplitting(instruction))
          done.push_back(&instruction);
    for (llvm::Instruction *instruction : done) {
      builder.SetInsertPoint(instruction);
      define(*instruction, rewrite(*instruction));
    }
    for (llvm::Instruction *instruction : done)
      if (auto *phi = llvm::dyn_cast<llvm::PHINode>(instruction))
        for (llvm::Use &input : phi->incoming_values())
          for (auto [made, part] : llvm::zip(partsOf(phi), partsOf(input)))
            llvm::cast<llvm::PHINode>(made)->addIncoming(part, phi->getIncomingBlock(input));
    for (llvm::Instruction *instruction : done)
      instruction->dropAllReferences();
    for (llvm::Instruction *instruction : done) {
      parts.erase(instruction);
      instruction->eraseFromParent();
    }
  }

private:
  /// 0 for a scalar that is kept as no number.
  unsigned bitsOf(const llvm::Type *type) const {
    if (type->isPointerTy())
      return type->getPointerAddressSpace() < PrivateArraySpace ? 64 : 0;
    return type->isIntegerTy() || (type->isHalfTy() && !native.half) ? type->getScalarSizeInBits()
                                                                     : 0;
  }

  bool isPart(llvm::Type *type) const {
    return !type->isAggregateType() && !type->isVectorTy() &&
           (!bitsOf(type) || words.wordFor(bitsOf(type)) == type);
  }

  static unsigned memberCountOf(const llvm::Type *type) {
    return type->isStructTy()  ? type->getStructNumElements()
           : type->isArrayTy() ? type->getArrayNumElements()
                               : laneCount(type);
  }

  Types typesOf(llvm::Type *type) const {
    if (!type->isAggregateType() && !type->isVectorTy()) {
      unsigned bits = bitsOf(type);
      return bits ? Types(words.countFor(bits), words.wordFor(bits))
                  : Types(!type->isVoidTy(), type);
    }
    Types all;
    for (unsigned i = 0; i < memberCountOf(type); ++i)
      all.append(typesOf(llvm::GetElementPtrInst::getTypeAtIndex(type, i)));
    return all;
  }

  std::size_t countOf(llvm::Type *type) const { return typesOf(type).size(); }

  bool needsSplitting(llvm::Instruction &instruction) const {
    auto isWhole = [&](llvm::Value *value) { return !isPart(value->getType()); };
    auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    return isWhole(&instruction) || (call && !call->isInlineAsm()) ||
           llvm::any_of(call ? call->args() : instruction.operands(), isWhole);
  }

  void define(llvm::Value &value, const Parts &own) {
    if (!isPart(value.getType()))
      parts[&value] = own;
    else if (!own.empty())
      value.replaceAllUsesWith(own[0]);
  }

  Parts partsOf(llvm::Value *value) {
    llvm::Type *type = value->getType();
    if (isPart(type))
      return {value};
    auto *constant = llvm::dyn_cast<llvm::Constant>(value);
    if (!constant)
      return parts.lookup(value);
    if (auto *integer = llvm::dyn_cast<llvm::ConstantInt>(value))
      return words.constant(integer->getValue()).words;
    if (auto *real = llvm::dyn_cast<llvm::ConstantFP>(value))
      return words.constant(real->getValueAPF().bitcastToAPInt()).words;
    Parts all;
    if (llvm::isa<llvm::ConstantAggregate, llvm::ConstantDataSequential>(value)) {
      for (unsigned i = 0; i < memberCountOf(type); ++i)
        all.append(partsOf(constant->getAggregateElement(i)));
      return all;
    }
    // An undefined part would spoil the others, once they are joined.
    for (llvm::Type *part : typesOf(type))
      all.push_back(llvm::Constant::getNullValue(part));
    return all;
  }

  Parts laneOf(llvm::Value *value, unsigned lane) {
    Parts all = partsOf(value);
    if (!value->getType()->isVectorTy())
      return all;
    std::size_t count = all.size() / laneCount(value->getType());
    return {all.begin() + lane * count, all.begin() + (lane + 1) * count};
  }

  Parts choose(llvm::Value *condition, Parts first, const Parts &second) {
    for (auto [part, other] : llvm::zip(first, second))
      part = builder.CreateSelect(condition, part, other);
    return first;
  }

  Parts rewrite(llvm::Instruction &instruction) {
    Parts result;
    if (auto *phi = llvm::dyn_cast<llvm::PHINode>(&instruction)) {
      for (llvm::Type *type : typesOf(phi->getType()))
        result.push_back(builder.CreatePHI(type, phi->getNumIncomingValues()));
    } else if (llvm::isa<llvm::FreezeInst>(instruction)) {
      for (llvm::Value *part : partsOf(instruction.getOperand(0)))
        result.push_back(builder.CreateFreeze(part));
    } else if (llvm::isa<llvm::BitCastInst>(instruction)) {
      result = reinterpret(instruction.getOperand(0), instruction.getType());
    } else if (llvm::isa<llvm::ExtractValueInst, llvm::InsertValueInst>(instruction)) {
      result = onMember(instruction);
    } else if (llvm::isa<llvm::ExtractElementInst, llvm::InsertElementInst>(instruction)) {
      result = onElement(instruction);
    } else if (llvm::isa<llvm::CallInst, llvm::ReturnInst, llvm::LoadInst, llvm::StoreInst>(
                   instruction)) {
      result = acrossBorder(instruction);
    } else {
      for (unsigned lane = 0; lane < laneCount(instruction.getType()); ++lane)
        result.append(onLane(instruction, lane));
    }
    return result;
  }

  Parts onMember(llvm::Instruction &instruction) {
    auto *insertion = llvm::dyn_cast<llvm::InsertValueInst>(&instruction);
    llvm::Type *type = instruction.getOperand(0)->getType();
    Parts all = partsOf(instruction.getOperand(0));
    llvm::Value **start = all.begin();
    for (unsigned index : insertion ? insertion->indices()
                                    : llvm::cast<llvm::ExtractValueInst>(instruction).indices()) {
      for (unsigned i = 0; i < index; ++i)
        start += countOf(llvm::GetElementPtrInst::getTypeAtIndex(type, i));
      type = llvm::GetElementPtrInst::getTypeAtIndex(type, index);
    }
    if (!insertion)
      return {start, start + countOf(type)};
    llvm::copy(partsOf(insertion->getInsertedValueOperand()), start);
    return all;
  }

  Parts onElement(llvm::Instruction &instruction) {
    bool inserts = llvm::isa<llvm::InsertElementInst>(instruction);
    llvm::Value *vector = instruction.getOperand(0);
    llvm::Value *index = builder.CreateZExtOrTrunc(
        partsOf(instruction.getOperand(inserts ? 2 : 1))[0], builder.getInt32Ty());
    const auto *known = llvm::dyn_cast<llvm::ConstantInt>(index);
    Parts result;
    for (unsigned lane = 0; lane < laneCount(vector->getType()); ++lane) {
      auto ifChosen = [&](const Parts &chosen, const Parts &other) {
        if (known)
          return known->equalsInt(lane) ? chosen : other;
        return choose(builder.CreateICmpEQ(index, builder.getInt32(lane)), chosen, other);
      };
      if (inserts)
        result.append(ifChosen(partsOf(instruction.getOperand(1)), laneOf(vector, lane)));
      else
        result = lane ? ifChosen(laneOf(vector, lane), result) : laneOf(vector, lane);
    }
    return result;
  }

  Parts reinterpret(llvm::Value *value, llvm::Type *to) {
    llvm::SmallVector<Number> numbers;
    llvm::Type *from = value->getType()->getScalarType();
    for (unsigned lane = 0; lane < laneCount(value->getType()); ++lane) {
      Number &number = numbers.emplace_back(Number{laneOf(value, lane), bitsOf(from)});
      if (!number.bits) {
        number.bits = from->getScalarSizeInBits();
        number.words = takeApart(
            builder.CreateBitCast(number.words[0], asOperand(builder.getIntNTy(number.bits))));
      }
    }
    llvm::Type *scalar = to->getScalarType();
    unsigned bits = bitsOf(scalar) ? bitsOf(scalar) : scalar->getScalarSizeInBits();
    Parts result;
    for (unsigned lane = 0; lane < laneCount(to); ++lane) {
      Parts own = words.gather(numbers, lane * bits, bits).words;
      if (!bitsOf(scalar))
        own = {builder.CreateBitCast(join(own, asOperand(builder.getIntNTy(bits))), scalar)};
      result.append(own);
    }
    return result;
  }

  Parts onLane(llvm::Instruction &instruction, unsigned lane) {
    auto operand = [&](unsigned position) {
      llvm::Value *value = instruction.getOperand(position);
      return Number{laneOf(value, lane), bitsOf(value->getType()->getScalarType())};
    };
    if (auto *shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(&instruction)) {
      unsigned chosen = std::max(shuffle->getMaskValue(lane), 0);
      unsigned lanes = laneCount(shuffle->getOperand(0)->getType());
      return laneOf(shuffle->getOperand(chosen / lanes), chosen % lanes);
    }
    if (llvm::isa<llvm::SelectInst>(instruction))
      return choose(operand(0).words[0], operand(1).words, operand(2).words);
    if (auto *comparison = llvm::dyn_cast<llvm::ICmpInst>(&instruction))
      return {words.compare(comparison->getPredicate(), operand(0), operand(1))};

    llvm::Type *type = instruction.getType()->getScalarType();
    Number first = operand(0);
    if (auto *binary = llvm::dyn_cast<llvm::BinaryOperator>(&instruction); binary && first.bits)
      return words.compute(binary->getOpcode(), first, operand(1)).words;
    if (first.bits && bitsOf(type))
      return words.resize(first, bitsOf(type), llvm::isa<llvm::SExtInst>(instruction)).words;

    llvm::Instruction *copy = instruction.clone();
    copy->mutateType(typesOf(type)[0]);
    for (llvm::Use &use : copy->operands())
      use.set(llvm::isa<llvm::SIToFPInst>(copy) ? words.withSign(first)[0]
                                                : operand(use.getOperandNo()).words[0]);
    builder.Insert(copy);
    return bitsOf(type) ? words.trimmed({copy}, bitsOf(type)).words : Parts{copy};
  }

  llvm::Value *join(const Parts &all, llvm::Type *type) {
    if (all.size() == 1)
      return builder.CreateTrunc(all[0], type);
    llvm::Value *whole = llvm::PoisonValue::get(type);
    for (unsigned i = 0; i < all.size(); ++i)
      whole = type->isVectorTy() ? builder.CreateInsertElement(whole, all[i], builder.getInt32(i))
                                 : builder.CreateInsertValue(whole, all[i], i);
    return whole;
  }

  llvm::Type *asOperand(llvm::Type *type) const {
    Types all = typesOf(type);
    bool isNative = type->isIntegerTy() && native.hasInteger(bitsOf(type));
    return all.empty() || isNative ? type
           : all.size() == 1       ? all[0]
                                   : llvm::FixedVectorType::get(all[0], all.size());
  }

  Parts takeApart(llvm::Value *whole) {
    llvm::Type *type = whole->getType();
    if (type->isIntegerTy())
      return {builder.CreateZExt(whole, words.wordFor(bitsOf(type)))};
    if (!type->isVectorTy() && !type->isStructTy())
      return Parts(!type->isVoidTy(), whole);
    Parts all;
    for (unsigned i = 0; i < memberCountOf(type); ++i)
      all.push_back(type->isVectorTy() ? builder.CreateExtractElement(whole, builder.getInt32(i))
                                       : builder.CreateExtractValue(whole, i));
    return all;
  }

  Parts acrossBorder(llvm::Instruction &instruction) {
    if (llvm::isa<llvm::ReturnInst>(instruction)) {
      Parts all = partsOf(instruction.getOperand(0));
      builder.CreateRet(all.empty() ? nullptr : join(all, builder.getCurrentFunctionReturnType()));
      return {};
    }
    auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    Parts operands;
    for (llvm::Value *operand : call ? call->args() : instruction.operands())
      if (call && !call->isInlineAsm())
        operands.append(partsOf(operand));
      else
        operands.push_back(join(partsOf(operand), asOperand(operand->getType())));
    if (call && !call->isInlineAsm())
      return takeApart(
          builder.CreateCall(replacements.lookup(call->getCalledFunction()), operands));
    llvm::Type *result = asOperand(instruction.getType());
    if (call)
      return takeApart(
          callSpirv(builder, llvm::cast<llvm::InlineAsm>(call->getCalledOperand())->getAsmString(),
                    result, operands, call->doesNotAccessMemory() ? Effects::None : Effects::Some));
    llvm::Instruction *copy = instruction.clone();
    copy->mutateType(result);
    copy->setOperand(0, operands[0]);
    return takeApart(builder.Insert(copy));
  }

  NativeTypes native;
  Builder builder;
  Words words;
  llvm::DenseMap<llvm::Value *, Parts> parts;
  llvm::DenseMap<llvm::Function *, llvm::Function *> replacements;
};

} // namespace

void splitValues(llvm::Module &module) {
  Splitter splitter(module);
  if (llvm::count_if(module, [&](llvm::Function &each) { return splitter.inlineIfTooWide(each); }))
    inlineAndTidy(module);
  llvm::SmallVector<llvm::Function *> functions;
  for (llvm::Function &function : module)
    if (!function.isDeclaration())
      functions.push_back(&function);
  for (llvm::Function *function : functions) {
    llvm::removeUnreachableBlocks(*function);
    spellOutConstants(*function);
  }
  for (llvm::Function *function : functions)
    splitter.redeclare(*function);
  for (llvm::Function *function : functions)
    splitter.split(*function);
  for (llvm::Function *function : functions)
    function->eraseFromParent();
  removeRedundancy(module);
}

} // namespace clc::vulkan
