#include "SPIRV/Link/Signatures.h"

#include "SPIRV/Reflect/Scalars.h"
#include "Support/Diagnostics.h"
#include "Support/Limits.h"

#include <fmt/core.h>

#include <algorithm>

namespace clc::spirv {
namespace {

using enum spv::Op;

/// How many pointers and arrays a message spells out.
constexpr unsigned shownDepth = 8;
constexpr std::size_t shownMembers = 16;

std::string_view addressSpaceName(spv::StorageClass storage) {
  switch (storage) {
  case spv::StorageClass::CrossWorkgroup:
    return "global";
  case spv::StorageClass::UniformConstant:
    return "constant";
  case spv::StorageClass::Workgroup:
    return "local";
  case spv::StorageClass::Generic:
    return "generic";
  default:
    return "private";
  }
}

std::string qualifiedImageName(const Instruction &image) {
  constexpr std::array access = {"read_only ", "write_only ", "read_write "};
  return access[image.operand(7) % access.size()] + imageName(image).value_or("?");
}

/// From Clang's "struct.Body.3".
std::string structName(std::string name) {
  if (std::size_t dot = name.find('.'); dot != std::string::npos)
    name[dot] = ' ';
  return printable(name.substr(0, name.find('.')));
}

std::string simpleTypeName(const Instruction &type) {
  if (std::optional<ScalarType> scalar = scalarType(type))
    return scalarName(*scalar);
  static const std::map<std::pair<spv::Op, Word>, const char *> names = {
      {{OpTypeVoid, 0}, "void"},           {{OpTypeSampler, 0}, "sampler_t"},
      {{OpTypeEvent, 0}, "event_t"},       {{OpTypeDeviceEvent, 0}, "clk_event_t"},
      {{OpTypeQueue, 0}, "queue_t"},       {{OpTypeReserveId, 0}, "reserve_id_t"},
      {{OpTypePipe, 0}, "read_only pipe"}, {{OpTypePipe, 1}, "write_only pipe"}};
  auto found = names.find({type.opcode, type.operand(0)});
  return found == names.end() ? "?" : found->second;
}

bool hasAttribute(const Index &index, Id parameter, spv::FunctionParameterAttribute attribute) {
  return std::ranges::any_of(index.decorations(parameter), [&](const Instruction *decoration) {
    return decoration->operand<spv::Decoration>(1) == spv::Decoration::FuncParamAttr &&
           decoration->operand<spv::FunctionParameterAttribute>(2) == attribute;
  });
}

} // namespace

Signatures::Signatures(const Module &module, const Index &index)
    : index(index), types(module, index) {}

bool Signatures::haveSameLayout(Id first, Id second, unsigned depth) {
  if (first == second)
    return true;
  const Instruction &a = index.definition(first);
  const Instruction &b = index.definition(second);
  if (a.opcode != b.opcode || a.operands.size() != b.operands.size() || depth > limits::typeNesting)
    return false;
  if (a.opcode == OpTypePointer)
    return a.operand(0) == b.operand(0);
  if (a.opcode == OpTypeArray)
    return index.constantValue(a.operand(1)) == index.constantValue(b.operand(1)) &&
           haveSameLayout(a.operand(0), b.operand(0), depth + 1);
  if (a.opcode != OpTypeStruct)
    return false;

  if (auto known = comparedStructs.find({first, second}); known != comparedStructs.end())
    return known->second;
  bool same = !index.decoration(first, spv::Decoration::CPacked) ==
              !index.decoration(second, spv::Decoration::CPacked);
  for (std::size_t i = 0; same && i < a.operands.size(); ++i)
    same = haveSameLayout(a.operand(i), b.operand(i), depth + 1);
  return comparedStructs[{first, second}] = same;
}

/// The struct that a pointer parameter stands for, if it is passed or returned by value.
std::optional<Id> Signatures::typePassedInMemory(const Instruction &parameter) const {
  if (hasAttribute(index, parameter.result, spv::FunctionParameterAttribute::ByVal) ||
      hasAttribute(index, parameter.result, spv::FunctionParameterAttribute::Sret))
    return index.definition(parameter.type).operand(1);
  return std::nullopt;
}

bool Signatures::functionsMatch(const Function &definition, const Function &declared) {
  auto parametersMatch = [&](const Instruction &a, const Instruction &b) {
    std::optional<Id> first = typePassedInMemory(a);
    std::optional<Id> second = typePassedInMemory(b);
    return haveSameLayout(a.type, b.type) && (!first || !second || haveSameLayout(*first, *second));
  };
  return haveSameLayout(definition.definition.type, declared.definition.type) &&
         std::ranges::equal(definition.parameters, declared.parameters, parametersMatch);
}

const Instruction &Signatures::elementOf(Id type) const {
  while (index.definition(type).opcode == OpTypeArray)
    type = index.definition(type).operand(0);
  return index.definition(type);
}

bool Signatures::variablesMatch(Id definedType, Id declaredType) {
  const Instruction &defined = index.definition(definedType);
  const Instruction &declared = index.definition(declaredType);
  if (haveSameLayout(definedType, declaredType) || defined.opcode == OpTypeOpaque ||
      declared.opcode == OpTypeOpaque)
    return true;

  // SPIR-V has no array without a size. We write one of length 1, and Clang 22 a generic pointer.
  auto isUnsized = [&](const Instruction &type) {
    return type.opcode == OpTypeArray && index.constantValue(type.operand(1)) == 1;
  };
  if (declared.opcode == OpTypePointer)
    return declared.operand<spv::StorageClass>(0) == spv::StorageClass::Generic &&
           (defined.opcode == OpTypeArray || defined.opcode == OpTypeStruct);
  if (defined.opcode == OpTypeArray && declared.opcode == OpTypeArray &&
      (isUnsized(declared) || isUnsized(defined)) &&
      haveSameLayout(defined.operand(0), declared.operand(0)))
    return true;

  // Clang gives a definition the shape of its initialiser: a struct for an array that ends in
  // zeros, another member for a union. Only the size is left to compare.
  if (elementOf(definedType).opcode != OpTypeStruct ||
      (declared.opcode != OpTypeArray && declared.opcode != OpTypeStruct))
    return false;
  return isUnsized(declared) || types.extent(declaredType).size <= types.extent(definedType).size;
}

bool Signatures::canStandFor(Id definition, Id declared) {
  const Function *definedFunction = index.function(definition);
  const Function *declaredFunction = index.function(declared);
  if (definedFunction || declaredFunction)
    return definedFunction && declaredFunction &&
           functionsMatch(*definedFunction, *declaredFunction);

  const Instruction &definedPointer = index.typeOf(definition);
  const Instruction &declaredPointer = index.typeOf(declared);
  return definedPointer.operand(0) == declaredPointer.operand(0) &&
         variablesMatch(definedPointer.operand(1), declaredPointer.operand(1));
}

/// At depth 0 a struct shows its members, since the two sides may agree on its name.
std::string Signatures::typeName(Id id, unsigned depth) const {
  const Instruction &type = index.definition(id);
  if (depth > shownDepth)
    return "...";
  switch (type.opcode) {
  case OpTypeVector:
    return typeName(type.operand(0), depth + 1) + std::to_string(type.operand(1));
  case OpTypePointer: {
    std::string pointee = typeName(type.operand(1), depth + 1);
    std::string_view space = addressSpaceName(type.operand<spv::StorageClass>(0));
    return pointee.ends_with('*') ? fmt::format("{} {}*", pointee, space)
                                  : fmt::format("{} {}*", space, pointee);
  }
  case OpTypeArray: {
    std::string lengths;
    for (const Instruction *array = &type; array->opcode == OpTypeArray;
         array = &index.definition(array->operand(0)))
      lengths += fmt::format("[{}]", index.constantValue(array->operand(1)).value_or(0));
    return typeName(elementOf(id).result, depth) + lengths;
  }
  case OpTypeImage:
    return qualifiedImageName(type);
  case OpTypeOpaque:
    return structName(type.string(0));
  case OpTypeStruct: {
    std::string text = structName(index.name(id).value_or("struct"));
    if (depth > 0)
      return text;
    text += " {";
    for (std::size_t i = 0; i < std::min(type.operands.size(), shownMembers); ++i)
      text += " " + typeName(type.operand(i), depth + 1) + ";";
    return text + (type.operands.size() > shownMembers ? " ... }" : " }");
  }
  default:
    return simpleTypeName(type);
  }
}

std::string Signatures::functionDeclaration(const Function &function,
                                            const std::string &name) const {
  std::string result = typeName(function.definition.type, 0);
  std::string parameters;
  for (const Instruction &parameter : function.parameters) {
    std::string type = typeName(typePassedInMemory(parameter).value_or(parameter.type), 0);
    if (hasAttribute(index, parameter.result, spv::FunctionParameterAttribute::Sret))
      result = type;
    else
      parameters += (parameters.empty() ? "" : ", ") + type;
  }
  return fmt::format("{} {}({})", result, name, parameters.empty() ? "void" : parameters);
}

std::string Signatures::declaration(Id symbol, const std::string &name) const {
  if (const Function *function = index.function(symbol))
    return functionDeclaration(*function, name);

  const Instruction &pointer = index.typeOf(symbol);
  std::string_view space = addressSpaceName(pointer.operand<spv::StorageClass>(0));
  std::string type = typeName(pointer.operand(1), 0);
  std::size_t lengths = std::min(type.find('[', type.rfind('}') + 1), type.size());
  std::string element = type.substr(0, lengths);
  return (element.ends_with('*') ? fmt::format("{} {} {}", element, space, name)
                                 : fmt::format("{} {} {}", space, element, name)) +
         type.substr(lengths);
}

} // namespace clc::spirv
