#include "SPIRV/Link/Bind.h"

#include "SPIRV/Transforms.h"

#include <algorithm>
#include <utility>

namespace clc::spirv {
namespace {

using enum spv::Op;

/// With opaque pointers the translator infers pointee types from their uses, so two files give one
/// symbol different types. This pass casts between them.
class CastInserter {
public:
  CastInserter(Module &module, const Bindings &bindings);
  void run();

private:
  Id functionPointerTo(Id type);
  Id emit(Instructions &code, spv::Op opcode, Id type, std::vector<Operand> operands);
  void convert(Instructions &code, Id value, Id from, Id to, Id result);
  void rewriteCall(Instruction call, Instructions &code);
  void castVariables(Instruction &instruction, std::unordered_map<Id, Id> &casts,
                     Instructions &code, bool asConstant);
  void rewrite(Function &function);

  Module &module;
  const Bindings &bindings;
  /// The type of each function or variable that is bound to one of another type, and of that one.
  std::unordered_map<Id, Id> symbolTypes;
  /// Copies, since the module's own move as it grows.
  std::unordered_map<Id, Instruction> types;
  std::unordered_map<Id, Id> functionPointers;
  std::unordered_map<Id, Id> constantCasts;
  Instructions newVariables; ///< For the function being rewritten.
};

CastInserter::CastInserter(Module &module, const Bindings &bindings)
    : module(module), bindings(bindings) {
  std::vector<Id> typeOf(module.bound);
  for (const Function &function : module.functions)
    typeOf[function.id()] = function.definition.operand(1);
  for (const Instruction &global : module.globals) {
    typeOf[global.result] = global.type;
    if (global.opcode == OpTypeFunction || global.opcode == OpTypePointer)
      types.emplace(global.result, global);
  }
  for (auto [from, to] : bindings)
    if (typeOf[from] != typeOf[to])
      symbolTypes.insert({{from, typeOf[from]}, {to, typeOf[to]}});
}

Id CastInserter::emit(Instructions &code, spv::Op opcode, Id type, std::vector<Operand> operands) {
  code.push_back({opcode, type, module.newId(), std::move(operands)});
  return code.back().result;
}

Id CastInserter::functionPointerTo(Id type) {
  Id &pointer = functionPointers[type];
  if (!pointer)
    pointer = emit(module.globals, OpTypePointer, 0,
                   {literal(spv::StorageClass::Function), idOperand(type)});
  return pointer;
}

void CastInserter::convert(Instructions &code, Id value, Id from, Id to, Id result) {
  if (types.contains(to)) {
    code.push_back({OpBitcast, to, result, {idOperand(value)}});
    return;
  }
  // A struct or array can't be cast as a value, so it goes through memory.
  Id slot = emit(newVariables, OpVariable, functionPointerTo(from),
                 {literal(spv::StorageClass::Function)});
  code.push_back({OpStore, 0, 0, {idOperand(slot), idOperand(value)}});
  Id view = emit(code, OpBitcast, functionPointerTo(to), {idOperand(slot)});
  code.push_back({OpLoad, to, result, {idOperand(view)}});
}

void CastInserter::rewriteCall(Instruction call, Instructions &code) {
  // A function type lists the result and then the parameters, as a call does the callee and then
  // the arguments.
  const Instruction &declared = types.at(symbolTypes.at(call.operand(0)));
  const Instruction &defined = types.at(symbolTypes.at(bindings.at(call.operand(0))));
  for (std::size_t i = 1; i < call.operands.size(); ++i) {
    if (declared.operand(i) == defined.operand(i))
      continue;
    Id argument = module.newId();
    convert(code, call.operand(i), declared.operand(i), defined.operand(i), argument);
    call.operands[i].word = argument;
  }
  if (declared.operand(0) == defined.operand(0)) {
    code.push_back(std::move(call));
    return;
  }
  Id returned = emit(code, OpFunctionCall, defined.operand(0), std::move(call.operands));
  convert(code, returned, defined.operand(0), call.type, call.result);
}

void CastInserter::castVariables(Instruction &instruction, std::unordered_map<Id, Id> &casts,
                                 Instructions &code, bool asConstant) {
  for (Operand &operand : instruction.operands) {
    if (!operand.isId || !symbolTypes.contains(operand.word) || !bindings.contains(operand.word))
      continue;
    Id type = symbolTypes.at(operand.word);
    if (types.at(type).opcode != OpTypePointer)
      continue;
    Operand definition = idOperand(bindings.at(operand.word));
    Id &cast = casts[operand.word];
    if (!cast)
      cast = asConstant ? emit(code, OpSpecConstantOp, type, {literal(OpBitcast), definition})
                        : emit(code, OpBitcast, type, {definition});
    operand.word = cast;
  }
}

void CastInserter::rewrite(Function &function) {
  std::unordered_map<Id, Id> casts;
  Instructions prologue;
  for (Block &block : function.blocks) {
    Instructions code;
    for (Instruction &instruction : block.instructions) {
      if (instruction.opcode == OpVariable)
        castVariables(instruction, constantCasts, module.globals, true);
      else
        castVariables(instruction, casts, prologue, false);
      Id callee = instruction.opcode == OpFunctionCall ? instruction.operand(0) : 0;
      if (symbolTypes.contains(callee) && bindings.contains(callee))
        rewriteCall(std::move(instruction), code);
      else
        code.push_back(std::move(instruction));
    }
    block.instructions = std::move(code);
  }

  Instructions &entry = function.blocks.front().instructions;
  auto lastVariable =
      std::ranges::find(entry.rbegin(), entry.rend(), OpVariable, &Instruction::opcode);
  prologue.insert(prologue.begin(), newVariables.begin(), newVariables.end());
  entry.insert(lastVariable.base(), prologue.begin(), prologue.end());
  newVariables.clear();
}

void CastInserter::run() {
  if (symbolTypes.empty())
    return;
  Instructions casts;
  for (Instruction &global : module.globals)
    if (global.opcode != OpExtInst)
      castVariables(global, constantCasts, casts, true);
  module.globals.insert(module.globals.begin(), casts.begin(), casts.end());
  for (Function &function : module.functions)
    if (!function.blocks.empty())
      rewrite(function);
}

Diagnostic cycleError(const Merged &merged, std::span<const Id> cycle) {
  return inputError({}, "the initialisers of these variables hold each other's addresses, which "
                        "SPIR-V can't express; set one of the pointers in a kernel" +
                            listSymbols(merged, cycle));
}

/// Puts the variables, and the constants that hold their addresses, after all types and plain
/// constants, and debug information last.
void groupGlobals(Module &module) {
  std::vector<bool> isAddress(module.bound);
  for (const Instruction &global : module.globals)
    isAddress[global.result] = global.opcode == OpVariable;
  for (const Instruction &global : module.globals)
    forEachUse(global, [&](Id used) {
      if (isAddress[used])
        isAddress[global.result] = true;
    });
  std::ranges::stable_sort(module.globals, {}, [&](const Instruction &global) {
    return global.opcode == OpExtInst ? 2 : int{isAddress[global.result]};
  });
}

} // namespace

Status applyBindings(Merged &merged, const Bindings &bindings) {
  Module &module = merged.module;
  CastInserter(module, bindings).run();
  replaceUses(module, bindings);
  std::erase_if(module.decorations, [&](const Instruction &decoration) {
    return bindings.contains(decoration.operand(0)) && linkageIn(decoration);
  });
  groupGlobals(module);
  // An initialiser may now use a variable of a later input.
  std::vector<Id> cycle = sortGlobals(module);
  return cycle.empty() ? ok() : cycleError(merged, cycle);
}

} // namespace clc::spirv
