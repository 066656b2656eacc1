// The shortcut quick-dominance. For each use of a value, SPIRV-Tools' validator walks up the
// dominator tree block by block, which is quadratic in a function with thousands of branches. The
// linker's --wrap sends that question here, where the answer takes logarithmic time.

#ifndef CLC_SPIRV_DOMINANCE_H
#define CLC_SPIRV_DOMINANCE_H

#include <cstddef>
#include <unordered_map>

namespace clc::spirv {

/// The validator's BasicBlock, whose header is not installed.
struct ValidatorBlock;

/// Answers for this thread while it lives, which must be for one validation only.
class QuickDominance {
public:
  QuickDominance();
  QuickDominance(const QuickDominance &) = delete;
  QuickDominance &operator=(const QuickDominance &) = delete;
  ~QuickDominance();

  bool dominates(const ValidatorBlock *above, const ValidatorBlock *below);

private:
  struct Node {
    std::size_t depth;
    const Node *parent;
    const Node *jump; ///< An ancestor; the lengths of the jumps form a skew-binary number.
  };

  const Node &nodeOf(const ValidatorBlock *block);

  std::unordered_map<const ValidatorBlock *, Node> nodes;
};

} // namespace clc::spirv

#endif
