// The instructions that the IR spells as inline assembly; see Conventions.h.

#include "Backend/Vulkan/Write/FunctionWriter.h"

#include <spirv-tools/libspirv.h>
#include <spirv/unified1/GLSL.std.450.h>

namespace clc::vulkan {
namespace {

using enum spv::Op;

constexpr std::pair<llvm::StringLiteral, GLSLstd450> glslFunctions[] = {
    {"Ceil", GLSLstd450Ceil},
    {"Cos", GLSLstd450Cos},
    {"Exp2", GLSLstd450Exp2},
    {"FAbs", GLSLstd450FAbs},
    {"FindILsb", GLSLstd450FindILsb},
    {"FindUMsb", GLSLstd450FindUMsb},
    {"Floor", GLSLstd450Floor},
    {"Fma", GLSLstd450Fma},
    {"InverseSqrt", GLSLstd450InverseSqrt},
    {"Log2", GLSLstd450Log2},
    {"NMax", GLSLstd450NMax},
    {"NMin", GLSLstd450NMin},
    {"RoundEven", GLSLstd450RoundEven},
    {"Sin", GLSLstd450Sin},
    {"Sqrt", GLSLstd450Sqrt},
    {"Trunc", GLSLstd450Trunc}};

struct OpcodeRange {
  spv::Op first, last;
  NeedId need = NeedId::Addresses;
};

constexpr OpcodeRange spelledOpcodes[] = {
    {OpFDiv, OpFDiv},
    {OpBitFieldUExtract, OpBitCount},
    {OpControlBarrier, OpMemoryBarrier},
    {OpAtomicLoad, OpAtomicXor},
    {OpReadClockKHR, OpReadClockKHR},
    {OpGroupNonUniformElect, OpGroupNonUniformElect, NeedId::SubGroups},
    {OpGroupNonUniformAll, OpGroupNonUniformAllEqual, NeedId::Votes},
    {OpGroupNonUniformBroadcast, OpGroupNonUniformBallotFindMSB, NeedId::Ballots},
    {OpGroupNonUniformShuffle, OpGroupNonUniformShuffleXor, NeedId::Shuffles},
    {OpGroupNonUniformShuffleUp, OpGroupNonUniformShuffleDown, NeedId::RelativeShuffles},
    {OpGroupNonUniformIAdd, OpGroupNonUniformLogicalXor, NeedId::Reductions}};

std::pair<spv::Op, NeedId> opcodeNamed(llvm::StringRef name) {
  for (auto [first, last, need] : spelledOpcodes)
    for (auto number = static_cast<spirv::Word>(first); number <= static_cast<spirv::Word>(last);
         ++number)
      if (name == spvOpcodeString(number))
        return {static_cast<spv::Op>(number), need};
  return {OpNop, NeedId::Addresses};
}

bool isSmallInteger(const llvm::Value *value) {
  return value->getType()->isIntegerTy(8) || value->getType()->isIntegerTy(16);
}

void addNeeds(Output &output, spv::Op opcode, NeedId basic, const llvm::CallInst &call,
              const Spelling &spelling) {
  output.need(basic);
  bool isWide =
      call.getType()->isIntegerTy(64) ||
      (call.arg_size() > 0 && std::prev(call.arg_end())->get()->getType()->isIntegerTy(64));
  if (spirv::isAtomic(opcode) && isWide)
    output.need(spelling.number<spv::Scope>(2) == spv::Scope::Device ? NeedId::BufferAtomics64
                                                                     : NeedId::LocalAtomics64);
  if (basic != NeedId::Addresses && isWide)
    output.need(NeedId::WideSubGroups);
  if (basic == NeedId::Reductions &&
      spelling.number<spv::GroupOperation>(2) == spv::GroupOperation::ClusteredReduce)
    output.need(NeedId::Clusters);
  if (opcode == OpReadClockKHR)
    output.need(spelling.number<spv::Scope>(1) == spv::Scope::Device ? NeedId::DeviceClock
                                                                     : NeedId::SubGroupClock);
  else if (basic != NeedId::Addresses || (spelling.name().contains("Barrier") &&
                                          spelling.number<spv::Scope>(1) == spv::Scope::Subgroup))
    output.need(NeedId::SubGroups);
}

Id imageType(Output &output, unsigned kind, Id channel) {
  bool isStorage = kind & StorageFlag;
  if (kind & BufferFlag)
    output.need(isStorage ? NeedId::StorageBuffers : NeedId::SampledBuffers);
  else if ((kind & DimensionsMask) == 1)
    output.need(isStorage ? NeedId::StorageRows : NeedId::SampledRows);
  auto shape =
      kind & BufferFlag ? spv::Dim::Buffer : static_cast<spv::Dim>((kind & DimensionsMask) - 1);
  return output.declare(OpTypeImage,
                        {idOperand(channel), literal(shape), literal(0),
                         literal((kind & ArrayFlag) != 0), literal(0), literal(isStorage ? 2 : 1),
                         literal(spv::ImageFormat::Unknown)});
}

} // namespace

std::optional<Id> FunctionWriter::writeSpelled(const llvm::CallInst &call,
                                               const Spelling &spelling) {
  llvm::StringRef name = spelling.name();
  // These are written where they are used, which gives them their type.
  if (call.getType()->isPointerTy())
    return 0;
  if (name == "Launch")
    return loadPassed(interface.launchOffset(spelling.words[1]) + 4 * spelling.number(2),
                      call.getType());
  if (name == "Property")
    return loadPassed(kernel.properties.at({spelling.number<Property>(1), spelling.number(2)}),
                      call.getType());
  if (name == "Argument")
    return loadPassed(kernel.argumentsStart + spelling.number(1), call.getType());
  if (name == "LocalSize" || name == "LocalBytes")
    return interface.ownConstant((name == "LocalSize" ? 0U : Interface::FirstLocalArgument) +
                                 spelling.number(1));
  if (name == "WorkDim" || name == "Fuses")
    return interface.ownConstant(name == "Fuses" ? Interface::Fuses : Interface::WorkDim);
  if (name == "Constant") {
    auto [constant, type] = interface.programConstant(spelling.number(1), call.getType());
    Id wanted = output.typeOf(call.getType());
    return type == wanted ? constant : emit(OpBitcast, wanted, {idOperand(constant)});
  }
  if (name == "Builtin")
    return loadBuiltin(spelling.number<spv::BuiltIn>(1), spelling.number(2));
  if (name == "Image")
    return writeImageUse(call, spelling);
  if (name != "HighProduct")
    return writeVerbatim(call, spelling);
  Id halves =
      emit(OpUMulExtended, output.typeOf(llvm::StructType::get(call.getType(), call.getType())),
           {operand(call, 0), operand(call, 1)});
  return emit(OpCompositeExtract, output.wordType(), {idOperand(halves), literal(1)});
}

std::optional<Id> FunctionWriter::writeVerbatim(const llvm::CallInst &call,
                                                const Spelling &spelling) {
  auto [opcode, need] = opcodeNamed(spelling.name());
  Operands operands;
  if (llvm::StringRef name = spelling.name(); name.consume_front("GLSL."))
    for (auto [known, number] : glslFunctions)
      if (name == known) {
        opcode = OpExtInst;
        operands = {idOperand(output.import("GLSL.std.450")), literal(number)};
      }
  // The validator would let an atomic on less than a word pass.
  if (opcode == OpNop || (spirv::isAtomic(opcode) && llvm::any_of(call.args(), isSmallInteger)))
    return std::nullopt;
  addNeeds(output, opcode, need, call, spelling);

  bool hasResult = !call.getType()->isVoidTy();
  const llvm::Use *next = call.arg_begin();
  for (std::size_t position = 1; position < spelling.words.size(); ++position) {
    char first = spelling.words[position].front();
    if (first != '$') {
      unsigned number = spelling.number(position);
      operands.push_back(first == 'c' ? idOperand(output.word(number)) : literal(number));
      continue;
    }
    const llvm::Value &argument = **next++;
    operands.push_back(
        idOperand(argument.getType()->isPointerTy()
                      ? pointerTo(argument, hasResult ? call.getType() : next->get()->getType())
                      : idOf(&argument)));
  }
  Id result = emit(opcode, hasResult ? output.typeOf(call.getType()) : 0, std::move(operands));
  if (spelling.name() == "GLSL.Fma")
    output.decorate(result, spv::Decoration::NoContraction);
  return result;
}

Id FunctionWriter::loadWord(Id variable, spv::StorageClass storage,
                            std::initializer_list<unsigned> path) {
  Operands operands = {idOperand(variable)};
  for (unsigned index : path)
    operands.push_back(idOperand(output.word(index)));
  if (path.size() > 0)
    variable =
        emit(OpAccessChain, output.pointerTo(output.wordType(), storage), std::move(operands));
  return emit(OpLoad, output.wordType(), {idOperand(variable)});
}

Id FunctionWriter::loadPassed(unsigned offset, llvm::Type *type) {
  auto load = [&](unsigned at) {
    return at < kernel.pushedBytes ? loadWord(interface.pushConstants(kernel),
                                              spv::StorageClass::PushConstant, {0, at / 4})
                                   : loadWord(interface.argumentBuffer(kernel),
                                              spv::StorageClass::Uniform, {0, at / 16, at / 4 % 4});
  };
  if (type->isIntegerTy(32))
    return load(offset);
  Id pair = emit(OpCompositeConstruct, output.vectorOf(output.wordType(), 2),
                 {idOperand(load(offset)), idOperand(load(offset + 4))});
  return type->isVectorTy() ? pair : emit(OpBitcast, output.typeOf(type), {idOperand(pair)});
}

Id FunctionWriter::loadBuiltin(spv::BuiltIn which, unsigned lane) {
  using enum spv::BuiltIn;
  if (which > LocalInvocationIndex)
    output.need(NeedId::SubGroups);
  if (which >= LocalInvocationIndex)
    return loadWord(interface.builtin(which, output.wordType()), spv::StorageClass::Input, {});
  return loadWord(interface.builtin(which, output.vectorOf(output.wordType(), 3)),
                  spv::StorageClass::Input, {lane});
}

Id FunctionWriter::writeImageUse(const llvm::CallInst &call, const Spelling &spelling) {
  auto how = spelling.number<ImageUse>(1);
  unsigned ordinal = spelling.number(2);
  unsigned kind = spelling.number(3);
  Channel channel = how == ImageUse::Size ? kernel.channels[ordinal] : spelling.number<Channel>(4);
  Builder builder(call.getContext());
  Id scalar = output.typeOf(channel == Channel::Float ? builder.getFloatTy() : builder.getInt32Ty(),
                            channel == Channel::Signed);
  Id pixel = output.vectorOf(scalar, 4);
  Id type = imageType(output, kind, scalar);
  Operand image = idOperand(
      emit(OpLoad, type, {idOperand(interface.argumentHandle(kernel, ordinal, type, channel))}));
  auto retyped = [&](Id value, Id to) {
    return channel == Channel::Signed ? emit(OpBitcast, to, {idOperand(value)}) : value;
  };
  bool hasLevels = !(kind & (StorageFlag | BufferFlag));
  Id result = call.getType()->isVoidTy() ? 0 : output.typeOf(call.getType());
  Operand withLevel = literal(spv::ImageOperandsMask::Lod);

  if (how == ImageUse::Size) {
    output.need(NeedId::ImageSizes);
    return hasLevels ? emit(OpImageQuerySizeLod, result, {image, idOperand(output.word(0))})
                     : emit(OpImageQuerySize, result, {image});
  }
  if (how == ImageUse::Write) {
    output.need(NeedId::ImageWrites);
    return emit(OpImageWrite, 0,
                {image, operand(call, 0), idOperand(retyped(idOf(call.getArgOperand(1)), pixel))});
  }
  if (how == ImageUse::Fetch) {
    Operands operands = {image, operand(call, 0), withLevel, idOperand(output.word(0))};
    operands.resize(hasLevels ? 4 : 2);
    if (kind & StorageFlag)
      output.need(NeedId::ImageReads);
    return retyped(emit(kind & StorageFlag ? OpImageRead : OpImageFetch, pixel, operands), result);
  }
  Id samplerType = output.declare(OpTypeSampler, {});
  Id sampler = spelling.number(5) ? interface.literalSampler(spelling.number(6))
                                  : interface.argumentHandle(kernel, spelling.number(6),
                                                             samplerType, Channel::Float);
  sampler = emit(OpLoad, samplerType, {idOperand(sampler)});
  Id both = emit(OpSampledImage, output.declare(OpTypeSampledImage, {idOperand(type)}),
                 {image, idOperand(sampler)});
  Id level = idOf(llvm::ConstantFP::get(builder.getFloatTy(), 0));
  return retyped(emit(OpImageSampleExplicitLod, pixel,
                      {idOperand(both), operand(call, 0), withLevel, idOperand(level)}),
                 result);
}

} // namespace clc::vulkan
