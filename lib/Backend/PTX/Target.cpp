#include "Backend/PTX/Target.h"

#include "Backend/Lift/ImageAccess.h"
#include "Backend/PTX/Generations.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InlineAsm.h>

namespace clc::ptx {
namespace {

/// The front end has made "r" of the registers of operands that are read and written.
std::string restoreRegisters(llvm::StringRef constraints, llvm::Type *result) {
  llvm::SmallVector<llvm::StringRef> each(llvm::split(constraints, ','));
  for (llvm::StringRef input : llvm::to_vector(each)) {
    unsigned output = 0;
    if (input.getAsInteger(10, output) || output >= each.size() || each[output] != "=r")
      continue;
    llvm::Type *type = result->isStructTy() ? result->getStructElementType(output) : result;
    each[output] = type->isFloatTy()                              ? "=f"
                   : type->isDoubleTy()                           ? "=d"
                   : type->isIntegerTy(16)                        ? "=h"
                   : type->isIntegerTy(64) || type->isPointerTy() ? "=l"
                                                                  : "=r";
  }
  return llvm::join(each, ",");
}

} // namespace

llvm::Value *Target::read(Reader &reader, const Instruction &instruction) {
  return isImageAccess(instruction.opcode) ? readImageAccess(reader, instruction)
                                           : readGroup(reader, instruction);
}

llvm::Value *Target::callInlineAssembly(Reader &reader, const Instruction &call,
                                        const spirv::InlineAssembly &assembly) {
  if (auto [name, needed] = newestInstructionIn(assembly.text); needed > generation)
    return reader.refuse(call, fmt::format("'{}' needs {}, but the PTX is for sm_{}", name,
                                           optionForGeneration(needed), generation));
  Values arguments = reader.operands(call, 1);
  llvm::Type *result = reader.type(call.type);
  llvm::SmallVector<llvm::Type *> parameters;
  for (const llvm::Value *argument : arguments)
    parameters.push_back(argument->getType());
  auto *type = llvm::FunctionType::get(result, parameters, /*isVarArg=*/false);
  if (llvm::Error fault = llvm::InlineAsm::verify(type, assembly.constraints))
    return reader.refuse(call, "invalid inline assembly: " + toString(std::move(fault)));
  llvm::CallInst *added = reader.builder.CreateCall(
      llvm::InlineAsm::get(type, assembly.text, restoreRegisters(assembly.constraints, result),
                           assembly.isVolatile),
      arguments);
  if (!assembly.isVolatile && !llvm::StringRef(assembly.constraints).contains("~{memory}"))
    markPure(*added);
  added->setConvergent();
  return added;
}

/// The runtime finds the comment, and writes the host's value over the digits after it.
llvm::Value *Target::settable(Reader &reader, spirv::Word id, llvm::ConstantInt &preset) {
  llvm::IRBuilder<> &builder = reader.builder;
  llvm::Value *loaded = callAssembly(
      builder, fmt::format("mov.b64 $0, /* constant {} */ 0x{:016x};", id, preset.getZExtValue()),
      builder.getInt64Ty());
  return preset.getBitWidth() == 1 ? builder.CreateIsNotNull(loaded)
                                   : builder.CreateTrunc(loaded, preset.getType());
}

llvm::Value *Target::sampler(Reader &reader, spv::SamplerAddressingMode addressing,
                             bool isNormalized, bool isLinear) {
  using enum spv::SamplerAddressingMode;
  const char *mode = addressing == ClampToEdge      ? "clamp_to_edge"
                     : addressing == Clamp          ? "clamp_to_border"
                     : addressing == RepeatMirrored ? "mirror"
                                                    : "wrap";
  const char *filter = isLinear ? "linear" : "nearest";
  std::string name = fmt::format("__clc_{}_{}{}", mode, filter, isNormalized ? "_normalized" : "");
  std::string declaration =
      fmt::format(".global .samplerref {0} = {{ addr_mode_0 = {1}, addr_mode_1 = {1}, "
                  "addr_mode_2 = {1}, filter_mode = {2}{3} }};",
                  name, mode, filter, isNormalized ? "" : ", force_unnormalized_coords = 1");
  if (!llvm::StringRef(reader.output.getModuleInlineAsm()).contains(declaration))
    reader.output.appendModuleInlineAsm(declaration);
  return loadHandle(reader.builder, name);
}

llvm::Value *Target::roundToFloat(Reader &reader, llvm::Value *from, llvm::Type *to,
                                  spv::FPRoundingMode rounding, bool isSigned) {
  llvm::IRBuilder<> &builder = reader.builder;
  std::string text = fmt::format("cvt.{}.f{}.{}{} $0, $1;",
                                 rounding == spv::FPRoundingMode::RTZ   ? "rz"
                                 : rounding == spv::FPRoundingMode::RTP ? "rp"
                                                                        : "rm",
                                 to->getScalarSizeInBits(),
                                 from->getType()->isIntegerTy() ? (isSigned ? 's' : 'u') : 'f',
                                 from->getType()->getScalarSizeInBits());
  return builder.CreateBitCast(
      callAssembly(builder, text, to->isHalfTy() ? builder.getInt16Ty() : to, from), to);
}

/// LLVM would fold a cast to generic and this one, on a path that is never taken, into a cast for
/// which it has no instruction. And cvta would move a null pointer into the window of its space.
llvm::Value *Target::castFromGeneric(Reader &reader, llvm::Value *from, llvm::Type *to) {
  llvm::IRBuilder<> &builder = reader.builder;
  unsigned space = to->getPointerAddressSpace();
  llvm::Value *address = builder.CreatePtrToInt(from, builder.getInt64Ty());
  const char *name = space == GlobalSpace ? "global" : space == SharedSpace ? "shared" : "const";
  address = callAssembly(builder, llvm::Twine("cvta.to.") + name + ".u64 $0, $1;",
                         address->getType(), address);
  return builder.CreateSelect(builder.CreateIsNull(from), llvm::Constant::getNullValue(to),
                              builder.CreateIntToPtr(address, to));
}

llvm::Value *Target::fence(Reader &reader, spv::Scope reach, spirv::Word) {
  const char *name = reach == spv::Scope::CrossDevice ? "systemFence"
                     : reach == spv::Scope::Device    ? "deviceFence"
                                                      : "groupFence";
  return callLibrary(reader.builder, name, reader.builder.getVoidTy());
}

llvm::Value *Target::barrier(Reader &reader, spv::Scope group, spv::Scope reach,
                             spirv::Word memory) {
  using enum spv::MemorySemanticsMask;
  // A barrier orders memory for those who meet at it.
  if (reach < group && memory & static_cast<spirv::Word>(CrossWorkgroupMemory | ImageMemory))
    fence(reader, reach, memory);
  return callLibrary(reader.builder, group == spv::Scope::Subgroup ? "warpBarrier" : "barrier",
                     reader.builder.getVoidTy());
}

llvm::Value *Target::updateAtomically(Reader &reader, llvm::AtomicRMWInst::BinOp kind,
                                      llvm::Value *pointer, llvm::Value *operand) {
  using Update = llvm::AtomicRMWInst;
  llvm::IRBuilder<> &builder = reader.builder;
  llvm::Type *type = operand->getType();
  if (kind == Update::FAdd &&
      (type->isDoubleTy() ? generation >= doubleAtomicsFrom
                          : type->isHalfTy() && generation >= halfAtomicsFrom)) {
    llvm::Type *bits = type->isHalfTy() ? builder.getInt16Ty() : type;
    llvm::Value *old = callAssembly(
        builder,
        type->isHalfTy() ? "atom.add.noftz.f16 $0, [$1], $2;" : "atom.add.f64 $0, [$1], $2;", bits,
        {builder.CreatePointerBitCastOrAddrSpaceCast(pointer, builder.getPtrTy()),
         builder.CreateBitCast(operand, bits)},
        Effects::Some);
    return builder.CreateBitCast(old, type);
  }
  if (!type->isFloatingPointTy() || (kind == Update::Xchg && !type->isHalfTy()))
    return nullptr;
  const char *verb = kind == Update::Xchg   ? "exchange"
                     : kind == Update::FAdd ? "add"
                     : kind == Update::FMin ? "lower"
                                            : "raise";
  return callLibrary(
      builder,
      llvm::Twine(verb) + (type->isHalfTy()    ? "Half"
                           : type->isFloatTy() ? "Float"
                                               : "Double"),
      type, {builder.CreatePointerBitCastOrAddrSpaceCast(pointer, builder.getPtrTy()), operand});
}

} // namespace clc::ptx
