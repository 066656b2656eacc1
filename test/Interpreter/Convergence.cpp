#include "Convergence.h"

#include "Thread.h"

namespace interpreter {
namespace {

using Positions = std::vector<std::size_t>;

Positions successorsOf(const std::vector<Instruction> &code, std::size_t position) {
  const Instruction &instruction = code[position];
  Positions next;
  if (instruction.execute == &Thread::branch)
    next.push_back(instruction.target);
  else if (instruction.execute == &Thread::leave || instruction.execute == &Thread::exit ||
           instruction.execute == &Thread::trap)
    next.push_back(code.size());
  if (next.empty() || instruction.guard)
    next.push_back(position + 1);
  return next;
}

/// The postorder of a search that goes backwards from the end.
Positions orderFromEnd(const std::vector<Positions> &successors) {
  std::vector<Positions> unvisited(successors.size() + 1);
  for (std::size_t position = 0; position < successors.size(); ++position)
    for (std::size_t next : successors[position])
      unvisited[next].push_back(position);
  std::vector<bool> isSeen(unvisited.size());
  Positions order;
  for (Positions path = {successors.size()}; !path.empty();) {
    Positions &before = unvisited[path.back()];
    if (before.empty()) {
      order.push_back(path.back());
      path.pop_back();
      continue;
    }
    if (!isSeen[before.back()])
      path.push_back(before.back());
    isSeen[before.back()] = true;
    before.pop_back();
  }
  return order;
}

} // namespace

// The iterative algorithm for dominators, on the reversed graph.
void findJoins(std::vector<Instruction> &code) {
  constexpr std::size_t unknown = -1;
  std::size_t end = code.size();
  std::vector<Positions> successors(end);
  for (std::size_t position = 0; position < end; ++position)
    successors[position] = successorsOf(code, position);
  Positions order = orderFromEnd(successors), rank(end + 1), joins(end + 1, unknown);
  for (std::size_t i = 0; i < order.size(); ++i)
    rank[order[i]] = i;
  joins[end] = end;

  for (bool hasChanged = true; std::exchange(hasChanged, false);)
    for (auto position = order.rbegin() + 1; position != order.rend(); ++position) {
      std::size_t join = unknown;
      for (std::size_t other : successors[*position]) {
        if (joins[other] == unknown)
          continue;
        while (join != unknown && join != other) {
          std::size_t &lower = rank[join] < rank[other] ? join : other;
          lower = joins[lower];
        }
        join = other;
      }
      hasChanged |= std::exchange(joins[*position], join) != join;
    }
  for (std::size_t position = 0; position < end; ++position)
    code[position].join = std::min(joins[position], end);
}

} // namespace interpreter
