// The instructions of GPUs after Maxwell. They are written as assembly, so neither the passes nor
// the writer need to know them.

#include "Backend/PTX/Generations.h"
#include "Backend/PTX/Target.h"

#include <fmt/core.h>
#include <spirv/unified1/OpenCL.std.h>

namespace clc::ptx {
namespace {

using enum spv::Op;

llvm::Value *readByteDot(Reader &reader, const Instruction &instruction) {
  spv::Op opcode = instruction.opcode;
  if (!spirv::isBetween(opcode, OpSDot, OpSUDotAccSat))
    return nullptr;
  llvm::IRBuilder<> &builder = reader.builder;
  llvm::Type *word = builder.getInt32Ty(), *factor = reader.operand(instruction, 0)->getType();
  if (reader.type(instruction.type) != word ||
      (factor != word && factor != llvm::FixedVectorType::get(builder.getInt8Ty(), 4)))
    return nullptr;
  Values values = reader.operands(instruction);
  bool isFirstSigned = opcode != OpUDot && opcode != OpUDotAccSat;
  bool isSecondSigned = opcode == OpSDot || opcode == OpSDotAccSat;
  llvm::Value *sum =
      callAssembly(builder,
                   fmt::format("{}{}32.{}32 $0, $1, $2, $3;", dotProductPrefix.data(),
                               isFirstSigned ? 's' : 'u', isSecondSigned ? 's' : 'u'),
                   word,
                   {builder.CreateBitCast(values[0], word), builder.CreateBitCast(values[1], word),
                    builder.getInt32(0)});
  if (values.size() == 2)
    return sum;
  return builder.CreateBinaryIntrinsic(
      isFirstSigned ? llvm::Intrinsic::sadd_sat : llvm::Intrinsic::uadd_sat, sum, values[2]);
}

/// Null unless there is such an instruction for pairs. With ".rn" the assembler fuses nothing.
const char *pairInstructionFor(const Reader &reader, const Instruction &instruction) {
  switch (instruction.opcode) {
  case OpFAdd:
    return "add.rn.f16x2 $0, $1, $2;";
  case OpFSub:
    return "sub.rn.f16x2 $0, $1, $2;";
  case OpFMul:
  case OpVectorTimesScalar:
    return "mul.rn.f16x2 $0, $1, $2;";
  case OpExtInst: {
    auto function = instruction.operand<OpenCLLIB::Entrypoints>(1);
    bool fuses = (function == OpenCLLIB::Fma || function == OpenCLLIB::Mad) &&
                 reader.index.definition(instruction.operand(0)).string(0) == "OpenCL.std";
    return fuses ? "fma.rn.f16x2 $0, $1, $2, $3;" : nullptr;
  }
  default:
    return nullptr;
  }
}

llvm::Value *readHalfPairs(Reader &reader, const Instruction &instruction) {
  const char *text = pairInstructionFor(reader, instruction);
  llvm::Type *pairs = text ? pairsOf(reader.type(instruction.type)) : nullptr;
  if (!pairs)
    return nullptr;
  llvm::IRBuilder<> &builder = reader.builder;
  llvm::Type *halves = reader.type(instruction.type);
  Values values = reader.operands(instruction, instruction.opcode == OpExtInst ? 2 : 0);
  for (llvm::Value *&value : values)
    value = builder.CreateBitCast(
        value->getType() == halves ? value : builder.CreateVectorSplat(laneCount(halves), value),
        pairs);
  llvm::Value *result = reader.mapLanes(pairs, values, [&](Values &lane, unsigned) {
    return callAssembly(builder, text, builder.getInt32Ty(), lane);
  });
  return builder.CreateBitCast(result, halves);
}

/// Such as "acquire.gpu". Empty for a relaxed access, and for one that needs the reader's fences.
std::string orderingOf(const Reader &reader, const Instruction &atomic) {
  using enum spv::MemorySemanticsMask;
  auto scope = reader.index.constantValue(atomic.operand(1));
  auto semantics = reader.index.constantValue(atomic.operand(2));
  if (!scope || !semantics)
    return "";
  auto order = static_cast<spv::MemorySemanticsMask>(
      *semantics &
      static_cast<spirv::Word>(Acquire | Release | AcquireRelease | SequentiallyConsistent));
  bool mayAcquire = atomic.opcode != OpAtomicStore, mayRelease = atomic.opcode != OpAtomicLoad;
  const char *name = order == Acquire && mayAcquire                        ? "acquire"
                     : order == Release && mayRelease                      ? "release"
                     : order == AcquireRelease && mayAcquire && mayRelease ? "acq_rel"
                                                                           : nullptr;
  if (!name)
    return "";
  auto reach = static_cast<spv::Scope>(*scope);
  return fmt::format("{}.{}", name,
                     reach == spv::Scope::CrossDevice ? "sys"
                     : reach == spv::Scope::Device    ? "gpu"
                                                      : "cta");
}

llvm::Value *readOrderedAtomic(Reader &reader, const Instruction &atomic) {
  // Each takes the ordering and the number of bits.
  constexpr std::pair<spv::Op, std::string_view> patterns[] = {
      {OpAtomicLoad, "ld.{}.b{} $0, [$1];"},
      {OpAtomicStore, "st.{}.b{} [$0], $1;"},
      {OpAtomicExchange, "atom.{}.exch.b{} $0, [$1], $2;"},
      {OpAtomicIAdd, "atom.{}.add.u{} $0, [$1], $2;"},
      {OpAtomicSMin, "atom.{}.min.s{} $0, [$1], $2;"},
      {OpAtomicUMin, "atom.{}.min.u{} $0, [$1], $2;"},
      {OpAtomicSMax, "atom.{}.max.s{} $0, [$1], $2;"},
      {OpAtomicUMax, "atom.{}.max.u{} $0, [$1], $2;"},
      {OpAtomicAnd, "atom.{}.and.b{} $0, [$1], $2;"},
      {OpAtomicOr, "atom.{}.or.b{} $0, [$1], $2;"},
      {OpAtomicXor, "atom.{}.xor.b{} $0, [$1], $2;"}};
  const auto *row = llvm::find_if(patterns, [&](auto each) { return each.first == atomic.opcode; });
  if (row == std::end(patterns))
    return nullptr;
  std::string ordering = orderingOf(reader, atomic);
  llvm::Type *type = reader.pointee(atomic.operand(0));
  if (ordering.empty() || (!type->isIntegerTy(32) && !type->isIntegerTy(64)))
    return nullptr;
  llvm::IRBuilder<> &builder = reader.builder;
  Values values = reader.operands(atomic, 3);
  values.insert(values.begin(), builder.CreatePointerBitCastOrAddrSpaceCast(
                                    reader.operand(atomic, 0), builder.getPtrTy()));
  return callAssembly(
      builder, fmt::format(fmt::runtime(row->second), ordering, type->getIntegerBitWidth()),
      atomic.opcode == OpAtomicStore ? builder.getVoidTy() : type, values, Effects::Some);
}

} // namespace

llvm::Value *Target::readNatively(Reader &reader, const Instruction &instruction) {
  for (auto [first, family] :
       {std::pair(halfArithmeticFrom, &readHalfPairs), std::pair(dotProductsFrom, &readByteDot),
        std::pair(memoryOrdersFrom, &readOrderedAtomic)})
    if (llvm::Value *result = generation >= first ? family(reader, instruction) : nullptr)
      return result;
  return nullptr;
}

} // namespace clc::ptx
