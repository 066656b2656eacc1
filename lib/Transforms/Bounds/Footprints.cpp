#include "Transforms/Bounds/Footprints.h"

#include "Transforms/Bounds/Origins.h"
#include "Transforms/Compat.h"
#include "Transforms/Rewrite.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

namespace clc::transforms {
namespace {

using bounds::Access;
using Footprints = llvm::SmallVector<Footprint, 2>;

bool isAmong(std::string_view name, std::initializer_list<std::string_view> names) {
  return llvm::is_contained(names, name);
}

unsigned laneCountOf(const llvm::Type *type) {
  const auto *vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
  return vector ? vector->getNumElements() : 1;
}

/// What follows a builtin's own name in its mangled one.
llvm::StringRef mangledParameters(const llvm::CallInst &call) {
  llvm::StringRef mangled = call.getCalledFunction()->getName();
  std::string_view name = builtinName(call);
  return mangled.substr(mangled.find(name) + name.size());
}

/// Of what the first parameter points to, which only the mangled name tells: "PU3AS3Dv4_f".
std::uint64_t firstPointeeSize(const llvm::CallInst &call) {
  llvm::StringRef type = mangledParameters(call).substr(std::string_view("PU3AS3").size());
  unsigned lanes = 1;
  if (type.consume_front("Dv") && !type.consumeInteger(10, lanes))
    type.consume_front("_");
  auto isOneOf = [&](llvm::StringRef letters) { return letters.contains(type.front()); };
  unsigned scalar = isOneOf("ach") ? 1 : isOneOf("stD") ? 2 : isOneOf("ijf") ? 4 : 8;
  return scalar * llvm::PowerOf2Ceil(lanes);
}

class FootprintFinder {
public:
  explicit FootprintFinder(llvm::Instruction &instruction)
      : instruction(instruction), builder(&instruction) {}

  Footprints find() {
    if (auto *load = llvm::dyn_cast<llvm::LoadInst>(&instruction))
      return {whole(Access::Read, load->getPointerOperand(), load->getType())};
    if (llvm::isa<llvm::StoreInst>(instruction))
      return {whole(Access::Write, operand(1), operand(0)->getType())};
    if (llvm::isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(instruction))
      return {whole(Access::Atomic, operand(0), operand(1)->getType())};
    if (llvm::isa<llvm::MemSetInst>(instruction))
      return {run(Access::Write, operand(0), wide(operand(2)))};
    if (llvm::isa<llvm::MemTransferInst>(instruction))
      return {run(Access::Read, operand(1), wide(operand(2))),
              run(Access::Write, operand(0), wide(operand(2)))};
    return ofBuiltin(builtinName(instruction));
  }

private:
  Footprints ofBuiltin(std::string_view name) {
    llvm::Type *result = instruction.getType();
    if (name.starts_with("vload"))
      return {ofVector(Access::Read, name, result, 0)};
    if (name.starts_with("vstore"))
      return {ofVector(Access::Write, name, operand(0)->getType(), 1)};
    if (name.starts_with("atom") && name != "atomic_work_item_fence")
      return ofAtomic(name);
    if (copyCountOf(instruction))
      return ofCopy(name == "async_work_group_strided_copy");
    if (isAmong(name, {"fract", "modf", "sincos"}))
      return {whole(Access::Write, operand(1), result)};
    if (isAmong(name, {"frexp", "lgamma_r", "remquo"}))
      return {run(Access::Write, operand(name == "remquo" ? 2 : 1),
                  builder.getInt64(sizeof(std::int32_t) * laneCountOf(result)))};
    return {};
  }

  /// The operand after that of the index is the pointer.
  Footprint ofVector(Access access, std::string_view name, llvm::Type *type, unsigned index) {
    std::uint64_t scalar = name.find("_half") != name.npos ? 2 : type->getScalarSizeInBits() / 8;
    std::uint64_t lanes = laneCountOf(type);
    std::uint64_t stride = name.find("a_half") != name.npos ? llvm::PowerOf2Ceil(lanes) : lanes;
    return {access, operand(index + 1), times(operand(index), stride * scalar),
            builder.getInt64(lanes * scalar)};
  }

  Footprints ofAtomic(std::string_view name) {
    if (name.starts_with("atomic_flag"))
      return {whole(Access::Atomic, operand(0), builder.getInt32Ty())};
    if (name.starts_with("atomic_compare_exchange"))
      return {whole(Access::Atomic, operand(0), operand(2)->getType()),
              whole(Access::Read, operand(1), operand(2)->getType())};
    llvm::Type *result = instruction.getType();
    return {whole(Access::Atomic, operand(0), result->isVoidTy() ? operand(1)->getType() : result)};
  }

  Footprints ofCopy(bool isStrided) {
    std::uint64_t element = firstPointeeSize(llvm::cast<llvm::CallInst>(instruction));
    llvm::Value *count = wide(operand(2)), *one = builder.getInt64(1), *span = count;
    if (isStrided)
      span = builder.CreateSelect(
          builder.CreateIsNull(count), count,
          builder.CreateAdd(builder.CreateMul(builder.CreateSub(count, one), wide(operand(3))),
                            one));
    auto side = [&](Access access, llvm::Value *pointer) {
      bool isLocal = pointer->getType()->getPointerAddressSpace() == LocalSpace;
      return run(access, pointer, times(isLocal ? count : span, element));
    };
    return {side(Access::Read, operand(1)), side(Access::Write, operand(0))};
  }

  llvm::Value *operand(unsigned index) const { return instruction.getOperand(index); }
  llvm::Value *wide(llvm::Value *size) { return builder.CreateZExt(size, builder.getInt64Ty()); }
  llvm::Value *times(llvm::Value *count, std::uint64_t size) {
    return builder.CreateMul(wide(count), builder.getInt64(size));
  }
  Footprint run(Access access, llvm::Value *pointer, llvm::Value *bytes) {
    return {access, pointer, builder.getInt64(0), bytes};
  }
  Footprint whole(Access access, llvm::Value *pointer, llvm::Type *type) {
    return run(access, pointer,
               builder.getInt64(instruction.getModule()->getDataLayout().getTypeStoreSize(type)));
  }

  llvm::Instruction &instruction;
  llvm::IRBuilder<> builder;
};

/// One with a level of detail has a further operand, and no builtin gives that level's size.
bool writesWholeImage(const llvm::Instruction &instruction) {
  return builtinName(instruction).starts_with("write_image") &&
         llvm::cast<llvm::CallInst>(instruction).arg_size() == 3;
}

} // namespace

Footprints footprintsOf(llvm::Instruction &instruction) {
  return FootprintFinder(instruction).find();
}

llvm::SmallVector<Violation, 3> imageViolationsOf(llvm::Instruction &instruction,
                                                  Reporter &reporter) {
  if (!writesWholeImage(instruction))
    return {};
  auto &call = llvm::cast<llvm::CallInst>(instruction);
  llvm::StringRef type = mangledParameters(call);
  unsigned length = 0;
  type.consumeInteger(10, length);
  type = type.take_front(length);
  llvm::SmallVector<std::string, 3> queries = {"get_image_width"};
  if (!type.contains("1d"))
    queries.emplace_back("get_image_height");
  if (type.contains("3d"))
    queries.emplace_back("get_image_depth");
  if (type.contains("array"))
    queries.emplace_back("get_image_array_size");

  llvm::IRBuilder<> builder(&call);
  llvm::Value *image = call.getArgOperand(0), *coordinates = call.getArgOperand(1);
  llvm::SmallVector<Violation, 3> violations;
  for (const std::string &query : queries) {
    llvm::Type *result = query.ends_with("size")
                             ? call.getModule()->getDataLayout().getIntPtrType(call.getContext())
                             : builder.getInt32Ty();
    std::string mangled =
        "_Z" + std::to_string(query.size()) + query + std::to_string(length) + type.str();
    llvm::Value *bound =
        builder.CreateZExt(callByName(builder, result, mangled, image), builder.getInt64Ty());
    llvm::Value *axis = builder.getInt64(violations.size());
    llvm::Value *coordinate = builder.CreateSExt(
        queries.size() > 1 ? builder.CreateExtractElement(coordinates, axis) : coordinates,
        builder.getInt64Ty());
    violations.push_back({builder.CreateICmpUGE(coordinate, bound),
                          builder.getInt64(static_cast<std::uint64_t>(Access::ImageWrite)),
                          reporter.text(sourceNameOf(*image)), coordinate, bound, axis});
  }
  return violations;
}

bool hidesAccesses(const llvm::Instruction &instruction) {
  const auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  if (!call || llvm::isa<llvm::IntrinsicInst>(call) || castsAddressSpace(*call))
    return false;
  std::string_view name = builtinName(*call);
  if (name.starts_with("write_image"))
    return !writesWholeImage(*call);
  const llvm::Function *callee = call->getCalledFunction();
  if ((callee && callee->getName() == "printf") ||
      isAmong(name, {"prefetch", "wait_group_events", "get_fence"}))
    return false;
  return llvm::any_of(call->args(), [](const llvm::Value *argument) {
    return argument->getType()->isPointerTy() &&
           compat::handleTypeName(*argument->getType()).empty();
  });
}

llvm::Use *copyCountOf(llvm::Instruction &instruction) {
  bool isCopy =
      isAmong(builtinName(instruction), {"async_work_group_copy", "async_work_group_strided_copy"});
  return isCopy ? &instruction.getOperandUse(2) : nullptr;
}

} // namespace clc::transforms
