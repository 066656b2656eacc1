#include "Backend/SPIRV/LargeTables.h"

#include "SPIRV/Index.h"

#include <fmt/core.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

namespace clc::backend {
namespace {

using namespace spirv;
using enum spv::Op;

constexpr std::uint64_t fewestBytes = 16384;
/// SPIR-V's limit, less room for what later stages add.
constexpr Id mostIds = 4'000'000;

bool isPlainData(const llvm::Constant *constant) {
  if (llvm::isa<llvm::ConstantInt, llvm::ConstantFP>(constant))
    return !constant->getType()->isVectorTy() && !constant->getType()->isIntegerTy(1) &&
           constant->getType()->getScalarSizeInBits() <= 64;
  if (llvm::isa<llvm::ConstantAggregate>(constant))
    return llvm::all_of(constant->operands(), [](const llvm::Value *part) {
      return isPlainData(llvm::cast<llvm::Constant>(part));
    });
  return llvm::isa<llvm::ConstantDataSequential, llvm::ConstantAggregateZero, llvm::UndefValue>(
      constant);
}

std::uint64_t bitsOf(const llvm::APFloat &number) { return number.bitcastToAPInt().getZExtValue(); }

/// Appends constants to the module's globals, each once.
class TableWriter {
public:
  TableWriter(Module &module, const Index &index, Instructions &globals)
      : module(module), index(index), globals(globals) {}

  Id write(const llvm::Constant &constant, Id type) {
    if (const auto *integer = llvm::dyn_cast<llvm::ConstantInt>(&constant))
      return writeNumber(integer->getZExtValue(), type);
    if (const auto *real = llvm::dyn_cast<llvm::ConstantFP>(&constant))
      return writeNumber(bitsOf(real->getValueAPF()), type);
    if (Id known = aggregates.lookup(&constant))
      return known;

    const Instruction &shape = index.definition(type);
    std::vector<Operand> parts;
    if (const auto *data = llvm::dyn_cast<llvm::ConstantDataSequential>(&constant)) {
      bool hasIntegers = data->getElementType()->isIntegerTy();
      for (unsigned i = 0; i < data->getNumElements(); ++i)
        parts.push_back(idOperand(writeNumber(hasIntegers ? data->getElementAsInteger(i)
                                                          : bitsOf(data->getElementAsAPFloat(i)),
                                              shape.operand(0))));
    }
    for (const llvm::Use &part : constant.operands()) {
      Id partType = shape.operand(shape.opcode == OpTypeStruct ? part.getOperandNo() : 0);
      parts.push_back(idOperand(write(*llvm::cast<llvm::Constant>(part), partType)));
    }
    spv::Op opcode = parts.empty() ? OpConstantNull : OpConstantComposite;
    return aggregates[&constant] = add(opcode, type, std::move(parts));
  }

private:
  Id writeNumber(std::uint64_t bits, Id type) {
    Id &id = numbers[{type, bits}];
    if (!id) {
      std::vector<Operand> words = {literal(bits)};
      if (index.definition(type).operand(0) > 32)
        words.push_back(literal(bits >> 32));
      id = add(OpConstant, type, std::move(words));
    }
    return id;
  }

  Id add(spv::Op opcode, Id type, std::vector<Operand> operands) {
    return globals.emplace_back(Instruction{opcode, type, module.newId(), std::move(operands)})
        .result;
  }

  Module &module;
  const Index &index;
  Instructions &globals;
  llvm::DenseMap<std::pair<Id, std::uint64_t>, Id> numbers;
  llvm::DenseMap<const llvm::Constant *, Id> aggregates;
};

} // namespace

LargeTables takeLargeTables(llvm::Module &module) {
  LargeTables tables;
  for (llvm::GlobalVariable &variable : module.globals()) {
    const llvm::Constant *values = variable.hasInitializer() ? variable.getInitializer() : nullptr;
    if (!llvm::isa_and_nonnull<llvm::ConstantAggregate, llvm::ConstantDataSequential>(values) ||
        !variable.hasName() || variable.hasSection() ||
        module.getDataLayout().getTypeAllocSize(values->getType()) < fewestBytes ||
        !isPlainData(values))
      continue;
    tables.emplace(variable.getName(), values);
    variable.setInitializer(llvm::Constant::getNullValue(values->getType()));
  }
  return tables;
}

Status restoreLargeTables(const LargeTables &tables, Module &module, std::string_view source) {
  if (tables.empty())
    return ok();
  Index index(module);
  Instructions globals;
  TableWriter writer(module, index, globals);
  std::size_t restored = 0;
  for (Instruction global : module.globals) {
    auto table = global.opcode == OpVariable ? tables.find(index.name(global.result).value_or(""))
                                             : tables.end();
    if (table != tables.end()) {
      Id values = writer.write(*table->second, index.definition(global.type).operand(1));
      if (module.bound > mostIds)
        return inputError(source, fmt::format("with '{}', the program's tables hold more different "
                                              "values than the limit of {} in SPIR-V",
                                              table->first, mostIds));
      global.operands = {global.operands[0], idOperand(values)};
      ++restored;
    }
    globals.push_back(std::move(global));
  }
  module.globals = std::move(globals);
  return restored == tables.size() ? ok()
                                   : internalError(source, "the translator lost a table's name");
}

} // namespace clc::backend
