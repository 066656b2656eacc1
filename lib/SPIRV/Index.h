// Look-ups by id.

#ifndef CLC_SPIRV_INDEX_H
#define CLC_SPIRV_INDEX_H

#include "SPIRV/Module.h"
#include "SPIRV/ReservedNames.h"

#include <span>
#include <unordered_map>
#include <unordered_set>

namespace clc::spirv {

struct Linkage {
  std::string name;
  spv::LinkageType type;
};

/// The linkage that a decoration states, if it is one of LinkageAttributes.
std::optional<Linkage> linkageIn(const Instruction &decoration);

/// Points into a module, so it is good until instructions are added, removed or moved. Any id may
/// be asked for, so it is safe on a module that was not validated.
class Index {
public:
  explicit Index(const Module &module);

  /// The instruction whose result is `id`, or an OpNop.
  const Instruction &definition(Id id) const;
  /// The definition of the type of the value `id`, or an OpNop.
  const Instruction &typeOf(Id id) const { return definition(definition(id).type); }
  /// Null unless `id` is a function.
  const Function *function(Id id) const;
  /// The value of an OpConstant or OpConstantNull of up to 64 bits.
  std::optional<std::uint64_t> constantValue(Id id) const;

  std::optional<std::string> name(Id id) const;
  std::span<const Instruction *const> decorations(Id id) const;
  /// The first OpDecorate of that kind, or null. Its values start at operand 2.
  const Instruction *decoration(Id id, spv::Decoration kind) const;
  std::optional<Linkage> linkage(Id id) const;

private:
  // Arrays by id and not hash maps: a link makes many indices, in a heap that merging has
  // fragmented.
  std::vector<const Instruction *> definitions;
  std::vector<const Function *> functions;
  std::vector<const Instruction *> names;
  std::vector<const Instruction *> sortedDecorations;
  std::vector<std::uint32_t> firstDecoration; ///< In sortedDecorations; the next id's is the end.
};

/// Which functions and variables reach which, through calls, enqueues and initialisers.
class ReferenceGraph {
public:
  ReferenceGraph(const Module &module, const Index &index);

  /// The functions and module-scope variables that `root` reaches, itself first.
  std::vector<Id> reachableFrom(Id root) const;

private:
  std::unordered_map<Id, std::vector<Id>> edges;
  std::unordered_set<Id> constants;
};

bool hasMode(const Module &module, Id entryPoint, spv::ExecutionMode mode);
/// The entry points that are no kernels to launch.
std::unordered_set<Id> constructorsAndDestructors(const Module &module);

/// Without kernelBodyPrefix. Any other name comes back as it is.
std::string_view withoutKernelPrefix(std::string_view name);

/// Whether an OpExtInstImport names one of the instruction sets for debug information.
bool isDebugInfoSet(const Instruction &import);
/// Whether an instruction comes from such a set.
bool isDebugInfo(const Instruction &instruction, const Index &index);

} // namespace clc::spirv

#endif
