// Compares the types that two inputs give one symbol, and spells them in OpenCL C.

#ifndef CLC_SPIRV_LINK_SIGNATURES_H
#define CLC_SPIRV_LINK_SIGNATURES_H

#include "SPIRV/Reflect/Types.h"

#include <map>

namespace clc::spirv {

class Signatures {
public:
  Signatures(const Module &module, const Index &index);

  /// Whether casts can make the function or variable `definition` serve the users of `declared`.
  /// Pointee types are not compared: with opaque pointers they are only the translator's guesses.
  bool canStandFor(Id definition, Id declared);

  /// Such as "float mix(global float*, int)". SPIR-V does not say whether an integer has a sign.
  std::string declaration(Id symbol, const std::string &name) const;

private:
  bool haveSameLayout(Id first, Id second, unsigned depth = 0);
  bool functionsMatch(const Function &definition, const Function &declared);
  bool variablesMatch(Id definedType, Id declaredType);
  std::optional<Id> typePassedInMemory(const Instruction &parameter) const;
  const Instruction &elementOf(Id type) const;
  std::string typeName(Id type, unsigned depth) const;
  std::string functionDeclaration(const Function &function, const std::string &name) const;

  const Index &index;
  Types types;
  std::map<std::pair<Id, Id>, bool> comparedStructs;
};

} // namespace clc::spirv

#endif
