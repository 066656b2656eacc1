#include "Transforms/Bounds/Reporter.h"

#include "Support/Hash.h"
#include "Transforms/Rewrite.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Module.h>

namespace clc::transforms {
namespace {

/// Those of the function that notes a report.
enum ReportParameter : unsigned {
  StateParameter,
  PlaceParameter,
  FileParameter,
  ObjectParameter,
  FirstNumberParameter ///< From here on they are the first members of a Record.
};

constexpr std::size_t wordBytes = sizeof(std::uint64_t);

} // namespace

llvm::Value *stateField(llvm::IRBuilder<> &builder, llvm::Value *start, llvm::Type *type,
                        std::size_t offset) {
  return elementAddress(builder, start, type, offset * 8 / type->getIntegerBitWidth());
}

llvm::Instruction *startOfCode(llvm::Function &function) {
  return &*llvm::find_if_not(function.getEntryBlock(), [](const llvm::Instruction &instruction) {
    return llvm::isa<llvm::AllocaInst>(instruction);
  });
}

llvm::CallInst *callByName(llvm::IRBuilder<> &builder, llvm::Type *result, llvm::StringRef name,
                           llvm::ArrayRef<llvm::Value *> arguments) {
  llvm::SmallVector<llvm::Type *> types;
  for (llvm::Value *argument : arguments)
    types.push_back(argument->getType());
  llvm::FunctionCallee callee = builder.GetInsertBlock()->getModule()->getOrInsertFunction(
      name, llvm::FunctionType::get(result, types, false));
  llvm::cast<llvm::Function>(callee.getCallee())->setCallingConv(llvm::CallingConv::SPIR_FUNC);
  llvm::CallInst *call = builder.CreateCall(callee, arguments);
  call->setCallingConv(llvm::CallingConv::SPIR_FUNC);
  return call;
}

llvm::Value *Reporter::text(llvm::StringRef contents, std::size_t room) {
  contents = contents.take_back(room - 1);
  auto [entry, isNew] = starts.try_emplace(contents, texts.size());
  if (isNew) {
    texts.resize(texts.size() + contents.size() / wordBytes + 1);
    llvm::copy(contents, reinterpret_cast<char *>(&texts[entry->second]));
  }
  return llvm::ConstantInt::get(llvm::Type::getInt32Ty(module.getContext()), entry->second);
}

Reporter::Report Reporter::describe(llvm::IRBuilder<> &builder, const Violation &violation) {
  const llvm::DILocation *location = builder.getCurrentDebugLocation();
  llvm::StringRef file = location ? location->getFilename() : "";
  unsigned line = location ? location->getLine() : 0, column = location ? location->getColumn() : 0;
  std::string place = (file + ":" + llvm::Twine(line) + ":" + llvm::Twine(column)).str();
  // The kind of access is added to it, and the sum must not be zero.
  auto key = static_cast<std::uint32_t>(hashBytes(place).low << 3 | 4);
  return {builder.CreateOr(builder.CreateTrunc(violation.access, builder.getInt32Ty()), key),
          text(file, sizeof bounds::Record::file),
          violation.object,
          violation.access,
          builder.getInt64(line),
          builder.getInt64(column),
          violation.offset,
          violation.size,
          violation.bytes};
}

void Reporter::note(llvm::IRBuilder<> &builder, Report report) {
  report.insert(report.begin(), stateOf(*builder.GetInsertBlock()->getParent()));
  function = callByName(builder, builder.getVoidTy(), "clc.report", report)->getCalledFunction();
}

void Reporter::writeRecord(llvm::IRBuilder<> &builder, llvm::Value *record) {
  llvm::Type *word = builder.getInt64Ty();
  auto store = [&](llvm::Value *value, std::size_t offset) {
    builder.CreateStore(builder.CreateZExt(value, word), stateField(builder, record, word, offset));
  };
  for (unsigned i = FirstNumberParameter; i < function->arg_size(); ++i)
    store(function->getArg(i), (i - FirstNumberParameter) * wordBytes);
  llvm::Type *size = module.getDataLayout().getIntPtrType(module.getContext());
  for (unsigned i = 0; i < 3; ++i)
    store(callByName(builder, size, "_Z13get_global_idj", builder.getInt32(i)),
          offsetof(bounds::Record, workItem) + i * wordBytes);

  llvm::Constant *contents = llvm::ConstantDataArray::get(module.getContext(), texts);
  auto *table = new llvm::GlobalVariable(module, contents->getType(), /*isConstant=*/true,
                                         llvm::GlobalValue::InternalLinkage, contents, "clc.texts",
                                         nullptr, llvm::GlobalValue::NotThreadLocal, ConstantSpace);
  table->setAlignment(llvm::Align(wordBytes));
  // In a loop, since Intel's CPU runtime vectorises no kernel that has many scattered stores.
  auto copy = [&](ReportParameter start, std::size_t offset) {
    llvm::BasicBlock *before = builder.GetInsertBlock();
    auto *round = llvm::BasicBlock::Create(module.getContext(), "", function);
    auto *after = llvm::BasicBlock::Create(module.getContext(), "", function);
    builder.CreateBr(round);
    builder.SetInsertPoint(round);
    llvm::PHINode *index = builder.CreatePHI(builder.getInt32Ty(), 2);
    llvm::Value *from = builder.CreateInBoundsGEP(
        contents->getType(), table,
        {builder.getInt32(0), builder.CreateAdd(function->getArg(start), index)});
    llvm::Value *text = builder.CreateLoad(word, from);
    builder.CreateStore(
        text, builder.CreateInBoundsGEP(word, stateField(builder, record, word, offset), index));
    llvm::Value *next = builder.CreateAdd(index, builder.getInt32(1));
    llvm::Value *goesOn = builder.CreateIsNotNull(builder.CreateLShr(text, 56));
    builder.CreateCondBr(goesOn, round, after);
    index->addIncoming(builder.getInt32(0), before);
    index->addIncoming(next, round);
    builder.SetInsertPoint(after);
  };
  copy(FileParameter, offsetof(bounds::Record, file));
  copy(ObjectParameter, offsetof(bounds::Record, object));
}

/// It takes the first record that is free, unless one before that is for the same place.
void Reporter::finish() {
  if (!function)
    return;
  function->setLinkage(llvm::GlobalValue::InternalLinkage);
  function->addFnAttr(llvm::Attribute::NoInline);
  auto block = [&] { return llvm::BasicBlock::Create(module.getContext(), "", function); };
  llvm::BasicBlock *entry = block(), *look = block(), *claim = block(), *compare = block(),
                   *advance = block(), *write = block(), *overflow = block(), *end = block();
  llvm::Value *state = function->getArg(StateParameter), *place = function->getArg(PlaceParameter);
  llvm::IRBuilder<> builder(entry);
  llvm::Type *number = builder.getInt32Ty();
  llvm::Value *zero = builder.getInt32(0);
  llvm::Value *places = stateField(builder, state, number, offsetof(bounds::Header, places));
  builder.CreateBr(look);

  // Millions of work-items may come here, and a load is cheaper for them than an exchange. A
  // stale value does no harm, and Intel's CPU runtime would not vectorise a volatile load.
  builder.SetInsertPoint(look);
  llvm::PHINode *index = builder.CreatePHI(number, 2);
  llvm::Value *slot = builder.CreateInBoundsGEP(number, places, index);
  llvm::Value *seen = builder.CreateLoad(number, slot);
  builder.CreateCondBr(builder.CreateICmpEQ(seen, place), end, claim);

  builder.SetInsertPoint(claim);
  llvm::Value *owner =
      callByName(builder, number, "_Z14atomic_cmpxchgPU3AS1Vjjj", {slot, zero, place});
  builder.CreateCondBr(builder.CreateICmpEQ(owner, zero), write, compare);

  builder.SetInsertPoint(compare);
  builder.CreateCondBr(builder.CreateICmpEQ(owner, place), end, advance);

  builder.SetInsertPoint(advance);
  llvm::Value *next = builder.CreateAdd(index, builder.getInt32(1));
  builder.CreateCondBr(builder.CreateICmpULT(next, builder.getInt32(bounds::recordCount)), look,
                       overflow);
  index->addIncoming(zero, entry);
  index->addIncoming(next, advance);

  builder.SetInsertPoint(write);
  llvm::Type *word = builder.getInt64Ty();
  writeRecord(builder,
              builder.CreateInBoundsGEP(
                  word, stateField(builder, state, word, offsetof(bounds::Header, records)),
                  builder.CreateMul(index, builder.getInt32(sizeof(bounds::Record) / wordBytes))));
  builder.CreateBr(end);

  builder.SetInsertPoint(overflow);
  builder.CreateStore(builder.getInt32(1),
                      stateField(builder, state, number, offsetof(bounds::Header, hasOverflowed)));
  builder.CreateBr(end);

  builder.SetInsertPoint(end);
  builder.CreateRetVoid();
}

} // namespace clc::transforms
