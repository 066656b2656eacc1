// The passes on casts between address spaces. SPIR-V casts only to and from generic pointers, and
// many drivers serve those slowly, or only when the host passes -cl-std.

#include "Transforms/Kernel.h"
#include "Transforms/Passes.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>
#include <llvm/IR/PassInstrumentation.h>
#include <llvm/Transforms/Scalar/InferAddressSpaces.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <map>

namespace clc::transforms {
namespace {

using Cast = llvm::AddrSpaceCastOperator;

/// Whether the value, or a constant expression inside it, is a cast that `wanted` accepts.
bool holdsCast(const llvm::Value &value, llvm::function_ref<bool(const Cast &)> wanted) {
  if (const auto *cast = llvm::dyn_cast<Cast>(&value); cast && wanted(*cast))
    return true;
  return llvm::any_of(llvm::cast<llvm::User>(value).operands(), [&](const llvm::Value *operand) {
    return llvm::isa<llvm::ConstantExpr>(operand) && holdsCast(*operand, wanted);
  });
}

bool castsTo(const llvm::Function &function, AddressSpace space) {
  return llvm::any_of(llvm::instructions(function), [&](const llvm::Instruction &instruction) {
    return holdsCast(instruction,
                     [&](const Cast &cast) { return cast.getDestAddressSpace() == space; });
  });
}

/// Makes loads, stores and copies bypass the casts to `space`.
void bypassCastsTo(llvm::Function &function, AddressSpace space) {
  if (!castsTo(function, space))
    return;
  llvm::FunctionAnalysisManager analyses;
  analyses.registerPass([] { return llvm::PassInstrumentationAnalysis(); });
  analyses.registerPass([] { return llvm::AssumptionAnalysis(); });
  analyses.registerPass([] { return llvm::DominatorTreeAnalysis(); });
  analyses.registerPass([] { return llvm::TargetIRAnalysis(); });
  llvm::InferAddressSpacesPass(space).run(function, analyses);
}

/// What a generic pointer was cast from; null for any other value.
llvm::Value *namedOrigin(llvm::Value *value) {
  auto *cast = llvm::dyn_cast<Cast>(value);
  return cast && cast->getDestAddressSpace() == GenericSpace ? cast->getPointerOperand() : nullptr;
}

/// Follows the calls down from the kernels, and gives each a callee that takes its named pointers.
class Specializer {
public:
  explicit Specializer(llvm::Module &module) {
    for (llvm::Function &function : module)
      if (isKernel(function) && !function.isDeclaration())
        reached.insert(&function);
  }

  bool run() {
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile.
    for (std::size_t next = 0; next < reached.size(); ++next) {
      bypassCastsTo(*reached[next], GenericSpace);
      rewriteEach(*reached[next], callsDefinition,
                  [&](llvm::IRBuilder<> &builder, llvm::Instruction &call) {
                    return redirect(builder, llvm::cast<llvm::CallInst>(call));
                  });
    }
    return !copies.empty();
  }

private:
  static constexpr std::size_t mostCopies = 8;

  static bool callsDefinition(const llvm::Instruction &instruction) {
    const auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    return call && call->getCalledFunction() && call->getCalledFunction()->hasExactDefinition();
  }

  llvm::Value *redirect(llvm::IRBuilder<> &builder, llvm::CallInst &call) {
    llvm::Function &callee = *call.getCalledFunction();
    llvm::SmallVector<llvm::Value *> arguments;
    llvm::SmallVector<llvm::Type *> types;
    for (llvm::Value *argument : call.args()) {
      llvm::Value *origin = namedOrigin(argument);
      arguments.push_back(origin ? origin : argument);
      types.push_back(arguments.back()->getType());
    }
    llvm::Function *copy = copyOf(callee, llvm::FunctionType::get(call.getType(), types, false));
    reached.insert(copy ? copy : &callee);
    if (!copy)
      return nullptr;
    llvm::CallInst *replacement = builder.CreateCall(copy, arguments);
    replacement->setCallingConv(call.getCallingConv());
    replacement->setAttributes(call.getAttributes());
    return replacement;
  }

  llvm::Function *copyOf(llvm::Function &original, llvm::FunctionType *type) {
    // The translator knows a block's function by its name, and expects a generic pointer there.
    if (type == original.getFunctionType() || original.getName().contains("_block_invoke"))
      return nullptr;
    auto &known = copies[&original];
    if (known.size() == mostCopies && !known.contains(type))
      return nullptr;
    llvm::Function *&copy = known[type];
    if (!copy)
      copy = makeCopy(original, type);
    return copy;
  }

  static llvm::Function *makeCopy(llvm::Function &original, llvm::FunctionType *type) {
    auto *copy = llvm::Function::Create(type, llvm::Function::ExternalLinkage, original.getName(),
                                        original.getParent());
    llvm::ValueToValueMapTy values;
    llvm::SmallVector<llvm::Instruction *> casts;
    for (auto [from, to] : llvm::zip(original.args(), copy->args())) {
      values[&from] = &to;
      if (from.getType() != to.getType())
        values[&from] = casts.emplace_back(new llvm::AddrSpaceCastInst(&to, from.getType()));
    }
    llvm::SmallVector<llvm::ReturnInst *> returns;
    llvm::CloneFunctionInto(copy, &original, values,
                            llvm::CloneFunctionChangeType::LocalChangesOnly, returns);
    copy->setLinkage(llvm::Function::InternalLinkage);
    copy->setAttributes(original.getAttributes());
    llvm::IRBuilder<> entry(&copy->getEntryBlock().front());
    entry.SetCurrentDebugLocation({});
    for (llvm::Instruction *cast : casts)
      entry.Insert(cast);
    return copy;
  }

  llvm::SetVector<llvm::Function *> reached;
  std::map<llvm::Function *, std::map<llvm::FunctionType *, llvm::Function *>> copies;
};

bool isBetweenNamedSpaces(const Cast &cast) {
  return cast.getSrcAddressSpace() != GenericSpace && cast.getDestAddressSpace() != GenericSpace;
}

/// Turns the constant expressions around such a cast into instructions.
void unfoldNamedCasts(llvm::Instruction &user) {
  for (llvm::Use &operand : user.operands()) {
    auto *constant = llvm::dyn_cast<llvm::ConstantExpr>(operand.get());
    if (!constant || !holdsCast(*constant, isBetweenNamedSpaces))
      continue;
    auto *phi = llvm::dyn_cast<llvm::PHINode>(&user);
    llvm::BasicBlock *from = phi ? phi->getIncomingBlock(operand) : nullptr;
    llvm::Instruction *unfolded =
        llvm::IRBuilder<>(phi ? from->getTerminator() : &user).Insert(constant->getAsInstruction());
    if (phi)
      phi->setIncomingValueForBlock(from, unfolded);
    else
      operand.set(unfolded);
    unfoldNamedCasts(*unfolded);
  }
}

/// The generic pointer that a named one was cast from, or null.
llvm::Value *genericOrigin(llvm::Value *value) {
  auto *cast = llvm::dyn_cast<Cast>(value);
  return cast && cast->getSrcAddressSpace() == GenericSpace ? cast->getPointerOperand() : nullptr;
}

} // namespace

void bypassPrivateCasts(llvm::Function &function) { bypassCastsTo(function, PrivateSpace); }

void compareAsGeneric(llvm::Function &function) {
  auto comparesCast = [](const llvm::Instruction &instruction) {
    return llvm::isa<llvm::ICmpInst>(instruction) &&
           llvm::any_of(instruction.operands(), genericOrigin);
  };
  rewriteEach(function, comparesCast, [](llvm::IRBuilder<> &builder, llvm::Instruction &test) {
    llvm::Type *generic = genericOrigin(*llvm::find_if(test.operands(), genericOrigin))->getType();
    for (llvm::Use &side : test.operands())
      side.set(builder.CreatePointerCast(genericOrigin(side) ? genericOrigin(side) : side.get(),
                                         generic));
    return nullptr;
  });
}

void inferAddressSpaces(llvm::Module &module, const PassOptions &options) {
  if (options.optLevel != OptLevel::O0 && Specializer(module).run())
    removeUnreachableSymbols(module);
}

void replaceNamedCasts(llvm::Function &function) {
  auto holdsNamedCast = [](const llvm::Instruction &instruction) {
    return holdsCast(instruction, isBetweenNamedSpaces);
  };
  if (!rewriteEach(function, holdsNamedCast, [](llvm::IRBuilder<> &, llvm::Instruction &user) {
        unfoldNamedCasts(user);
        return nullptr;
      }))
    return;
  // Such a cast has a meaning only for a null pointer, or where all memory is one.
  rewriteEach(function, holdsNamedCast,
              [&](llvm::IRBuilder<> &builder, llvm::Instruction &cast) -> llvm::Value * {
                if (llvm::isa<llvm::ConstantPointerNull>(cast.getOperand(0)))
                  return llvm::Constant::getNullValue(cast.getType());
                llvm::Type *address = builder.getIntPtrTy(function.getParent()->getDataLayout());
                llvm::Value *bits =
                    builder.Insert(new llvm::PtrToIntInst(cast.getOperand(0), address));
                return builder.CreateIntToPtr(bits, cast.getType());
              });
}

} // namespace clc::transforms
