// By the algorithm of Cooper, Harvey and Kennedy.

#include "SPIRV/Dominators.h"

#include <utility>

namespace clc::spirv {
namespace {

struct Node {
  const Block *block;
  std::vector<Node *> predecessors = {};
  std::size_t nextOperand = 0;
  std::size_t finished = 0; ///< Its place in postorder.
  Node *parent = nullptr;
};

/// Also fills in the predecessors. An operand of a terminator that is a label is a successor.
std::vector<Node *> postorder(Node &entry, std::unordered_map<Id, Node> &nodes) {
  std::vector<Node *> order;
  for (std::vector path = {&entry}; !path.empty();) {
    Node &node = *path.back();
    const std::vector<Operand> &operands = node.block->instructions.back().operands;
    if (node.nextOperand == operands.size()) {
      node.finished = order.size();
      order.push_back(&node);
      path.pop_back();
      continue;
    }
    Operand operand = operands[node.nextOperand++];
    auto next = operand.isId ? nodes.find(operand.word) : nodes.end();
    if (next == nodes.end() || &next->second == &entry)
      continue;
    if (next->second.predecessors.empty())
      path.push_back(&next->second);
    next->second.predecessors.push_back(&node);
  }
  return order;
}

Node *commonAncestor(Node *a, Node *b) {
  while (a != b) {
    Node *&lower = a->finished < b->finished ? a : b;
    lower = lower->parent;
  }
  return a;
}

void findParents(const std::vector<Node *> &order) {
  order.back()->parent = order.back();
  for (bool hasChanged = true; std::exchange(hasChanged, false);)
    for (std::size_t i = order.size() - 1; i-- > 0;) {
      Node *parent = nullptr;
      for (Node *each : order[i]->predecessors)
        if (each->parent)
          parent = parent ? commonAncestor(parent, each) : each;
      hasChanged |= std::exchange(order[i]->parent, parent) != parent;
    }
}

} // namespace

Dominators::Dominators(const Function &function) {
  std::unordered_map<Id, Node> nodes;
  for (const Block &block : function.blocks)
    nodes.emplace(block.label, Node{&block});
  std::vector<Node *> order = postorder(nodes.at(function.blocks.front().label), nodes);
  findParents(order);

  // Children come first, so each takes the next free place within its parent's span.
  auto spanOf = [&](const Node *node) -> Span & { return spans[node->block->label]; };
  for (const Node *node : order)
    if (Span &own = spanOf(node); node != node->parent)
      own.start = std::exchange(spanOf(node->parent).size, spanOf(node->parent).size + own.size);
  for (std::size_t i = order.size() - 1; i-- > 0;)
    spanOf(order[i]).start += spanOf(order[i]->parent).start;
}

bool Dominators::dominates(Id above, Id below) const {
  auto outer = spans.find(above), inner = spans.find(below);
  return outer != spans.end() && inner != spans.end() &&
         inner->second.start - outer->second.start < outer->second.size;
}

} // namespace clc::spirv
