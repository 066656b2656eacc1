#include "SPIRV/Dominance.h"

#include "Support/Switches.h"

#include <vector>

namespace clc::spirv {

// Members of BasicBlock, with `this` as their first parameter.
using Dominates = bool(const ValidatorBlock *, const ValidatorBlock &);
Dominates dominatesByWalking asm("__real_" CLC_DOMINATES_SYMBOL);
Dominates dominatesForValidator asm("__wrap_" CLC_DOMINATES_SYMBOL);
const ValidatorBlock *immediateDominator(const ValidatorBlock *) asm(
    "_ZNK8spvtools3val10BasicBlock19immediate_dominatorEv");

namespace {

thread_local QuickDominance *current = nullptr;

/// Null for a root, which may be its own dominator.
const ValidatorBlock *parentOf(const ValidatorBlock *block) {
  const ValidatorBlock *parent = immediateDominator(block);
  return parent == block ? nullptr : parent;
}

} // namespace

QuickDominance::QuickDominance() { current = isShortcutOn("quick-dominance") ? this : nullptr; }
QuickDominance::~QuickDominance() { current = nullptr; }

const QuickDominance::Node &QuickDominance::nodeOf(const ValidatorBlock *block) {
  std::vector<const ValidatorBlock *> unknown;
  for (; block && !nodes.contains(block); block = parentOf(block))
    unknown.push_back(block);
  const Node *parent = block ? &nodes.at(block) : nullptr;
  for (; !unknown.empty(); unknown.pop_back()) {
    Node &node = nodes[unknown.back()];
    node = {0, nullptr, &node};
    if (parent) {
      const Node *far = parent->jump;
      bool joinsJumps = parent->depth - far->depth == far->depth - far->jump->depth;
      node = {parent->depth + 1, parent, joinsJumps ? far->jump : parent};
    }
    parent = &node;
  }
  return *parent; // NOLINT(clang-analyzer-core.uninitialized.UndefReturn): `block` was not null.
}

bool QuickDominance::dominates(const ValidatorBlock *above, const ValidatorBlock *below) {
  // Most definitions are this near, and then walking is faster.
  constexpr int nearSteps = 16;
  for (int step = 0; step < nearSteps; ++step, below = parentOf(below))
    if (!below || below == above)
      return below != nullptr;
  if (!below)
    return false;
  const Node &wanted = nodeOf(above);
  const Node *node = &nodeOf(below);
  while (node->depth > wanted.depth)
    node = node->jump->depth >= wanted.depth ? node->jump : node->parent;
  return node == &wanted;
}

bool dominatesForValidator(const ValidatorBlock *above, const ValidatorBlock &below) {
  return current ? current->dominates(above, &below) : dominatesByWalking(above, below);
}

} // namespace clc::spirv
