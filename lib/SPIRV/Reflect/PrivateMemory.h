// How much private memory a function needs.

#ifndef CLC_SPIRV_REFLECT_PRIVATEMEMORY_H
#define CLC_SPIRV_REFLECT_PRIVATEMEMORY_H

#include "SPIRV/Reflect/Types.h"
#include "Support/DepthFirst.h"

namespace clc::spirv {

class PrivateMemory {
public:
  PrivateMemory(const Index &index, const Types &types);
  PrivateMemory(const PrivateMemory &) = delete;
  PrivateMemory &operator=(const PrivateMemory &) = delete;

  /// The bytes of its variables, and of those along its deepest calls. An import adds none.
  /// Nothing if it recurses, or if a variable has no size.
  std::optional<std::uint64_t> sizeFor(Id function);

private:
  std::vector<Id> calleesOf(Id function) const;
  std::optional<std::uint64_t> sizeOf(Id type) const;
  std::optional<std::uint64_t> measure(Id function) const;

  const Index &index;
  const Types &types;
  DepthFirst<Id> search;
  std::unordered_map<Id, std::optional<std::uint64_t>> sizes;
};

} // namespace clc::spirv

#endif
