// Joins modules into one in a single pass over each, with equal types and constants kept once.

#ifndef CLC_SPIRV_LINK_MERGE_H
#define CLC_SPIRV_LINK_MERGE_H

#include "SPIRV/Module.h"

#include <span>

namespace clc::spirv {

struct Input {
  std::string_view name;
  Module module; ///< Valid.
  std::span<const SpecConstantInfo> knownConstants;
};

/// Remembers which input each id of a merged module came from.
class Origins {
public:
  /// Ids from `first` on come from `file`.
  void startFile(std::string_view file, Id first);
  /// The position of the input. A shared type or constant belongs to the first that had it.
  std::size_t inputOf(Id id) const;
  /// The input's name, safe to print.
  std::string fileOf(Id id) const;

private:
  std::vector<Id> firstIds;
  std::vector<std::string_view> files;
};

struct Merged {
  Module module;
  Origins origins;
};

/// Imports are still unresolved in the result, which has the highest version among the inputs.
Merged merge(std::vector<Input> inputs);

} // namespace clc::spirv

#endif
