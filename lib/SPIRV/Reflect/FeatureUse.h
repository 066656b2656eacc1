// Which optional OpenCL features each function and variable of a module uses.

#ifndef CLC_SPIRV_REFLECT_FEATUREUSE_H
#define CLC_SPIRV_REFLECT_FEATUREUSE_H

#include "SPIRV/Requirements.h"

#include <bitset>

namespace clc::spirv {

class FeatureUse {
public:
  FeatureUse(const Module &module, const Index &index);

  /// The sorted names of the features that these functions and variables use between them.
  std::vector<std::string> usedBy(std::span<const Id> ids) const;
  /// The same for one instruction, without what it calls.
  std::vector<std::string> usedBy(const Instruction &instruction) const;

private:
  /// A bit for each row of allFeatures().
  using Bits = std::bitset<128>;

  Bits bitsOf(const Instruction &instruction) const;
  static std::vector<std::string> namesOf(const Bits &bits);

  const Index &index;
  /// Only for those that use any.
  std::unordered_map<Id, Bits> bitsOfGlobal;
  std::unordered_map<Id, Bits> bitsOfFunction;
  bool addressesNeedInt64;
};

} // namespace clc::spirv

#endif
