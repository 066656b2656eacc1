// Blocks, branches and phis.

#include "Backend/PTX/Write/FunctionWriter.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/UnrollLoop.h>

namespace clc::ptx {
namespace {

bool forbidsUnrolling(const llvm::Instruction &terminator) {
  llvm::MDNode *loop = terminator.getMetadata(llvm::LLVMContext::MD_loop);
  if (!loop)
    return false;
  const llvm::MDNode *count = llvm::GetUnrollMetadata(loop, "llvm.loop.unroll.count");
  return llvm::GetUnrollMetadata(loop, "llvm.loop.unroll.disable") ||
         (count && llvm::mdconst::extract<llvm::ConstantInt>(count->getOperand(1))->isOne());
}

} // namespace

std::string FunctionWriter::writeBody() {
  findNextValues();
  for (llvm::BasicBlock &block : function) {
    blockNumbers.try_emplace(&block, blockNumbers.size());
    for (llvm::PHINode &phi : block.phis())
      for (llvm::Use &input : phi.incoming_values())
        if (auto &inputs = edgeValues[{phi.getIncomingBlock(input), &block}];
            inputs.empty() || inputs.back()->getUser() != &phi)
          inputs.push_back(&input);
  }
  std::string stack = declareStack();
  loadParameters();

  // A value is written before its uses, but the blocks keep the program's order.
  std::vector<std::string> texts(blockNumbers.size());
  llvm::DenseSet<const llvm::BasicBlock *> written;
  for (llvm::BasicBlock *block : llvm::ReversePostOrderTraversal(&function)) {
    writeBlock(*block, !llvm::all_of(llvm::predecessors(block),
                                     [&](auto *each) { return written.contains(each); }));
    written.insert(block);
    texts[blockNumbers[block]] = code.takeLines();
    if (forbidsUnrolling(*block->getTerminator()))
      for (const llvm::BasicBlock *next : llvm::successors(block))
        if (written.contains(next))
          texts[blockNumbers[next]].insert(0, "\t.pragma \"nounroll\";\n");
  }

  std::string body = "{\n" + stack + code.declareRegisters();
  for (const llvm::BasicBlock &block : function) {
    if (!llvm::pred_empty(&block))
      body += labelOf(&block) + ":\n";
    body += texts[blockNumbers[&block]];
  }
  return body + "}\n";
}

void FunctionWriter::findNextValues() {
  llvm::DominatorTree dominators(function);
  llvm::LoopInfo loops(dominators);
  for (const llvm::Loop *loop : loops.getLoopsInPreorder())
    if (const llvm::BasicBlock *latch = loop->getLoopLatch())
      for (const llvm::PHINode &phi : loop->getHeader()->phis())
        if (const auto *next =
                llvm::dyn_cast<llvm::Instruction>(phi.getIncomingValueForBlock(latch));
            next && loop->contains(next))
          nextValues[next] = &phi;
}

std::string FunctionWriter::labelOf(const llvm::BasicBlock *block) {
  return "$L__BB" + std::to_string(blockNumbers[block]);
}

const Parts &FunctionWriter::inputsOf(const llvm::PHINode &phi) {
  Parts &inputs = phiInputs[&phi];
  if (inputs.empty())
    for (Shape shape : shapesOf(phi.getType()))
      inputs.push_back(code.fresh(shape));
  return inputs;
}

void FunctionWriter::writeBlock(llvm::BasicBlock &block, bool isHeader) {
  for (llvm::Instruction &instruction : block) {
    if (const auto *phi = llvm::dyn_cast<llvm::PHINode>(&instruction)) {
      for (const Part &input : inputsOf(*phi))
        // Only in a loop can a phi get its next value while the last one is still needed.
        if (isHeader)
          code.copy(values[phi].emplace_back(code.fresh(input)), input);
        else
          values[phi].push_back(input);
    } else if (instruction.isTerminator()) {
      leave(instruction);
    } else if (!isComputedAtUse(instruction)) {
      if (Parts result = write(instruction); !result.empty())
        values[&instruction] = std::move(result);
      if (const llvm::PHINode *phi = nextValues.lookup(&instruction))
        for (auto [value, place] : llvm::zip(values[&instruction], inputsOf(*phi))) {
          code.copy(place, value);
          value = place;
        }
    }
  }
}

void FunctionWriter::jump(const llvm::BasicBlock *from, const llvm::BasicBlock *to,
                          const std::string &instruction) {
  for (llvm::Use *input : edgeValues.lookup({from, to}))
    for (auto [value, place] :
         llvm::zip(partsOf(*input), inputsOf(*llvm::cast<llvm::PHINode>(input->getUser()))))
      if (place.text != value.text)
        code.copy(place, value);
  if (!instruction.empty())
    code.line(instruction + labelOf(to) + ";");
}

void FunctionWriter::branchOn(const Parts &value,
                              llvm::ArrayRef<llvm::SwitchInst::CaseHandle> cases,
                              const llvm::SwitchInst &choice) {
  constexpr std::size_t mostInARow = 3;
  auto test = [&](const char *opcode, const llvm::SwitchInst::CaseHandle &which, std::size_t word) {
    const Part &part = value[word];
    return code.compute(
        predicateShape, opcode + llvm::Twine(part.bits),
        {part, code.constant(part, which.getCaseValue()->getValue().getRawData()[word])});
  };
  if (std::size_t half = cases.size() / 2; cases.size() > mostInARow && value.size() == 1) {
    std::string upper = "$L__cases" + std::to_string(labelCount++);
    code.line("@" + test("setp.ge.u", cases[half], 0).text + " bra " + upper + ";");
    branchOn(value, cases.take_front(half), choice);
    code.line(upper + ":");
    return branchOn(value, cases.drop_front(half), choice);
  }
  const llvm::BasicBlock *last = choice.getDefaultDest();
  for (const llvm::SwitchInst::CaseHandle &each : cases) {
    // The assembler would make a slow table of jumps even of two tests for equality in a row.
    bool isLast = &each == &cases.back();
    const char *opcode = isLast ? "setp.ne.s" : "setp.eq.s";
    Part leaves = test(opcode, each, 0);
    for (std::size_t word = 1; word < value.size(); ++word)
      leaves = code.compute(predicateShape, isLast ? "or.pred" : "and.pred",
                            {leaves, test(opcode, each, word)});
    const llvm::BasicBlock *taken = each.getCaseSuccessor();
    if (isLast)
      std::swap(taken, last);
    jump(choice.getParent(), taken, "@" + leaves.text + " bra ");
  }
  jump(choice.getParent(), last, "bra.uni ");
}

void FunctionWriter::leave(llvm::Instruction &terminator) {
  llvm::BasicBlock *block = terminator.getParent();
  if (auto *exit = llvm::dyn_cast<llvm::ReturnInst>(&terminator))
    return returnValue(exit->getReturnValue());
  // Without an instruction, the assembler takes the block to fall through, and misplaces barriers.
  if (llvm::isa<llvm::UnreachableInst>(terminator))
    return code.line("exit;");
  if (auto *choice = llvm::dyn_cast<llvm::SwitchInst>(&terminator)) {
    std::vector<llvm::SwitchInst::CaseHandle> cases(choice->case_begin(), choice->case_end());
    llvm::sort(cases, [](auto left, auto right) {
      return left.getCaseValue()->getValue().ult(right.getCaseValue()->getValue());
    });
    Parts value = partsOf(choice->getCondition());
    value.back() = code.extended(value.back(), /*isSigned=*/false);
    return branchOn(value, cases, *choice);
  }
  auto &branch = llvm::cast<llvm::BranchInst>(terminator);
  bool isInverted = branch.isConditional() && branch.getSuccessor(0) == block->getNextNode();
  if (branch.isConditional())
    jump(block, branch.getSuccessor(isInverted),
         (isInverted ? "@!" : "@") + partOf(branch.getCondition()).text + " bra ");
  const llvm::BasicBlock *last = branch.getSuccessor(branch.isConditional() && !isInverted);
  jump(block, last, last == block->getNextNode() ? "" : "bra.uni ");
}

} // namespace clc::ptx
