// The passes that read a copy in global memory where the program has constant memory.

#include "Backend/PTX/Passes.h"
#include "Backend/PTX/VectorFormats.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Operator.h>

#include <map>

namespace clc::ptx {
namespace {

class GlobalCopies {
public:
  /// The variables that `pointer` may lead to, or none if it may lead elsewhere too.
  static llvm::SmallVector<const llvm::Value *> variablesBehind(const llvm::Value *pointer) {
    llvm::SmallVector<const llvm::Value *> objects;
    if (pointer->getType()->getPointerAddressSpace() == ConstSpace)
      llvm::getUnderlyingObjects(pointer, objects, nullptr, /*MaxLookup=*/0);
    bool areVariables = llvm::all_of(
        objects, [](const llvm::Value *object) { return llvm::isa<llvm::GlobalVariable>(object); });
    return areVariables ? objects : decltype(objects)();
  }

  /// The same place in the copy. There must be variables behind `pointer`.
  llvm::Value *translate(llvm::Value *pointer) {
    if (llvm::Value *known = translated.lookup(pointer))
      return known;
    auto *type = llvm::PointerType::get(pointer->getContext(), GlobalSpace);
    if (auto *variable = llvm::dyn_cast<llvm::GlobalVariable>(pointer)) {
      auto *copy = new llvm::GlobalVariable(
          *variable->getParent(), variable->getValueType(), /*isConstant=*/true,
          llvm::GlobalValue::InternalLinkage, variable->getInitializer(),
          variable->getName() + "_global", nullptr, llvm::GlobalValue::NotThreadLocal, GlobalSpace);
      copy->setAlignment(variable->getAlign());
      originals.push_back(variable);
      return translated[pointer] = copy;
    }
    if (auto *instruction = llvm::dyn_cast<llvm::Instruction>(pointer)) {
      llvm::Instruction *copy = llvm::IRBuilder<>(instruction).Insert(instruction->clone());
      copy->mutateType(type);
      translated[pointer] = copy;
      for (llvm::Use &operand : copy->operands())
        if (operand->getType()->isPointerTy())
          operand.set(translate(operand));
      return copy;
    }
    auto *offset = llvm::cast<llvm::GEPOperator>(pointer);
    llvm::SmallVector<llvm::Value *> indices(offset->indices());
    return llvm::ConstantExpr::getGetElementPtr(
        offset->getSourceElementType(),
        llvm::cast<llvm::Constant>(translate(offset->getPointerOperand())), indices);
  }

  /// Removes what only the replaced pointers kept alive.
  void removeOriginals(llvm::Module &module) {
    for (llvm::Function &function : module)
      if (!originals.empty())
        transforms::removeDeadInstructions(function);
    for (llvm::GlobalVariable *variable : originals) {
      variable->removeDeadConstantUsers();
      if (variable->use_empty())
        variable->eraseFromParent();
    }
  }

private:
  llvm::DenseMap<llvm::Value *, llvm::Value *> translated;
  std::vector<llvm::GlobalVariable *> originals;
};

llvm::Value *asPrintfArgument(llvm::IRBuilder<> &builder, llvm::Value *value,
                              GlobalCopies &copies) {
  llvm::Type *type = value->getType();
  if (type->isPointerTy())
    return builder.CreatePointerBitCastOrAddrSpaceCast(
        GlobalCopies::variablesBehind(value).empty() ? value : copies.translate(value),
        builder.getPtrTy());
  if (type->isFloatingPointTy())
    return builder.CreateFPExt(value, builder.getDoubleTy());
  if (type->isIntegerTy() && type->getIntegerBitWidth() < 32)
    return builder.CreateZExt(value, builder.getInt32Ty());
  return value;
}

llvm::Value *callVprintf(llvm::CallInst &call, llvm::ArrayRef<llvm::Value *> arguments,
                         GlobalCopies &copies) {
  llvm::IRBuilder<> builder(&call);
  llvm::SmallVector<llvm::Value *> values;
  llvm::SmallVector<llvm::Type *> types;
  for (llvm::Value *argument : arguments.drop_front()) {
    values.push_back(asPrintfArgument(builder, argument, copies));
    types.push_back(values.back()->getType());
  }
  llvm::Value *record = llvm::Constant::getNullValue(builder.getPtrTy());
  if (!values.empty()) {
    auto *layout = llvm::StructType::get(call.getContext(), types);
    llvm::BasicBlock &entry = call.getFunction()->getEntryBlock();
    auto *variable = llvm::IRBuilder<>(&entry, entry.begin()).CreateAlloca(layout);
    variable->setAlignment(std::max(variable->getAlign(), llvm::Align(8)));
    for (unsigned i = 0; i < values.size(); ++i)
      builder.CreateStore(values[i], builder.CreateStructGEP(layout, variable, i));
    record = variable;
  }
  llvm::FunctionCallee vprintf = call.getModule()->getOrInsertFunction(
      "vprintf", builder.getInt32Ty(), builder.getPtrTy(), builder.getPtrTy());
  return builder.CreateCall(vprintf,
                            {asPrintfArgument(builder, arguments.front(), copies), record});
}

std::uint64_t sizeOf(const llvm::GlobalVariable &variable) {
  return variable.getParent()->getDataLayout().getTypeAllocSize(variable.getValueType());
}

bool isOfLibrary(const llvm::Value &variable) {
  return !std::string_view(variable.getName()).starts_with(programPrefix);
}

/// libclc 15 indexes its tables before it has dealt with infinity and NaN, and drops the value
/// later. In global memory that read would end the kernel.
void keepInside(llvm::LoadInst &load) {
  auto *table =
      llvm::dyn_cast<llvm::GlobalVariable>(llvm::getUnderlyingObject(load.getPointerOperand()));
  // The bits of pi are read in pieces that overlap their end, but at no wild index.
  if (!table || table->getValueType()->getContainedType(0)->isIntegerTy(8))
    return;
  llvm::IRBuilder<> builder(&load);
  std::uint64_t last =
      sizeOf(*table) - load.getModule()->getDataLayout().getTypeStoreSize(load.getType());
  llvm::Value *offset = builder.CreateTrunc(
      builder.CreatePtrDiff(builder.getInt8Ty(), load.getPointerOperand(), table),
      builder.getInt32Ty());
  offset = builder.CreateBinaryIntrinsic(
      llvm::Intrinsic::umin, offset,
      builder.getInt32(llvm::alignDown(last, load.getAlign().value())));
  load.setOperand(0, builder.CreateInBoundsGEP(builder.getInt8Ty(), table, offset));
}

/// A copy's intrinsic is named after its address spaces, so it is made anew.
void copyFrom(llvm::Value *table, llvm::MemTransferInst &copy) {
  llvm::IRBuilder<>(&copy).CreateMemCpy(copy.getRawDest(), copy.getDestAlign(), table,
                                        copy.getSourceAlign(), copy.getLength(), copy.isVolatile());
  copy.eraseFromParent();
}

/// libclc's, which each lane reads at another place, and the largest others until the rest fits.
llvm::SmallPtrSet<const llvm::Value *, 8> chooseTables(const llvm::Module &module) {
  llvm::SmallPtrSet<const llvm::Value *, 8> chosen;
  std::multimap<std::uint64_t, const llvm::GlobalVariable *> own;
  for (const llvm::GlobalVariable &variable : module.globals()) {
    if (variable.getAddressSpace() != ConstSpace)
      continue;
    if (isOfLibrary(variable))
      chosen.insert(&variable);
    else
      own.emplace(sizeOf(variable), &variable);
  }
  std::uint64_t total = llvm::alignTo(reservedForNull, 16);
  for (auto [size, variable] : own) {
    total += llvm::alignTo(size, 16);
    if (total > constantMemorySize)
      chosen.insert(variable);
  }
  return chosen;
}

} // namespace

void lowerPrintf(llvm::Module &module) {
  llvm::Function *printf = module.getFunction(printfName);
  if (!printf)
    return;
  GlobalCopies copies;
  for (llvm::User *user : llvm::make_early_inc_range(printf->users())) {
    auto *call = llvm::cast<llvm::CallInst>(user);
    llvm::Value *status = nullptr;
    for (const PrintfArguments &arguments : spellOutVectors(*call))
      status = callVprintf(*call, arguments, copies);
    // vprintf gives the number of arguments, or a negative one; OpenCL's gives 0 or -1.
    call->replaceAllUsesWith(llvm::IRBuilder<>(call).CreateAShr(status, 31));
    call->eraseFromParent();
  }
  printf->eraseFromParent();
  copies.removeOriginals(module);
}

bool shouldMoveAllConstants(const llvm::Module &module) {
  bool isNeeded = constantBytes(module) > constantMemorySize;
  for (const llvm::Function &function : module)
    for (const llvm::Instruction &instruction : llvm::instructions(function)) {
      const auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
      if (const auto *assembly =
              call ? llvm::dyn_cast<llvm::InlineAsm>(call->getCalledOperand()) : nullptr;
          assembly && llvm::StringRef(assembly->getAsmString()).contains(".const"))
        return false;
      // Only printf takes a generic pointer into constant memory.
      const auto *cast = llvm::dyn_cast<llvm::AddrSpaceCastInst>(&instruction);
      isNeeded |= cast && cast->getSrcAddressSpace() == ConstSpace;
    }
  return isNeeded;
}

void moveTables(llvm::Module &module) {
  llvm::SmallPtrSet<const llvm::Value *, 8> chosen = chooseTables(module);
  if (chosen.empty())
    return;
  GlobalCopies copies;
  for (llvm::Function &function : module)
    for (llvm::Instruction &reader : llvm::make_early_inc_range(llvm::instructions(function))) {
      auto *load = llvm::dyn_cast<llvm::LoadInst>(&reader);
      auto *copy = llvm::dyn_cast<llvm::MemTransferInst>(&reader);
      if (!load && !copy)
        continue;
      llvm::Value *source = load ? load->getPointerOperand() : copy->getRawSource();
      auto tables = GlobalCopies::variablesBehind(source);
      if (llvm::none_of(tables, [&](const llvm::Value *table) { return chosen.contains(table); }))
        continue;
      if (copy) {
        copyFrom(copies.translate(source), *copy);
        continue;
      }
      load->setOperand(0, copies.translate(source));
      if (tables.size() == 1 && isOfLibrary(*tables.front()))
        keepInside(*load);
    }
  copies.removeOriginals(module);
}

} // namespace clc::ptx
