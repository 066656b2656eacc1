// The module that is being written, with each type and constant once.

#ifndef CLC_BACKEND_VULKAN_WRITE_OUTPUT_H
#define CLC_BACKEND_VULKAN_WRITE_OUTPUT_H

#include "Backend/Vulkan/Conventions.h"
#include "Backend/Vulkan/Write/Needs.h"
#include "SPIRV/Module.h"

#include <map>

namespace clc::vulkan {

using spirv::Id;
using spirv::idOperand;
using spirv::literal;
using spirv::Operand;
using Operands = std::vector<Operand>;

/// What a function asks of the device, and the variables of the module that it names.
struct Usage {
  Needs needs;
  std::set<Id> variables;
};

class Output {
public:
  /// A type, or with `type` a constant.
  Id declare(spv::Op opcode, const Operands &operands, Id type = 0);
  /// Adds one even if there is an equal one, as it will be decorated.
  Id add(spv::Op opcode, Operands operands, Id type = 0);
  void decorate(Id id, spv::Decoration kind, const Operands &values = {});
  void name(Id id, std::string_view text);
  Id string(std::string_view text);
  Id import(std::string_view set);

  Id typeOf(llvm::Type *type, bool isSigned = false);
  Id wordType() { return declare(spv::Op::OpTypeInt, {literal(32), literal(0)}); }
  Id vectorOf(Id scalar, unsigned lanes);
  Id pointerTo(Id type, spv::StorageClass storage);
  /// A struct of the one member, for memory that the host sees.
  Id blockOf(Id member, std::optional<spv::Decoration> access = {});
  Id variable(Id type, spv::StorageClass storage);

  Id word(unsigned value) { return declare(spv::Op::OpConstant, {literal(value)}, wordType()); }
  Id constant(const llvm::Constant &value);

  void need(NeedId id) { usage->needs.insert(id); }
  Id use(Id variable) { return *usage->variables.insert(variable).first; }

  spirv::Module module;
  /// That of the function which is being written.
  Usage *usage = nullptr;

private:
  std::map<std::vector<spirv::Word>, Id> declared;
  std::map<std::string, Id, std::less<>> strings;
};

/// As OpConstant takes them.
Operands literalsOf(const llvm::APInt &bits, bool isSigned = false);

} // namespace clc::vulkan

#endif
