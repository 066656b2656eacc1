// Which lanes of a warp are together. Each thread runs by itself, so that is worked out from the
// ways that they have taken.

#ifndef CLC_TEST_INTERPRETER_CONVERGENCE_H
#define CLC_TEST_INTERPRETER_CONVERGENCE_H

#include "Program.h"

namespace interpreter {

/// Sets each instruction's `join` to the first one that every way from it to the function's end
/// passes, or to the size of the code.
void findJoins(std::vector<Instruction> &code);

/// The branches and calls that a thread is inside of, and how far it has come in each. Lanes with
/// equal ways are together, and a GPU runs those with the lowest way first.
class Way {
public:
  void step() { ++levels.back().steps; }
  void enter(std::size_t callDepth, std::size_t join, bool isTaken) {
    levels.push_back({callDepth, join, isTaken});
  }
  /// Leaves the branches that end at this instruction, and those of functions that have returned.
  void arrive(std::size_t callDepth, std::size_t position) {
    while (levels.back().callDepth > callDepth ||
           (levels.back().callDepth == callDepth && levels.back().join == position))
      levels.pop_back();
  }

  bool operator==(const Way &) const = default;
  bool operator<(const Way &other) const { return levels < other.levels; }

private:
  struct Level {
    std::size_t callDepth = 0;
    std::size_t join = 0;
    bool isTaken = false;
    Word steps = 0;

    auto operator<=>(const Level &) const = default;
  };
  std::vector<Level> levels = {Level()};
};

} // namespace interpreter

#endif
