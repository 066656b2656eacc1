// constructAtLaunch and dropInitializers of Transforms.h. No driver need run an Initializer entry
// point, so each kernel starts by seeing to it.

#include "SPIRV/Transforms.h"

#include <algorithm>
#include <utility>

namespace clc::spirv {
namespace {

using enum spv::Op;

Function &functionOf(Module &module, Id id) {
  return *std::ranges::find(module.functions, id, &Function::id);
}

/// What a constructor's variable says. No program stores the last by chance.
enum State : Word { Untouched, Running, Done = 0xc1cd09e };

struct Constructor {
  Operand body;
  Operand state;
};

/// Writes one function, which has the type of the constructor's entry point.
class Writer {
public:
  Writer(Module &module, const Instruction &entryPoint)
      : module(module), function{{OpFunction, entryPoint.type, 0, {{}, entryPoint.operands[1]}}} {}

  Operand addState() {
    Operand untouched = number(Untouched);
    Operand state = variable(spv::StorageClass::CrossWorkgroup, integer(32));
    module.globals.back().operands.push_back(untouched);
    return state;
  }

  /// For a driver that runs it before all launches. Intel's CPU runtime 2026 crashes on an atomic
  /// or a fence there.
  std::vector<Block> writeEntryPoint(const Constructor &constructor) {
    Operand call = label(), end = label();
    start(label());
    emit(OpBranchConditional,
         {isZero(emit(OpLoad, {constructor.state}, integer(32)), 32), call, end});
    start(call);
    emit(OpFunctionCall, {constructor.body}, function.definition.type);
    emit(OpStore, {constructor.state, number(Done)});
    emit(OpBranch, {end});
    start(end);
    emit(OpReturn, {});
    return std::move(function.blocks);
  }

  /// One work-item of each group constructs or waits, and the others wait for that one.
  Id writeForKernels(const Constructor &constructor) {
    using enum spv::MemorySemanticsMask;
    Operand state = constructor.state, relaxed = number(0);
    Operand ordered = number(AcquireRelease | CrossWorkgroupMemory);
    Operand device = number(spv::Scope::Device), group = number(spv::Scope::Workgroup);
    Operand wait = label(), claim = label(), call = label(), acquire = label(), end = label();

    start(label());
    emit(OpBranchConditional, {isFirstInGroup(), wait, end});
    // The work-item that it waits for is running, so that will finish.
    start(wait);
    emit(OpSwitch, {emit(OpAtomicLoad, {state, device, relaxed}, integer(32)), wait,
                    literal(Untouched), claim, literal(Done), acquire});
    start(claim);
    Operand old =
        emit(OpAtomicCompareExchange,
             {state, device, relaxed, relaxed, number(Running), number(Untouched)}, integer(32));
    emit(OpBranchConditional, {isZero(old, 32), call, wait});
    start(call);
    emit(OpFunctionCall, {constructor.body}, function.definition.type);
    emit(OpMemoryBarrier, {device, ordered});
    emit(OpAtomicStore, {state, device, relaxed, number(Done)});
    emit(OpBranch, {acquire});
    start(acquire);
    emit(OpMemoryBarrier, {device, ordered});
    emit(OpBranch, {end});
    start(end);
    emit(OpControlBarrier, {group, group, ordered});
    emit(OpReturn, {});
    function.definition.result = module.newId();
    return module.functions.emplace_back(std::move(function)).id();
  }

private:
  Id global(Instruction wanted) {
    for (const Instruction &known : module.globals)
      if (known.opcode == wanted.opcode && known.type == wanted.type &&
          known.operands == wanted.operands)
        return known.result;
    wanted.result = module.newId();
    return module.globals.emplace_back(std::move(wanted)).result;
  }

  Id integer(Word bits) { return global({OpTypeInt, 0, 0, {literal(bits), {}}}); }
  Operand number(auto value) {
    return idOperand(global({OpConstant, integer(32), 0, {literal(value)}}));
  }

  Operand variable(spv::StorageClass storage, Id contents) {
    Id pointer = global({OpTypePointer, 0, 0, {literal(storage), idOperand(contents)}});
    module.globals.push_back({OpVariable, pointer, module.newId(), {literal(storage)}});
    return idOperand(module.globals.back().result);
  }

  Operand localIds(Id type) {
    std::vector role = {literal(spv::Decoration::BuiltIn),
                        literal(spv::BuiltIn::LocalInvocationId)};
    for (const Instruction &known : module.decorations)
      if (std::ranges::equal(std::span(known.operands).subspan(1), role))
        return known.operands[0];
    Operand ids = variable(spv::StorageClass::Input, type);
    module.decorations.push_back({OpDecorate, 0, 0, {ids, role[0], role[1]}});
    Instruction &linkage = module.decorations.emplace_back(
        Instruction{OpDecorate, 0, 0, {ids, literal(spv::Decoration::LinkageAttributes)}});
    linkage.appendString("__spirv_BuiltInLocalInvocationId");
    linkage.operands.push_back(literal(spv::LinkageType::Import));
    return ids;
  }

  Operand isZero(Operand value, Word bits) {
    Id zero = global({OpConstant, integer(bits), 0, std::vector<Operand>(bits / 32)});
    return emit(OpIEqual, {value, idOperand(zero)}, global({OpTypeBool}));
  }

  Operand isFirstInGroup() {
    bool isWide =
        module.memoryModel[0].operand<spv::AddressingModel>(0) == spv::AddressingModel::Physical64;
    Word bits = isWide ? 64 : 32;
    Id size = integer(bits), triple = global({OpTypeVector, 0, 0, {idOperand(size), literal(3)}});
    Operand ids = emit(OpLoad, {localIds(triple)}, triple);
    Operand all = emit(OpCompositeExtract, {ids, literal(0)}, size);
    for (Word dimension : {1, 2})
      all =
          emit(OpBitwiseOr, {all, emit(OpCompositeExtract, {ids, literal(dimension)}, size)}, size);
    return isZero(all, bits);
  }

  Operand label() { return idOperand(module.newId()); }
  void start(Operand label) { function.blocks.push_back({label.word}); }
  Operand emit(spv::Op opcode, std::vector<Operand> operands, Id type = 0) {
    Id result = type ? module.newId() : 0;
    function.blocks.back().instructions.push_back({opcode, type, result, std::move(operands)});
    return idOperand(result);
  }

  Module &module;
  Function function;
};

/// Moves the entry point's code into a function that it calls once, unless an earlier step has.
Constructor guardEntryPoint(Module &module, Id entryPoint) {
  Function &entry = functionOf(module, entryPoint);
  if (entry.blocks.size() == 3 && entry.blocks[1].instructions.size() == 3) {
    const Instruction &call = entry.blocks[1].instructions[0],
                      &store = entry.blocks[1].instructions[1];
    if (call.opcode == OpFunctionCall && store.opcode == OpStore &&
        Index(module).constantValue(store.operand(1)) == Done)
      return {call.operands[0], store.operands[0]};
  }
  Writer writer(module, entry.definition);
  Constructor constructor{idOperand(module.newId()), writer.addState()};
  Function body{
      entry.definition, {}, std::exchange(entry.blocks, writer.writeEntryPoint(constructor))};
  body.definition.result = constructor.body.word;
  module.functions.push_back(std::move(body));
  return constructor;
}

std::vector<Id> kernelsThatLack(const Module &module, Id callee) {
  Index index(module);
  ReferenceGraph graph(module, index);
  std::unordered_set<Id> special = constructorsAndDestructors(module);
  std::vector<Id> kernels;
  for (const Instruction &entry : module.entryPoints)
    if (Id kernel = entry.operand(1);
        !special.contains(kernel) && std::ranges::count(graph.reachableFrom(kernel), callee) == 0)
      kernels.push_back(kernel);
  return kernels;
}

/// Drivers take an entry point for a mere wrapper of the function that has its name, and would
/// lose the call. A kernel that another one calls must not meet the barrier either.
void renameBodies(Module &module) {
  std::unordered_set<std::string> kernels;
  std::unordered_set<Id> entryPoints;
  for (const Instruction &entry : module.entryPoints) {
    kernels.insert(entry.string(2));
    entryPoints.insert(entry.operand(1));
  }
  auto rename = [&](Instruction &annotation, std::size_t position) {
    if (std::string name = annotation.string(position);
        kernels.contains(name) && !entryPoints.contains(annotation.operand(0)) &&
        std::ranges::count(module.functions, annotation.operand(0), &Function::id) > 0)
      annotation.replaceString(position, std::string(kernelBodyPrefix) + name);
  };
  for (Instruction &name : module.names)
    if (name.opcode == OpName)
      rename(name, 1);
  for (Instruction &decoration : module.decorations)
    if (linkageIn(decoration))
      rename(decoration, 2);
}

void callFirst(Module &module, Function &kernel, Id callee) {
  Instructions &start = kernel.blocks.front().instructions;
  auto variables =
      std::ranges::find(start.rbegin(), start.rend(), OpVariable, &Instruction::opcode);
  start.insert(variables.base(),
               {OpFunctionCall, kernel.definition.type, module.newId(), {idOperand(callee)}});
}

} // namespace

void constructAtLaunch(Module &module) {
  using enum spv::ExecutionMode;
  // Each call goes in front of those before it.
  std::vector<Id> constructors;
  for (const Instruction &mode : module.executionModes)
    if (mode.operand<spv::ExecutionMode>(1) == Initializer)
      constructors.insert(constructors.begin(), mode.operand(0));

  if (!constructors.empty())
    renameBodies(module);
  for (Id constructor : constructors) {
    Constructor guarded = guardEntryPoint(module, constructor);
    std::vector<Id> kernels = kernelsThatLack(module, guarded.body.word);
    if (kernels.empty())
      continue;
    Id forGroup =
        Writer(module, functionOf(module, constructor).definition).writeForKernels(guarded);
    for (Id kernel : kernels) {
      callFirst(module, functionOf(module, kernel), forGroup);
      if (hasMode(module, constructor, ContractionOff) && !hasMode(module, kernel, ContractionOff))
        module.executionModes.push_back(
            {OpExecutionMode, 0, 0, {idOperand(kernel), literal(ContractionOff)}});
    }
  }
}

void dropInitializers(Module &module) {
  std::unordered_set<Id> dropped;
  for (const Instruction &mode : module.executionModes)
    if (mode.operand<spv::ExecutionMode>(1) == spv::ExecutionMode::Initializer)
      dropped.insert(mode.operand(0));
  if (dropped.empty())
    return;
  std::erase_if(module.entryPoints,
                [&](const Instruction &entry) { return dropped.contains(entry.operand(1)); });
  std::erase_if(module.executionModes,
                [&](const Instruction &mode) { return dropped.contains(mode.operand(0)); });
  removeUnused(module);
}

} // namespace clc::spirv
