// Which blocks of a function every path to another block must pass.

#ifndef CLC_SPIRV_DOMINATORS_H
#define CLC_SPIRV_DOMINATORS_H

#include "SPIRV/Module.h"

#include <unordered_map>

namespace clc::spirv {

/// Safe on a function that was not validated, as long as it has a block.
class Dominators {
public:
  explicit Dominators(const Function &function);

  /// Takes labels. False unless the function's start reaches both.
  bool dominates(Id above, Id below) const;

private:
  /// A block's place in a walk of the tree, which the blocks below it follow.
  struct Span {
    std::size_t start = 0, size = 1;
  };

  std::unordered_map<Id, Span> spans;
};

} // namespace clc::spirv

#endif
