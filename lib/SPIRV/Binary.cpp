#include "SPIRV/Binary.h"

#include "SPIRV/Tools.h"

#include <fmt/core.h>

#include <unordered_map>

namespace clc::spirv {
namespace {

using enum spv::Op;

/// The specification's universal limit.
constexpr Id maximumBound = 0x3fffff;
/// A few group instructions can stand for very many decorations.
constexpr std::size_t maximumExpandedWords = std::size_t{1} << 22;

Instructions &sectionOf(Module &module, spv::Op opcode) {
  switch (opcode) {
  case OpCapability:
    return module.capabilities;
  case OpExtension:
    return module.extensions;
  case OpExtInstImport:
    return module.extInstImports;
  case OpMemoryModel:
    return module.memoryModel;
  case OpEntryPoint:
    return module.entryPoints;
  case OpExecutionMode:
  case OpExecutionModeId:
    return module.executionModes;
  case OpString:
  case OpSource:
  case OpSourceContinued:
  case OpSourceExtension:
    return module.strings;
  case OpName:
  case OpMemberName:
    return module.names;
  case OpModuleProcessed:
    return module.processes;
  case OpDecorate:
  case OpDecorateId:
  case OpDecorateString:
  case OpMemberDecorate:
  case OpMemberDecorateString:
  case OpDecorationGroup:
  case OpGroupDecorate:
  case OpGroupMemberDecorate:
    return module.decorations;
  default:
    return module.globals;
  }
}

Instruction convert(const spv_parsed_instruction_t &parsed) {
  Instruction instruction{static_cast<spv::Op>(parsed.opcode), parsed.type_id, parsed.result_id};
  std::size_t skipped = (parsed.type_id ? 1 : 0) + (parsed.result_id ? 1 : 0);
  instruction.operands.reserve(parsed.num_words - 1 - skipped);
  for (std::size_t i = skipped; i < parsed.num_operands; ++i) {
    const spv_parsed_operand_t &operand = parsed.operands[i];
    bool isId = operand.type == SPV_OPERAND_TYPE_ID || operand.type == SPV_OPERAND_TYPE_TYPE_ID ||
                operand.type == SPV_OPERAND_TYPE_SCOPE_ID ||
                operand.type == SPV_OPERAND_TYPE_MEMORY_SEMANTICS_ID;
    for (std::size_t word = 0; word < operand.num_words; ++word)
      instruction.operands.push_back({parsed.words[operand.offset + word], isId});
  }
  return instruction;
}

bool isTerminator(spv::Op opcode) {
  return (opcode >= OpBranch && opcode <= OpUnreachable) || opcode == OpTerminateInvocation;
}

/// Sorts instructions into sections, functions and blocks as the parser finds them.
class ModuleBuilder {
public:
  /// Returns false and sets `problem` if the instruction can't stand here.
  bool add(Instruction instruction) {
    bool inBounds = instruction.result < module.bound;
    forEachUse(instruction, [&](Id id) { inBounds &= id < module.bound; });
    if (!inBounds)
      return fail("an id is beyond the header's bound");

    switch (instruction.opcode) {
    case OpFunction:
      module.functions.push_back({std::move(instruction), {}, {}});
      return move(Place::Module, Place::Function);
    case OpFunctionEnd:
      return move(Place::Function, Place::Module);
    case OpFunctionParameter:
      if (!move(Place::Function, Place::Function))
        return false;
      module.functions.back().parameters.push_back(std::move(instruction));
      return true;
    case OpLabel:
      if (!move(Place::Function, Place::Block))
        return false;
      module.functions.back().blocks.push_back({instruction.result, {}});
      return true;
    default:
      return addPlain(std::move(instruction));
    }
  }

  bool isInFunction() const { return place != Place::Module; }

  Module module;
  std::string_view problem;

private:
  enum class Place { Module, Function, Block };

  bool addPlain(Instruction instruction) {
    spv::Op opcode = instruction.opcode;
    if (place == Place::Block) {
      module.functions.back().blocks.back().instructions.push_back(std::move(instruction));
      return !isTerminator(opcode) || move(Place::Block, Place::Function);
    }
    // A line outside a block only says where a function or a global was declared.
    if (opcode == OpLine || opcode == OpNoLine)
      return true;
    if (place == Place::Function)
      return fail("a function has an instruction outside its blocks");
    sectionOf(module, opcode).push_back(std::move(instruction));
    return true;
  }

  bool move(Place from, Place to) {
    if (place != from)
      return fail("functions and blocks are not properly nested");
    place = to;
    return true;
  }

  bool fail(std::string_view reason) {
    problem = reason;
    return false;
  }

  Place place = Place::Module;
};

/// Returns false if the result would be absurdly large.
bool expandDecorationGroups(Module &module) {
  std::unordered_map<Id, Instructions> groups;
  for (const Instruction &instruction : module.decorations)
    if (instruction.opcode == OpDecorationGroup)
      groups[instruction.result];
  if (groups.empty())
    return true;

  Instructions expanded;
  std::size_t words = 0;
  for (Instruction &instruction : module.decorations) {
    auto group = groups.find(instruction.operand(0));
    bool ofMembers = instruction.opcode == OpGroupMemberDecorate;
    if (instruction.opcode == OpDecorationGroup)
      continue;
    if (group == groups.end()) {
      expanded.push_back(std::move(instruction));
    } else if (instruction.opcode != OpGroupDecorate && !ofMembers) {
      group->second.push_back(std::move(instruction));
    } else {
      for (std::size_t i = 1; i < instruction.operands.size(); i += ofMembers ? 2 : 1) {
        for (Instruction decoration : group->second) {
          words += decoration.operands.size();
          if (words > maximumExpandedWords)
            return false;
          decoration.operands[0] = instruction.operands[i];
          if (ofMembers) {
            decoration.opcode =
                decoration.opcode == OpDecorateString ? OpMemberDecorateString : OpMemberDecorate;
            decoration.operands.insert(decoration.operands.begin() + 1,
                                       literal(instruction.operand(i + 1)));
          }
          expanded.push_back(std::move(decoration));
        }
      }
    }
  }
  module.decorations = std::move(expanded);
  std::erase_if(module.names,
                [&](const Instruction &name) { return groups.contains(name.operand(0)); });
  return true;
}

void writeInstruction(const Instruction &instruction, std::vector<Word> &words) {
  std::size_t start = words.size();
  words.push_back(static_cast<Word>(instruction.opcode));
  if (instruction.type)
    words.push_back(instruction.type);
  if (instruction.result)
    words.push_back(instruction.result);
  for (Operand operand : instruction.operands)
    words.push_back(operand.word);
  words[start] |= static_cast<Word>(words.size() - start) << spv::WordCountShift;
}

void writeFunction(const Function &function, std::vector<Word> &words) {
  writeInstruction(function.definition, words);
  for (const Instruction &parameter : function.parameters)
    writeInstruction(parameter, words);
  for (const Block &block : function.blocks) {
    writeInstruction({OpLabel, 0, block.label}, words);
    for (const Instruction &instruction : block.instructions)
      writeInstruction(instruction, words);
  }
  writeInstruction({OpFunctionEnd}, words);
}

} // namespace

Result<Module> readModule(std::string_view name, std::string_view bytes) {
  auto words = toWords(name, bytes);
  if (!words)
    return words.diagnostics();
  auto damaged = [&](std::string_view reason) {
    return inputError(name, fmt::format("damaged or truncated SPIR-V module: {}", reason));
  };

  ModuleBuilder builder;
  Module &module = builder.module;
  module.version = versionOf(*words);
  module.generator = (*words)[2];
  module.bound = (*words)[3];
  if (module.bound > maximumBound)
    return damaged("its id bound is above SPIR-V's limit");

  auto onInstruction = [](void *state, const spv_parsed_instruction_t *parsed) {
    return static_cast<ModuleBuilder *>(state)->add(convert(*parsed)) ? SPV_SUCCESS
                                                                      : SPV_ERROR_INVALID_LAYOUT;
  };
  // The newest grammar, because the translator uses operands of versions above its header's.
  ToolsCall call({1, 6});
  if (spvBinaryParse(call.context, &builder, words->data(), words->size(), nullptr, onInstruction,
                     &call.diagnostic) != SPV_SUCCESS)
    return damaged(builder.problem.empty() ? call.message() : builder.problem);
  if (builder.isInFunction())
    return damaged("it ends inside a function");
  if (module.memoryModel.size() != 1)
    return damaged("it needs exactly one OpMemoryModel");
  if (!expandDecorationGroups(module))
    return damaged("its decoration groups are too large");
  return std::move(module);
}

std::string writeModule(const Module &module) {
  std::vector<Word> words = {spv::MagicNumber,
                             module.version.major << 16 | module.version.minor << 8,
                             module.generator, module.bound, 0};
  for (auto section : moduleSections)
    for (const Instruction &instruction : module.*section)
      writeInstruction(instruction, words);
  for (bool imports : {true, false})
    for (const Function &function : module.functions)
      if (function.blocks.empty() == imports)
        writeFunction(function, words);
  return {reinterpret_cast<const char *>(words.data()), words.size() * sizeof(Word)};
}

} // namespace clc::spirv
