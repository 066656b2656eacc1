// Gives each region its arrays, and each access its place. As a value, a pointer has 64 bits: an
// address in device memory, or a tag, the number of a region and an offset. So no cast changes it.

#include "Backend/Lift/Compat.h"
#include "Backend/Vulkan/Memory/Access.h"
#include "Backend/Vulkan/Memory/Regions.h"
#include "Backend/Vulkan/Passes.h"

#include <llvm/IR/ValueMap.h>
#include <llvm/Transforms/Utils/Local.h>

#include <map>

namespace clc::vulkan {
namespace {

/// The bytes by which a step moves its pointer, divided by `stride`.
llvm::Value *distanceOf(Builder &builder, llvm::GetElementPtrInst &step, llvm::Type *type,
                        std::uint64_t stride) {
  compat::ScaledIndices scales;
  llvm::APInt offset(64, 0);
  step.collectOffset(step.getModule()->getDataLayout(), 64, scales, offset);
  auto counted = [&](const llvm::APInt &bytes) {
    return builder.getInt(
        bytes.ashr(llvm::Log2_64(stride)).sextOrTrunc(type->getIntegerBitWidth()));
  };
  llvm::Value *sum = counted(offset);
  for (const auto &[index, scale] : scales) {
    llvm::Value *number = builder.CreateSExtOrTrunc(index, type);
    llvm::ConstantInt *factor = counted(scale);
    sum = builder.CreateAdd(factor->getValue().isPowerOf2()
                                ? builder.CreateShl(number, factor->getValue().logBase2())
                                : builder.CreateMul(number, factor),
                            sum);
  }
  return sum;
}

void lowerOnDevice(llvm::Instruction &access, const NativeTypes &native) {
  Builder builder(&access);
  lowerAccess(access,
              {nullptr, builder.CreatePtrToInt(*accessedPointer(access), builder.getInt64Ty())},
              native);
}

class RegionLowering {
public:
  RegionLowering(llvm::Function &kernel, const Region &region, unsigned number,
                 const llvm::DenseSet<llvm::Function *> &functions, const NativeTypes &native)
      : module(*kernel.getParent()), layout(module.getDataLayout()), region(region), number(number),
        functions(functions), native(native), word(llvm::Type::getInt32Ty(module.getContext())),
        elementSize(chooseElementSize()),
        stride(std::min<std::uint64_t>(region.stride, elementSize)) {}

  void run() {
    llvm::GlobalVariable *locals = layOut(region.locals, LocalArraySpace, LocalTag);
    llvm::GlobalVariable *privates = layOut(region.privates, PrivateArraySpace, PrivateTag);
    for (llvm::Instruction *access : region.accesses) {
      bool isLocal =
          accessedPointer(*access)->get()->getType()->getPointerAddressSpace() == SharedSpace;
      llvm::SmallVector<llvm::GlobalVariable *, 3> candidates;
      if (locals)
        candidates.push_back(locals);
      if (privates && !isLocal)
        candidates.push_back(privates);
      if ((region.mayBeGlobal && !isLocal) || candidates.empty())
        candidates.push_back(nullptr);
      for (llvm::GlobalVariable *array : llvm::drop_end(candidates))
        lowerIn(array, *fork(*access, hasTag(*access, array == locals ? LocalTag : PrivateTag)));
      lowerIn(candidates.back(), *access);
    }
  }

private:
  /// That of the accesses where they agree, so that a typed array stays one.
  unsigned chooseElementSize() const {
    unsigned sizes = 0;
    unsigned least = 1;
    for (llvm::Instruction *access : region.accesses) {
      sizes |= pieceSizeOf(*access, native);
      if (access->isAtomic())
        least = std::max({least, 4U, pieceSizeOf(*access, native)});
    }
    // A byte could be stored into an element of two only by atomics, which take whole words.
    unsigned size = std::max(least, sizes == 8 ? 8 : sizes >= 4 ? 4 : sizes == 2 ? 2U : 1U);
    return native.hasInteger(8 * size) ? size : 4;
  }

  llvm::GlobalVariable *layOut(llvm::ArrayRef<llvm::Value *> objects, FinalSpace space, Tag tag) {
    if (objects.empty())
      return nullptr;
    std::uint64_t size = 0;
    std::uint64_t argumentAlignment = 16;
    std::map<unsigned, llvm::SmallVector<llvm::Value *>> arguments;
    for (llvm::Value *object : objects) {
      if (Spelling spelling(*object); !spelling.words.empty()) {
        arguments[spelling.number(1)].push_back(object);
        argumentAlignment = std::max<std::uint64_t>(argumentAlignment, spelling.number(2));
        continue;
      }
      auto *variable = llvm::dyn_cast<llvm::GlobalVariable>(object);
      size = llvm::alignTo(size,
                           std::max(object->getPointerAlignment(layout), llvm::Align(elementSize)));
      replace(*object, tag, [&](Builder &builder) { return builder.getInt32(size); });
      size += std::max<std::uint64_t>(
          variable ? layout.getTypeAllocSize(variable->getValueType())
                   : *llvm::cast<llvm::AllocaInst>(object)->getAllocationSizeInBits(layout) / 8,
          1);
    }
    size = llvm::alignTo(size, arguments.empty() ? elementSize : argumentAlignment);

    llvm::SmallVector<unsigned> earlier;
    for (const auto &[ordinal, calls] : arguments) {
      for (llvm::Value *call : calls)
        replace(*call, tag, [&](Builder &builder) {
          llvm::Value *start = builder.getInt32(size);
          for (unsigned other : earlier) {
            llvm::Value *bytes = callSpirv(builder, spell("LocalBytes", other), word);
            bytes = builder.CreateAdd(bytes, builder.getInt32(argumentAlignment - 1));
            start = builder.CreateAdd(
                builder.CreateAnd(bytes, builder.getInt32(-argumentAlignment)), start);
          }
          return start;
        });
      earlier.push_back(ordinal);
    }

    auto *type = llvm::ArrayType::get(llvm::Type::getIntNTy(module.getContext(), 8 * elementSize),
                                      size / elementSize);
    auto *array = new llvm::GlobalVariable(
        module, type, /*isConstant=*/false, llvm::GlobalValue::InternalLinkage,
        llvm::UndefValue::get(type), "array", nullptr, llvm::GlobalValue::NotThreadLocal, space);
    if (!earlier.empty()) {
      earlier.insert(earlier.begin(), argumentAlignment);
      array->setMetadata(localArgumentsMetadata, numbersAsMetadata(module.getContext(), earlier));
    }
    return array;
  }

  /// Only within this kernel.
  void replace(llvm::Value &object, Tag tag,
               llvm::function_ref<llvm::Value *(Builder &)> offsetOfObject) {
    llvm::DenseMap<llvm::Function *, llvm::Value *> pointers;
    for (llvm::Use &use : llvm::make_early_inc_range(object.uses())) {
      auto *user = llvm::dyn_cast<llvm::Instruction>(use.getUser());
      if (!user || !functions.contains(user->getFunction()))
        continue;
      llvm::Value *&pointer = pointers[user->getFunction()];
      if (!pointer) {
        Builder builder(&user->getFunction()->getEntryBlock().front());
        llvm::Value *offset = offsetOfObject(builder);
        llvm::Value *bits =
            builder.CreateOr(builder.CreateZExt(offset, builder.getInt64Ty()),
                             tag << tagShift | std::uint64_t(number & 0xffff) << 32);
        pointer = builder.Insert(new llvm::IntToPtrInst(bits, object.getType()));
        offsets[pointer] = builder.CreateLShr(offset, llvm::Log2_64(stride));
      }
      use.set(pointer);
    }
  }

  static llvm::Value *hasTag(llvm::Instruction &access, Tag tag) {
    Builder builder(&access);
    llvm::Value *bits = builder.CreatePtrToInt(*accessedPointer(access), builder.getInt64Ty());
    return builder.CreateICmpEQ(
        builder.CreateTrunc(builder.CreateLShr(bits, tagShift), builder.getInt32Ty()),
        builder.getInt32(tag));
  }

  void lowerIn(llvm::GlobalVariable *array, llvm::Instruction &access) {
    if (!array)
      return lowerOnDevice(access, native);
    llvm::Value *offset = offsetOf(*accessedPointer(access));
    while (!openPhis.empty()) {
      auto [old, made] = openPhis.pop_back_val();
      for (llvm::Use &input : old->incoming_values())
        made->addIncoming(offsetOf(input), old->getIncomingBlock(input));
    }
    lowerAccess(access, {array, offset, stride}, native);
  }

  /// Repeats with 32 bits what the program does with the pointer.
  llvm::Value *offsetOf(llvm::Value *pointer) {
    if (llvm::Value *known = offsets.lookup(pointer))
      return known;
    if (llvm::isa<llvm::Constant>(pointer) || !mayPointIntoArray(pointer))
      return llvm::ConstantInt::get(word, 0);
    llvm::Value *offset = makeOffset(pointer);
    return offsets[pointer] = offset;
  }

  llvm::Value *makeOffset(llvm::Value *pointer) {
    auto *made = llvm::dyn_cast<llvm::Instruction>(pointer);
    if (auto *phi = llvm::dyn_cast<llvm::PHINode>(pointer))
      return openPhis.emplace_back(phi, Builder(phi).CreatePHI(word, phi->getNumIncomingValues()))
          .second;
    if (llvm::isa<llvm::AddrSpaceCastInst, llvm::FreezeInst>(pointer))
      return offsetOf(made->getOperand(0));
    Builder builder(
        made ? made->getNextNode()
             : &llvm::cast<llvm::Argument>(pointer)->getParent()->getEntryBlock().front());
    if (auto *step = llvm::dyn_cast<llvm::GetElementPtrInst>(pointer)) {
      llvm::Value *base = offsetOf(step->getPointerOperand());
      return builder.CreateAdd(base, distanceOf(builder, *step, word, stride));
    }
    if (auto *choice = llvm::dyn_cast<llvm::SelectInst>(pointer)) {
      llvm::Value *first = offsetOf(choice->getTrueValue());
      return builder.CreateSelect(choice->getCondition(), first, offsetOf(choice->getFalseValue()));
    }
    return builder.CreateAShr(builder.CreatePtrToInt(pointer, word), llvm::Log2_64(stride));
  }

  llvm::Module &module;
  const llvm::DataLayout &layout;
  const Region &region;
  unsigned number;
  const llvm::DenseSet<llvm::Function *> &functions;
  const NativeTypes &native;
  llvm::Type *word;
  unsigned elementSize;
  std::uint64_t stride;
  /// It follows a loaded pointer to what replaces the load.
  llvm::ValueMap<llvm::Value *, llvm::Value *> offsets;
  llvm::SmallVector<std::pair<llvm::PHINode *, llvm::PHINode *>> openPhis;
};

/// What is left goes to device memory, or through a null pointer.
void lowerTheRest(llvm::Function &function, const NativeTypes &native) {
  auto isLeft = [](llvm::Instruction &instruction) {
    const llvm::Use *pointer = accessedPointer(instruction);
    return pointer && pointer->get()->getType()->getPointerAddressSpace() < PrivateArraySpace;
  };
  rewriteEach(function, isLeft, [&](Builder &, llvm::Instruction &access) {
    lowerOnDevice(access, native);
    return nullptr;
  });
  transforms::removeDeadInstructions(function);
  rewriteEach(
      function, [](llvm::Instruction &each) { return llvm::isa<llvm::GetElementPtrInst>(each); },
      [](Builder &builder, llvm::Instruction &step) {
        llvm::Value *base = builder.CreatePtrToInt(step.getOperand(0), builder.getInt64Ty());
        llvm::Value *distance =
            distanceOf(builder, llvm::cast<llvm::GetElementPtrInst>(step), base->getType(), 1);
        return builder.CreateIntToPtr(builder.CreateAdd(base, distance), step.getType());
      });
}

} // namespace

void lowerPointers(llvm::Module &module) {
  NativeTypes native(module);
  for (llvm::Function &function : module)
    if (!function.isDeclaration()) {
      llvm::removeUnreachableBlocks(function);
      spellOutConstants(function);
    }
  for (llvm::Function &kernel : llvm::make_filter_range(module, isKernel)) {
    llvm::SmallVector<llvm::Function *> reached = functionsOf(kernel);
    llvm::DenseSet<llvm::Function *> functions(reached.begin(), reached.end());
    unsigned number = 0;
    for (const Region &region : findRegions(kernel))
      RegionLowering(kernel, region, number++, functions, native).run();
    for (llvm::Function *function : reached)
      lowerTheRest(*function, native);
  }
}

} // namespace clc::vulkan
