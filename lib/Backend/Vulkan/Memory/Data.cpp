// Lays out the variables of global and constant memory in two blocks, which the host allocates.
// Constants go among the variables if their own block can't take them: that has no relocations, and
// is one string.

#include "Backend/Lift/InitialBytes.h"
#include "Backend/Vulkan/Passes.h"
#include "Support/Limits.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Support/Endian.h>

namespace clc::vulkan {
namespace {

/// The module holds two characters for a byte.
constexpr std::uint64_t largestData = limits::moduleSize / 4;

struct DataBlock {
  llvm::StringRef name;
  llvm::MapVector<llvm::GlobalVariable *, std::uint64_t> offsets = {};
  std::uint64_t size = 0;

  bool add(llvm::GlobalVariable &variable, std::uint64_t limit) {
    const llvm::DataLayout &layout = variable.getParent()->getDataLayout();
    std::uint64_t start =
        llvm::alignTo(size, std::max(layout.getPreferredAlign(&variable), llvm::Align(4)));
    std::uint64_t bytes =
        std::max<std::uint64_t>(layout.getTypeAllocSize(variable.getValueType()), 1);
    if (bytes > limit || start + bytes > limit)
      return false;
    offsets[&variable] = start;
    size = llvm::alignTo(start + bytes, 4);
    return true;
  }
};

bool isInInitializer(const llvm::Value &value) {
  return llvm::any_of(value.users(), [](const llvm::User *user) {
    return llvm::isa<llvm::GlobalVariable>(user) ||
           (llvm::isa<llvm::Constant>(user) && isInInitializer(*user));
  });
}

void fill(const DataBlock &block, llvm::Module &module, const PassOptions &options) {
  InitialBytes image(module.getDataLayout(), block.size);
  for (auto [variable, offset] : block.offsets)
    if (!image.put(*variable->getInitializer(), offset))
      options.reportProblem(*variable,
                            "has an initializer that computes with an address, which Vulkan can't");
  for (auto [offset, base] : image.bases) {
    unsigned object =
        block.offsets.lookup(base) + llvm::support::endian::read32le(&image.bytes[offset]);
    module.getOrInsertNamedMetadata(relocationsMetadata)
        ->addOperand(
            numbersAsMetadata(module.getContext(), {static_cast<unsigned>(offset), object}));
  }
  llvm::Constant *bytes = llvm::ConstantDataArray::get(module.getContext(), image.bytes);
  llvm::cast<llvm::GlobalVariable>(
      module.getOrInsertGlobal((dataPrefix + block.name).str(), bytes->getType()))
      ->setInitializer(bytes);
}

void redirectUses(const DataBlock &block) {
  for (auto [variable, offset] : block.offsets) {
    llvm::DenseMap<llvm::Function *, llvm::Value *> addresses;
    for (llvm::Use &use : llvm::make_early_inc_range(variable->uses())) {
      auto *user = llvm::dyn_cast<llvm::Instruction>(use.getUser());
      if (!user)
        continue;
      llvm::Value *&address = addresses[user->getFunction()];
      if (!address) {
        Builder builder(&user->getFunction()->getEntryBlock().front());
        address = builder.CreatePointerBitCastOrAddrSpaceCast(
            builder.CreateConstGEP1_64(builder.getInt8Ty(), launchAddress(builder, block.name),
                                       offset),
            variable->getType());
      }
      use.set(address);
    }
  }
}

} // namespace

void placeData(llvm::Module &module, const PassOptions &options) {
  for (llvm::Function &function : module)
    spellOutConstants(function);
  DataBlock constants{constantsName};
  DataBlock variables{variablesName};
  for (llvm::GlobalVariable &variable : module.globals()) {
    if (variable.getAddressSpace() == SharedSpace)
      continue;
    variable.removeDeadConstantUsers();
    bool isPlain = variable.isConstant() && !variable.getInitializer()->needsRelocation() &&
                   !isInInitializer(variable);
    if (!(isPlain && constants.add(variable, bytesInString)) &&
        !variables.add(variable, largestData))
      return options.reportProblem(variable, "has more program-scope data than the " +
                                                 llvm::Twine(largestData) +
                                                 " bytes that a module for Vulkan holds");
  }
  for (const DataBlock *block : {&constants, &variables})
    if (block->size) {
      fill(*block, module, options);
      redirectUses(*block);
    }
  for (const DataBlock *block : {&constants, &variables})
    for (auto [variable, offset] : block->offsets) {
      variable->replaceAllUsesWith(llvm::PoisonValue::get(variable->getType()));
      variable->eraseFromParent();
    }
}

} // namespace clc::vulkan
