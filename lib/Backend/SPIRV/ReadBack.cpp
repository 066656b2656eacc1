#include "Backend/SPIRV/ReadBack.h"

#include "Backend/SPIRV/Repair/Passes.h"
#include "Backend/SPIRV/Repair/Rewrite.h"
#include "SPIRV/Binary.h"
#include "SPIRV/ReservedNames.h"
#include "SPIRV/Transforms.h"
#include "Support/BoundsCheck.h"
#include "Transforms/Compat.h"
#include "Transforms/Lines.h"

#include <LLVMSPIRVLib/LLVMSPIRVLib.h>
#include <fmt/core.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/Pass.h>

#include <map>
#include <sstream>

namespace clc::backend {
namespace {

using enum spv::Op;

/// The translator reads no OpLine without full debug information. So a call of this import stands
/// before each access, with the number of its Place.
constexpr const char *markerName = "clc.place";

struct Place {
  std::string file;
  unsigned line = 0, column = 0;
};

bool mayAccessMemory(spv::Op opcode) {
  return isBetween(opcode, OpLoad, OpCopyMemorySized) || isAtomic(opcode) || opcode == OpExtInst ||
         opcode == OpImageWrite || opcode == OpGroupAsyncCopy || opcode == OpFunctionCall;
}

/// Declares a function of one parameter. Its two types must be there.
Id addImport(Module &module, const std::string &name, Id result, Id parameter) {
  Id signature = module.newId();
  module.globals.push_back(
      {OpTypeFunction, 0, signature, {idOperand(result), idOperand(parameter)}});
  Id function = module.newId();
  module.functions.insert(
      module.functions.begin(),
      Function{{OpFunction, result, function, {literal(0), idOperand(signature)}},
               {{OpFunctionParameter, parameter, module.newId()}}});
  module.names.push_back({OpName, 0, 0, {idOperand(function)}});
  module.names.back().appendString(name);
  Instruction &linkage = module.decorations.emplace_back(Instruction{
      OpDecorate, 0, 0, {idOperand(function), literal(spv::Decoration::LinkageAttributes)}});
  linkage.appendString(name);
  linkage.operands.push_back(literal(spv::LinkageType::Import));
  return function;
}

/// Translator 15 knows no clocks, so their readings become placeholders again.
void hideClocks(Module &module, Id number) {
  auto readsClock = [](const Instruction &each) { return each.opcode == OpReadClockKHR; };
  std::map<Id, Id> placeholders; // By the type of the reading.
  for (const Function &function : module.functions)
    for (const Block &block : function.blocks)
      for (const Instruction &reading : llvm::make_filter_range(block.instructions, readsClock))
        placeholders.try_emplace(reading.type);
  for (auto &[type, placeholder] : placeholders)
    placeholder =
        addImport(module, fmt::format("{}{} {}", placeholderPrefix, unsigned(OpReadClockKHR), type),
                  type, number);
  rewriteEach(module, readsClock, [&](Rewriter &rewriter, Instruction reading) {
    reading.opcode = OpFunctionCall;
    reading.operands.insert(reading.operands.begin(), idOperand(placeholders[reading.type]));
    rewriter.emit(std::move(reading));
  });
  std::erase_if(module.extensions,
                [](const Instruction &each) { return each.string(0) == "SPV_KHR_shader_clock"; });
  std::erase_if(module.capabilities, [](const Instruction &each) {
    return each.operand<spv::Capability>(0) == spv::Capability::ShaderClockKHR;
  });
}

std::vector<Place> markPlaces(Module &module, Id nothing, Id number) {
  Id marker = addImport(module, markerName, nothing, number);
  std::unordered_map<Id, std::string> files;
  for (const Instruction &text : module.strings)
    files[text.result] = text.opcode == OpString ? text.string(0) : "";
  std::vector<Place> places;
  for (Function &function : module.functions)
    for (Block &block : function.blocks) {
      Instruction line;
      for (Instruction &instruction : std::exchange(block.instructions, {})) {
        if (instruction.opcode == OpLine || instruction.opcode == OpNoLine) {
          line = std::move(instruction);
          continue;
        }
        if (mayAccessMemory(instruction.opcode)) {
          Id index = module.newId();
          module.globals.push_back({OpConstant, number, index, {literal(places.size())}});
          block.instructions.push_back(
              {OpFunctionCall, nothing, module.newId(), {idOperand(marker), idOperand(index)}});
          places.push_back(line.operand(1) != 0
                               ? Place{files[line.operand(0)], line.operand(1), line.operand(2)}
                               : Place{bounds::fileWithoutLines, index});
        }
        block.instructions.push_back(std::move(instruction));
      }
    }
  return places;
}

void turnMarkersIntoLocations(llvm::Module &module, llvm::ArrayRef<Place> places) {
  llvm::Function *marker = module.getFunction(markerName);
  transforms::Lines lines(module);
  for (llvm::Function &function : module) {
    llvm::DILocation *location = function.empty() ? nullptr : lines.at(function, "", 0, 0);
    for (llvm::Instruction &instruction :
         llvm::make_early_inc_range(llvm::instructions(function))) {
      auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
      if (!call || call->getCalledOperand() != marker) {
        instruction.setDebugLoc(location);
        continue;
      }
      const Place &place =
          places[llvm::cast<llvm::ConstantInt>(call->getArgOperand(0))->getZExtValue()];
      location = lines.at(function, place.file, place.line, place.column);
      call->eraseFromParent();
    }
  }
}

/// The builtins that were read are those of 2.0, whatever the language of the source was.
void declareOpenCl20(llvm::Module &module) {
  llvm::IRBuilder<> builder(module.getContext());
  module.getOrInsertNamedMetadata("spirv.Source")->eraseFromParent();
  llvm::NamedMDNode *version = module.getOrInsertNamedMetadata("opencl.ocl.version");
  version->clearOperands();
  version->addOperand(
      llvm::MDNode::get(module.getContext(), {llvm::ConstantAsMetadata::get(builder.getInt32(2)),
                                              llvm::ConstantAsMetadata::get(builder.getInt32(0))}));
}

bool declaresType(const Module &module, spv::Op first, spv::Op last) {
  return llvm::any_of(module.globals,
                      [&](const Instruction &each) { return isBetween(each.opcode, first, last); });
}

/// From 17 on, the translator reads pipes, queues and their events as plain pointers, which it
/// can't write again. They keep their types on a way through its other form, where images abort.
Result<std::unique_ptr<llvm::Module>> translateToIr(const std::string &file, const Module &module,
                                                    llvm::LLVMContext &context) {
  using enum SPIRV::BIsRepresentation;
  auto refuse = [&](const std::string &reason) {
    return inputError(file, "checks can't be added to this module: " + reason);
  };
  bool takesDetour =
      !transforms::compat::hasTypedPointers && declaresType(module, OpTypeDeviceEvent, OpTypePipe);
  if (takesDetour && declaresType(module, OpTypeImage, OpTypeImage))
    return refuse("it has images beside pipes or queues, so its source is needed");

  SPIRV::TranslatorOpts options;
  options.enableAllExtensions();
  options.enableGenArgNameMD();
  options.setDesiredBIsRepresentation(takesDetour ? SPIRVFriendlyIR : OpenCL20);
  std::istringstream stream(writeModule(module));
  llvm::Module *read = nullptr;
  std::string error;
  if (!llvm::readSpirv(context, options, stream, read, error))
    return refuse(error);
  if (takesDetour) {
    llvm::legacy::PassManager passes;
    passes.add(llvm::createSPIRVBIsLoweringPass(*read, OpenCL20));
    passes.run(*read);
  }
  return std::unique_ptr<llvm::Module>(read);
}

} // namespace

Result<std::unique_ptr<llvm::Module>> readBack(const TextFile &file, llvm::LLVMContext &context) {
  if (Status valid = validate(file.name, file.text); !valid)
    return valid.diagnostics();
  Result<Module> module = readModule(file.name, file.text);
  if (!module)
    return module.diagnostics();
  removeDebugInfo(*module);
  // An earlier release or another compiler may have made the module.
  insertPartsOneByOne(*module);
  spellOutZeros(*module);
  storeInitialValues(*module);
  constructAtLaunch(*module);
  dropInitializers(*module);
  Instructions types;
  Id nothing = hoistType(*module, types, {OpTypeVoid});
  Id number = hoistType(*module, types, {OpTypeInt, 0, 0, {literal(32), literal(0)}});
  module->globals.insert(module->globals.begin(), types.begin(), types.end());
  hideClocks(*module, number);
  std::vector<Place> places = markPlaces(*module, nothing, number);

  Result<std::unique_ptr<llvm::Module>> result = translateToIr(file.name, *module, context);
  if (!result)
    return result;
  turnMarkersIntoLocations(**result, places);
  declareOpenCl20(**result);
  return result;
}

} // namespace clc::backend
