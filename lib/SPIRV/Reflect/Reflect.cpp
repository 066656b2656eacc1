#include "SPIRV/Reflect/Reflect.h"

#include "SPIRV/Binary.h"
#include "SPIRV/Reflect/Kernels.h"
#include "SPIRV/Reflect/Scalars.h"
#include "SPIRV/Reflect/SymbolNames.h"
#include "SPIRV/Reflect/Types.h"
#include "Support/File.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace clc::spirv {
namespace {

using enum spv::Op;

std::string shaderMessage(const Module &module) {
  using Model = spv::ExecutionModel;
  constexpr std::array<std::pair<Model, const char *>, 6> stages = {
      {{Model::Vertex, "vertex "},
       {Model::TessellationControl, "tessellation control "},
       {Model::TessellationEvaluation, "tessellation evaluation "},
       {Model::Geometry, "geometry "},
       {Model::Fragment, "fragment "},
       {Model::GLCompute, "compute "}}};
  std::string_view stage;
  for (auto [model, name] : stages)
    if (!module.entryPoints.empty() && module.entryPoints[0].operand<Model>(0) == model)
      stage = name;
  return fmt::format("this is a Vulkan or OpenGL {}shader, not an OpenCL module", stage);
}

/// A file that ends between two instructions parses, but lacks something that it promised.
std::optional<std::string> findMissingPart(const Module &module, const Index &index) {
  bool isLinkable = std::ranges::any_of(module.capabilities, [](const Instruction &capability) {
    return capability.operand<spv::Capability>(0) == spv::Capability::Linkage;
  });
  if (module.entryPoints.empty() && !isLinkable)
    return "it has no kernel and is not a library";
  if (module.entryPoints.empty() && module.globals.empty() && !module.names.empty())
    return "it has names, but nothing that they name";
  for (const Instruction &entryPoint : module.entryPoints)
    if (!index.function(entryPoint.operand(1)))
      return fmt::format("kernel '{}' has no function", printable(entryPoint.string(2)));
  for (const Instruction &decoration : module.decorations)
    if (auto linkage = linkageIn(decoration);
        linkage && index.definition(decoration.operand(0)).opcode == OpNop)
      return fmt::format("symbol '{}' is missing", printable(linkage->name));
  bool callsNothing = false;
  forEachInstruction(module, [&](const Instruction &instruction) {
    callsNothing |= instruction.opcode == OpFunctionCall && !index.function(instruction.operand(0));
  });
  if (callsNothing)
    return "a function that it calls is missing";
  return std::nullopt;
}

/// SPIRV-Headers before 2024 has no names for its enumerators, so the disassembler gives them.
Result<std::vector<std::string>> capabilityNames(const Module &module, std::string_view file) {
  Module header{.version = {1, 6}, .capabilities = module.capabilities};
  header.memoryModel = module.memoryModel;
  auto text = disassemble(file, writeModule(header));
  if (!text)
    return text.diagnostics();
  constexpr std::string_view opcode = "OpCapability ";
  std::vector<std::string> names;
  for (auto at = text->find(opcode); at != std::string::npos; at = text->find(opcode, at)) {
    at += opcode.size();
    names.push_back(text->substr(at, text->find_first_of(" \n", at) - at));
  }
  return names;
}

void addSymbols(ModuleInfo &info, const Module &module, const Index &index) {
  for (const Instruction &decoration : module.decorations) {
    auto linkage = linkageIn(decoration);
    // The driver provides the built-in variables.
    if (linkage && !index.decoration(decoration.operand(0), spv::Decoration::BuiltIn))
      (linkage->type == spv::LinkageType::Import ? info.imports : info.exports)
          .push_back(std::move(linkage->name));
  }
  for (auto *names : {&info.capabilities, &info.spirvExtensions, &info.exports, &info.imports})
    sortUnique(*names);
}

/// Nothing for an integer whose sign neither the module nor `described` gives.
std::optional<std::string> constantTypeName(const Instruction &type, std::string_view described) {
  std::optional<ScalarType> scalar = scalarType(type);
  if (!scalar)
    return std::nullopt;
  if (scalar->kind != OpTypeInt || type.operand(1) == 1)
    return scalarName(*scalar);
  const NamedScalar *named = findScalar(described);
  return named && named->type == *scalar ? std::optional<std::string>(described) : std::nullopt;
}

SpecConstantInfo reflectSpecConstant(const Instruction &constant, std::uint32_t id,
                                     const Index &index, const DescriptionReader &descriptions) {
  const Instruction &type = index.definition(constant.type);
  auto description = descriptions.specConstant(id).value_or(SpecConstantDescription{});
  SpecConstantInfo info{.id = id, .type = constantTypeName(type, description.type)};
  if (!description.name.empty())
    info.name = description.name;
  else if (description.type.empty())
    info.name = index.name(constant.result);

  Word width = constant.opcode == OpSpecConstant ? type.operand(0) : 1;
  info.size = (width + 7) / 8;
  info.defaultBits = constantBits(constant);
  if (width < 64)
    info.defaultBits &= (std::uint64_t{1} << width) - 1;
  return info;
}

/// By id. The translator repeats a constant for each use.
std::vector<SpecConstantInfo> reflectSpecConstants(const Module &module, const Index &index,
                                                   const DescriptionReader &descriptions) {
  std::map<std::uint32_t, const Instruction *> byId;
  for (const Instruction &global : module.globals)
    if (OpSpecConstantTrue <= global.opcode && global.opcode <= OpSpecConstant)
      if (const Instruction *specId = index.decoration(global.result, spv::Decoration::SpecId))
        byId.emplace(specId->operand(2), &global);
  std::vector<SpecConstantInfo> constants;
  constants.reserve(byId.size());
  for (auto [id, constant] : byId)
    constants.push_back(reflectSpecConstant(*constant, id, index, descriptions));
  return constants;
}

std::vector<std::string> stringsOf(const Instructions &section, spv::Op opcode) {
  std::vector<std::string> strings;
  for (const Instruction &instruction : section)
    if (instruction.opcode == opcode)
      strings.push_back(instruction.string(0));
  return strings;
}

} // namespace

Status checkIsForOpenCl(const Module &module, std::string_view file) {
  const Instruction &model = module.memoryModel.at(0);
  if (model.operand<spv::MemoryModel>(1) != spv::MemoryModel::OpenCL)
    return inputError(file, shaderMessage(module));
  if (auto addressing = model.operand<spv::AddressingModel>(0);
      addressing != spv::AddressingModel::Physical32 &&
      addressing != spv::AddressingModel::Physical64)
    return inputError(file, "not an OpenCL module: its addressing model is neither Physical32 nor "
                            "Physical64");
  return ok();
}

Result<Reflection> reflectOutline(const Module &module, const Index &index,
                                  const DescriptionReader &descriptions, std::string_view file) {
  if (auto missing = findMissingPart(module, index))
    return inputError(file, "damaged or truncated SPIR-V module: " + *missing);
  auto capabilities = capabilityNames(module, file);
  if (!capabilities)
    return capabilities.diagnostics();
  ModuleInfo info{stemOf(file), module.version, addressBitsOf(module), std::move(*capabilities),
                  stringsOf(module.extensions, OpExtension)};
  addSymbols(info, module, index);
  return Reflection{.modules = {std::move(info)},
                    .specConstants = reflectSpecConstants(module, index, descriptions)};
}

Result<Reflection> reflect(const Module &module, std::string_view file) {
  if (Status isForOpenCl = checkIsForOpenCl(module, file); !isForOpenCl)
    return isForOpenCl.diagnostics();
  Index index(module);
  DescriptionReader descriptions(stringsOf(module.strings, OpString));
  Result<Reflection> reflection = reflectOutline(module, index, descriptions, file);
  if (!reflection)
    return reflection;
  auto kernels = reflectKernels(module, index, descriptions, file);
  if (!kernels)
    return kernels.diagnostics();
  reflection->kernels = std::move(*kernels);
  return after(kernels.diagnostics(), std::move(reflection));
}

} // namespace clc::spirv
