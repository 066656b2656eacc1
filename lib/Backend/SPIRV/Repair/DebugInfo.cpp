#include "Backend/SPIRV/Repair/Passes.h"
#include "SPIRV/Transforms.h"
#include "Support/DepthFirst.h"

#include <spirv/unified1/OpenCLDebugInfo100.h>

#include <algorithm>
#include <utility>

namespace clc::backend {
namespace {

using enum spv::Op;

/// Positions in Instruction::operands, which start with the set and the instruction's number.
constexpr std::size_t sourceText = 3;
constexpr std::size_t arrayCounts = 3;
constexpr std::size_t functionDeclaration = 12;
constexpr std::size_t functionReturnType = 3;
constexpr std::size_t baseType = 2;
constexpr std::size_t vectorCount = 3;
constexpr std::size_t discriminatorParent = 4;
constexpr std::size_t typeParent = 7;
constexpr std::size_t typedefBaseType = 3;
constexpr std::size_t compositeName = 2;
constexpr std::size_t compositeLinkageName = 8;
constexpr std::size_t compositeMembers = 11;

bool is(const Instruction &instruction, OpenCLDebugInfo100Instructions kind) {
  return instruction.opcode == OpExtInst && instruction.operand(1) == kind;
}

/// 0 unless the instruction is a typedef, a qualifier or a template.
std::size_t wrappedTypePosition(const Instruction &type) {
  if (is(type, OpenCLDebugInfo100DebugTypedef))
    return typedefBaseType;
  return is(type, OpenCLDebugInfo100DebugTypeQualifier) ||
                 is(type, OpenCLDebugInfo100DebugTypeTemplate)
             ? baseType
             : 0;
}

/// From `first` on, keeps the operands whose definitions `isAllowed`.
template <typename Predicate>
void keepOperands(Instruction &instruction, std::size_t first, const Index &index,
                  Predicate isAllowed) {
  std::vector<Operand> &operands = instruction.operands;
  operands.erase(
      std::remove_if(operands.begin() + std::min(first, operands.size()), operands.end(),
                     [&](Operand operand) { return !isAllowed(index.definition(operand.word)); }),
      operands.end());
}

/// The translator fills optional operands with DebugInfoNone, or with what the set has no room for.
void dropWrongOperands(Instruction &global, const Index &index) {
  if (is(global, OpenCLDebugInfo100DebugSource))
    keepOperands(global, sourceText, index,
                 [](const Instruction &text) { return text.opcode == OpString; });
  else if (is(global, OpenCLDebugInfo100DebugFunction))
    keepOperands(global, functionDeclaration, index, [](const Instruction &declaration) {
      return is(declaration, OpenCLDebugInfo100DebugFunctionDeclaration);
    });
  else if (is(global, OpenCLDebugInfo100DebugTypeArray))
    keepOperands(global, arrayCounts, index, [&](const Instruction &count) {
      return index.constantValue(count.result).value_or(0) != 0;
    });
  else if (is(global, OpenCLDebugInfo100DebugTypeComposite))
    keepOperands(global, compositeMembers, index, [](const Instruction &member) {
      return is(member, OpenCLDebugInfo100DebugTypeMember) ||
             is(member, OpenCLDebugInfo100DebugTypeInheritance);
    });
}

/// DebugInfoNone also stands where an operand is required.
void fillRequiredOperands(Instruction &global, const Index &index) {
  auto isNone = [&](std::size_t position) {
    return is(index.definition(global.operand(position)), OpenCLDebugInfo100DebugInfoNone);
  };
  if (is(global, OpenCLDebugInfo100DebugTypeComposite) && isNone(compositeLinkageName))
    global.operands[compositeLinkageName] = global.operands[compositeName];
  else if (is(global, OpenCLDebugInfo100DebugTypeFunction) && isNone(functionReturnType))
    global.operands[functionReturnType] = idOperand(global.type);
}

/// The validator wants a source for template parameters, which they lack, and allows typedefs and
/// qualifiers only on scalars. Such types are replaced by the type that they stand for.
void dropTypeWrappers(Module &module) {
  std::unordered_map<Id, Id> replacements;
  Index index(module);
  for (const Instruction &global : module.globals) {
    const Instruction *type = &global;
    while (std::size_t position = wrappedTypePosition(*type)) {
      const Instruction &wrapped = index.definition(type->operand(position));
      if (type == &global && is(wrapped, OpenCLDebugInfo100DebugTypeBasic))
        break;
      type = &wrapped;
    }
    if (type != &global)
      replacements[global.result] = type->result;
  }
  replaceUses(module, replacements);
  std::erase_if(module.globals, [&](const Instruction &global) {
    return replacements.contains(global.result) ||
           (global.opcode == OpExtInst &&
            global.operand(1) >= OpenCLDebugInfo100DebugTypeTemplateParameter &&
            global.operand(1) <= OpenCLDebugInfo100DebugTypeTemplateParameterPack);
  });
}

/// The structs that Clang makes for a block, and their members, have the file as their parent.
void repairParents(Module &module) {
  Index index(module);
  std::unordered_map<Id, Id> parents;
  Id unit = 0;
  for (const Instruction &global : module.globals) {
    if (is(global, OpenCLDebugInfo100DebugCompilationUnit))
      unit = global.result;
    if (is(global, OpenCLDebugInfo100DebugTypeComposite))
      for (std::size_t i = compositeMembers; i < global.operands.size(); ++i)
        parents.emplace(global.operand(i), global.result);
  }
  for (Instruction &global : module.globals) {
    if (is(global, OpenCLDebugInfo100DebugTypeMember) && parents.contains(global.result))
      global.operands[typeParent].word = parents[global.result];
    else if (is(global, OpenCLDebugInfo100DebugTypeComposite) &&
             index.definition(global.operand(typeParent)).opcode == OpString)
      global.operands[typeParent].word = unit;
  }
}

/// Vectors, and for SPIRV-Tools 2023.1 pointers too, must be of plain scalars. Other pointers are
/// made to point to void.
void simplifyBaseTypes(Module &module) {
  Id voidType = module.newId();
  std::optional<Instruction> example;
  Index index(module);
  for (Instruction &global : module.globals) {
    bool isPointer = is(global, OpenCLDebugInfo100DebugTypePointer);
    if (!isPointer && !is(global, OpenCLDebugInfo100DebugTypeVector))
      continue;
    Id &base = global.operands[baseType].word;
    while (std::size_t position = wrappedTypePosition(index.definition(base)))
      base = index.definition(base).operand(position);
    if (isPointer && !is(index.definition(base), OpenCLDebugInfo100DebugTypeBasic)) {
      base = voidType;
      example = global;
    }
  }
  if (!example)
    return;
  Id name = module.newId();
  module.strings.emplace_back(Instruction{OpString, 0, name}).appendString("void");
  Instructions added;
  Id integer = hoistType(module, added, {OpTypeInt, 0, 0, {literal(32), literal(0)}});
  Id size =
      added.emplace_back(Instruction{OpConstant, integer, module.newId(), {literal(0)}}).result;
  added.push_back({OpExtInst,
                   example->type,
                   voidType,
                   {example->operands[0], literal(OpenCLDebugInfo100DebugTypeBasic),
                    idOperand(name), idOperand(size), literal(OpenCLDebugInfo100Unspecified)}});
  module.globals.insert(module.globals.begin(), added.begin(), added.end());
}

/// A vector may have only four components here, so float8 is described as an array.
void describeLongVectorsAsArrays(Module &module) {
  auto isLong = [](const Instruction &type) {
    return is(type, OpenCLDebugInfo100DebugTypeVector) && type.operand(vectorCount) > 4;
  };
  if (std::ranges::none_of(module.globals, isLong))
    return;
  Instructions added;
  Id integer = hoistType(module, added, {OpTypeInt, 0, 0, {literal(32), literal(0)}});
  for (Instruction &type : module.globals) {
    if (!isLong(type))
      continue;
    added.push_back({OpConstant, integer, module.newId(), {type.operands[vectorCount]}});
    type.operands[1] = literal(OpenCLDebugInfo100DebugTypeArray);
    type.operands[arrayCounts] = idOperand(added.back().result);
  }
  module.globals.insert(module.globals.begin(), added.begin(), added.end());
}

/// A #line or #include within a function makes a discriminator, which is not accepted as a scope.
void dropDiscriminators(Module &module) {
  std::unordered_map<Id, Id> replacements;
  Index index(module);
  for (const Instruction &global : module.globals)
    for (const Instruction *scope = &global;
         is(*scope, OpenCLDebugInfo100DebugLexicalBlockDiscriminator);) {
      scope = &index.definition(scope->operand(discriminatorParent));
      replacements[global.result] = scope->result;
    }
  replaceUses(module, replacements);
  std::erase_if(module.globals,
                [&](const Instruction &global) { return replacements.contains(global.result); });
}

/// Puts each instruction after those it refers to. Only a composite may name its members earlier.
void sortDebugInfo(Module &module, const Index &index) {
  DepthFirst<const Instruction *> search([&](const Instruction *instruction) {
    std::span operands(instruction->operands);
    if (is(*instruction, OpenCLDebugInfo100DebugTypeComposite))
      operands = operands.first(std::min(operands.size(), compositeMembers));
    std::vector<const Instruction *> used;
    for (Operand operand : operands)
      if (operand.isId && index.definition(operand.word).opcode == OpExtInst)
        used.push_back(&index.definition(operand.word));
    return used;
  });
  Instructions sorted;
  search.onFinish = [&](const Instruction *instruction) { sorted.push_back(*instruction); };
  for (const Instruction &global : module.globals)
    if (global.opcode == OpExtInst)
      search.searchFrom(&global);

  std::erase_if(module.globals,
                [](const Instruction &global) { return global.opcode == OpExtInst; });
  module.globals.insert(module.globals.end(), sorted.begin(), sorted.end());
}

} // namespace

void repairDebugInfo(Module &module) {
  if (std::ranges::none_of(module.extInstImports, isDebugInfoSet))
    return;
  dropTypeWrappers(module);
  simplifyBaseTypes(module);
  describeLongVectorsAsArrays(module);
  dropDiscriminators(module);
  repairParents(module);
  Index index(module);
  for (Instruction &global : module.globals) {
    dropWrongOperands(global, index);
    fillRequiredOperands(global, index);
  }
  sortDebugInfo(module, index);
}

} // namespace clc::backend
