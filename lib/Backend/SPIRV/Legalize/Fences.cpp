// The translator aborts on a barrier or fence whose flags, order or scope are not constants, as
// when a helper passes its parameter on. A switch chooses among calls with constants instead. It
// has only the values that can reach the call, since a device may lack the others.

#include "Backend/SPIRV/Legalize/Passes.h"
#include "Transforms/Kernel.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <set>

namespace clc::transforms {
namespace {

/// The values of one kind of argument. The last is the strongest, and stands for all others.
using Choices = std::vector<std::uint64_t>;

constexpr std::string_view fences[] = {"atomic_work_item_fence",
                                       "barrier",
                                       "intel_work_group_barrier_arrive",
                                       "intel_work_group_barrier_wait",
                                       "mem_fence",
                                       "read_mem_fence",
                                       "sub_group_barrier",
                                       "work_group_barrier",
                                       "write_mem_fence"};

bool isVariable(const llvm::Use &argument) { return !llvm::isa<llvm::ConstantInt>(argument); }

bool isVariableFence(const llvm::Instruction &instruction) {
  return llvm::is_contained(fences, builtinName(instruction)) &&
         llvm::any_of(llvm::cast<llvm::CallInst>(instruction).args(), isVariable);
}

Choices allChoices(const llvm::Use &argument, const FeatureSet &features) {
  if (argument.getOperandNo() == 0)
    return {0, 1, 2, 3, 7};
  bool isScope =
      argument.getOperandNo() + 1 == llvm::cast<llvm::CallInst>(argument.getUser())->arg_size();
  if (!isScope)
    return {0, 2, 3, 4, 5};
  Choices scopes = {0, 1};
  if (features.contains("__opencl_c_subgroups"))
    scopes.insert(scopes.begin(), 4);
  if (features.contains("__opencl_c_atomic_scope_device"))
    scopes.push_back(2);
  if (features.contains("__opencl_c_atomic_scope_all_devices"))
    scopes.push_back(3);
  return scopes;
}

/// Traces a value back through choices, variables and parameters, to the constants that it can be.
class Tracer {
public:
  /// False if it can be something else too.
  bool trace(llvm::Value *value) {
    if (!seen.insert(value).second)
      return true;
    if (auto *constant = llvm::dyn_cast<llvm::ConstantInt>(value)) {
      constants.insert(constant->getZExtValue());
      return true;
    }
    if (auto *select = llvm::dyn_cast<llvm::SelectInst>(value))
      return trace(select->getTrueValue()) && trace(select->getFalseValue());
    if (auto *phi = llvm::dyn_cast<llvm::PHINode>(value))
      return llvm::all_of(phi->incoming_values(), [&](llvm::Value *in) { return trace(in); });
    if (auto *load = llvm::dyn_cast<llvm::LoadInst>(value))
      return traceVariable(load->getPointerOperand());
    auto *parameter = llvm::dyn_cast<llvm::Argument>(value);
    return parameter && traceParameter(*parameter);
  }

  std::set<std::uint64_t> constants;

private:
  bool traceVariable(llvm::Value *variable) {
    return llvm::isa<llvm::AllocaInst>(variable) &&
           llvm::all_of(variable->users(), [&](llvm::User *user) {
             auto *store = llvm::dyn_cast<llvm::StoreInst>(user);
             return store ? trace(store->getValueOperand()) : llvm::isa<llvm::LoadInst>(user);
           });
  }

  bool traceParameter(llvm::Argument &parameter) {
    llvm::Function *function = parameter.getParent();
    return function->hasLocalLinkage() && llvm::all_of(function->users(), [&](llvm::User *user) {
             auto *call = llvm::dyn_cast<llvm::CallInst>(user);
             return call && call->getCalledFunction() == function &&
                    trace(call->getArgOperand(parameter.getArgNo()));
           });
  }

  llvm::SmallPtrSet<llvm::Value *, 16> seen;
};

/// The functions that hold such a fence, and those that call them.
llvm::SetVector<llvm::Function *> findFencing(llvm::Module &module) {
  llvm::SetVector<llvm::Function *> found;
  for (llvm::Function &function : module)
    if (function.isDeclaration())
      for (llvm::User *user : function.users())
        if (auto *call = llvm::dyn_cast<llvm::CallInst>(user); call && isVariableFence(*call))
          found.insert(call->getFunction());
  for (std::size_t next = 0; next < found.size(); ++next)
    for (llvm::User *user : found[next]->users())
      if (auto *call = llvm::dyn_cast<llvm::CallInst>(user))
        found.insert(call->getFunction());
  return found;
}

/// Other files can pass anything to an exported function, so the kernels get copies of their own.
void copyForKernels(const llvm::SetVector<llvm::Function *> &fencing) {
  llvm::DenseMap<llvm::Function *, llvm::Function *> copies;
  llvm::SmallVector<llvm::Function *> pending(
      llvm::make_filter_range(fencing, [](llvm::Function *each) { return isKernel(*each); }));
  while (!pending.empty())
    for (llvm::Instruction &instruction : llvm::instructions(*pending.pop_back_val())) {
      auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
      llvm::Function *callee = call ? call->getCalledFunction() : nullptr;
      if (!fencing.contains(callee) || isKernel(*callee))
        continue;
      llvm::Function *&copy = copies[callee];
      if (!copy) {
        llvm::ValueToValueMapTy values;
        copy = pending.emplace_back(llvm::CloneFunction(callee, values));
        copy->setLinkage(llvm::Function::InternalLinkage);
      }
      call->setCalledFunction(copy);
    }
}

void switchOn(llvm::IRBuilder<> &builder, llvm::Use &argument, const Choices &choices) {
  auto &call = llvm::cast<llvm::CallInst>(*argument.getUser());
  llvm::BasicBlock *before = call.getParent();
  llvm::BasicBlock *after = before->splitBasicBlock(&call);
  before->getTerminator()->eraseFromParent();
  builder.SetInsertPoint(before);
  llvm::SwitchInst *choice = builder.CreateSwitch(argument, after);
  for (std::uint64_t value : choices) {
    auto *block = llvm::BasicBlock::Create(call.getContext(), "", before->getParent(), after);
    builder.SetInsertPoint(block);
    builder.Insert(call.clone())->setOperand(argument.getOperandNo(), builder.getInt32(value));
    builder.CreateBr(after);
    if (value == choices.back())
      choice->setDefaultDest(block);
    else
      choice->addCase(builder.getInt32(value), block);
  }
}

} // namespace

void makeFencesConstant(llvm::Module &module, const PassOptions &options) {
  llvm::SetVector<llvm::Function *> fencing = findFencing(module);
  if (fencing.empty())
    return;
  copyForKernels(fencing);
  removeUnreachableSymbols(module);
  auto fixFirstVariable = [&](llvm::IRBuilder<> &builder, llvm::Instruction &call) {
    llvm::Use &argument = *llvm::find_if(llvm::cast<llvm::CallInst>(call).args(), isVariable);
    Tracer tracer;
    bool isKnown = tracer.trace(argument) && !tracer.constants.empty();
    switchOn(builder, argument,
             isKnown ? Choices(tracer.constants.begin(), tracer.constants.end())
                     : allChoices(argument, options.features));
    return &call;
  };
  for (llvm::Function &function : module)
    while (rewriteEach(function, isVariableFence, fixFirstVariable)) {
    }
}

} // namespace clc::transforms
