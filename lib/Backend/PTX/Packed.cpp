// The passes that make the most of the instructions on packed bytes and halves.

#include "Backend/PTX/Passes.h"

#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/PatternMatch.h>

namespace clc::ptx {
namespace {

bool isPackedFor(const llvm::User *user, const llvm::Type *pairs) {
  return llvm::isa<llvm::BitCastInst>(user) && user->getType() == pairs;
}

/// Whether the instructions on pairs make it or take it.
bool meetsPairs(const llvm::PHINode &phi, const llvm::Type *pairs) {
  return llvm::any_of(phi.users(), [&](auto *user) { return isPackedFor(user, pairs); }) ||
         llvm::any_of(phi.incoming_values(), [&](const llvm::Value *value) {
           const auto *cast = llvm::dyn_cast<llvm::BitCastInst>(value);
           return cast && cast->getSrcTy() == pairs;
         });
}

void packPhi(llvm::PHINode &phi, llvm::Type *pairs) {
  llvm::IRBuilder<> builder(&phi);
  llvm::PHINode *packed = builder.CreatePHI(pairs, phi.getNumIncomingValues());
  for (auto [value, block] : llvm::zip(phi.incoming_values(), phi.blocks())) {
    builder.SetInsertPoint(block->getTerminator());
    // A block that comes twice must bring the same value.
    int earlier = packed->getBasicBlockIndex(block);
    packed->addIncoming(earlier >= 0 ? packed->getIncomingValue(earlier)
                                     : builder.CreateBitCast(value, pairs),
                        block);
  }
  builder.SetInsertPoint(&*phi.getParent()->getFirstInsertionPt());
  phi.replaceAllUsesWith(builder.CreateBitCast(packed, phi.getType()));
  phi.eraseFromParent();
}

/// Null unless it is a dot product that adds nothing yet, and has one use.
llvm::CallInst *asBareDotProduct(llvm::Value *value) {
  auto *call = llvm::dyn_cast<llvm::CallInst>(value);
  const auto *assembly = call ? llvm::dyn_cast<llvm::InlineAsm>(call->getCalledOperand()) : nullptr;
  if (!assembly || assembly->hasSideEffects() || !call->hasOneUse() || call->arg_size() != 3)
    return nullptr;
  // Inline PTX of the program may go on after such an instruction.
  std::string_view text = assembly->getAsmString();
  bool isOurs = text.starts_with(std::string_view(dotProductPrefix)) &&
                text.substr(text.find(' ') + 1) == "$0, $1, $2, $3;";
  return isOurs && llvm::PatternMatch::match(call->getArgOperand(2), llvm::PatternMatch::m_Zero())
             ? call
             : nullptr;
}

} // namespace

void keepHalfPairs(llvm::Function &function) {
  llvm::SmallVector<llvm::PHINode *> phis;
  for (llvm::BasicBlock &block : function)
    for (llvm::PHINode &phi : block.phis())
      if (llvm::Type *pairs = pairsOf(phi.getType()); pairs && meetsPairs(phi, pairs))
        phis.push_back(&phi);
  for (llvm::PHINode *phi : phis)
    packPhi(*phi, pairsOf(phi->getType()));
}

void accumulateDotProducts(llvm::Function &function) {
  for (llvm::Instruction &sum : llvm::make_early_inc_range(llvm::instructions(function)))
    for (unsigned side = 0; sum.getOpcode() == llvm::Instruction::Add && side < 2; ++side)
      if (llvm::CallInst *dot = asBareDotProduct(sum.getOperand(side));
          dot && dot->getParent() == sum.getParent()) {
        dot->moveAfter(&sum);
        dot->setArgOperand(2, sum.getOperand(1 - side));
        sum.replaceAllUsesWith(dot);
        sum.eraseFromParent();
        break;
      }
}

} // namespace clc::ptx
