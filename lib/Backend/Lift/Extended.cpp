// The instruction set OpenCL.std. Most of it is the library's, one lane at a time.

#include "Backend/Lift/Reader.h"

#include <spirv/unified1/OpenCL.std.h>

namespace clc::lift {
namespace {

using enum OpenCLLIB::Entrypoints;

/// As in "s_abs", which SPIR-V's grammar has.
const char *nameOf(OpenCLLIB::Entrypoints function) {
  switch (static_cast<unsigned>(function)) {
#define CLC_FUNCTION(number, name)                                                                 \
  case number:                                                                                     \
    return name;
#include "OpenCLFunctions.inc"
#undef CLC_FUNCTION
  default:
    return "unknown";
  }
}

std::string suffixOf(const llvm::Type *type) {
  return (type->isFPOrFPVectorTy() ? "_f" : "_i") + std::to_string(type->getScalarSizeInBits());
}

/// The functions that are an intrinsic or two. Most kernels call no others, and then need not read
/// the larger extents of the library. Null for any other.
llvm::Value *computeDirectly(Builder &builder, OpenCLLIB::Entrypoints function,
                             const Values &lane) {
  using namespace OpenCLLIB;
  namespace Intrinsic = llvm::Intrinsic;
  struct Row {
    Entrypoints function;
    Intrinsic::ID first;
    Intrinsic::ID second = Intrinsic::not_intrinsic; ///< Of the result and the last argument.
  };
  constexpr Row rows[] = {{Ceil, Intrinsic::ceil},
                          {Copysign, Intrinsic::copysign},
                          {Fabs, Intrinsic::fabs},
                          {Floor, Intrinsic::floor},
                          {Fmax, Intrinsic::maxnum},
                          {FMax_common, Intrinsic::maxnum},
                          {Fmin, Intrinsic::minnum},
                          {FMin_common, Intrinsic::minnum},
                          {Mad, Intrinsic::fmuladd},
                          {Rint, Intrinsic::rint},
                          {Sqrt, Intrinsic::sqrt},
                          {Trunc, Intrinsic::trunc},
                          {SMax, Intrinsic::smax},
                          {SMin, Intrinsic::smin},
                          {UMax, Intrinsic::umax},
                          {UMin, Intrinsic::umin},
                          {FClamp, Intrinsic::maxnum, Intrinsic::minnum},
                          {SClamp, Intrinsic::smax, Intrinsic::smin},
                          {UClamp, Intrinsic::umax, Intrinsic::umin}};
  const Row *row = llvm::find_if(rows, [&](const Row &each) { return each.function == function; });
  if (row == std::end(rows))
    return nullptr;
  llvm::Type *type = lane[0]->getType();
  Values arguments = lane;
  for (llvm::Value *&argument : arguments)
    if (argument->getType()->isHalfTy())
      argument = builder.CreateFPExt(argument, builder.getFloatTy());
  llvm::Value *last = row->second ? arguments.pop_back_val() : nullptr;
  llvm::Value *result = builder.CreateIntrinsic(row->first, arguments[0]->getType(), arguments);
  if (last)
    result = builder.CreateBinaryIntrinsic(row->second, result, last);
  return type->isHalfTy() ? builder.CreateFPTrunc(result, type) : result;
}

llvm::Value *callOnLanes(Reader &reader, const Instruction &instruction, const Values &arguments) {
  Builder &builder = reader.builder;
  auto function = instruction.operand<OpenCLLIB::Entrypoints>(1);
  std::string name = nameOf(function) + suffixOf(arguments[0]->getType());
  llvm::Type *result = reader.type(instruction.type);
  return reader.mapLanes(result, arguments, [&](Values &lane, unsigned number) -> llvm::Value * {
    if (llvm::Value *direct = computeDirectly(builder, function, lane))
      return direct;
    // For a second result.
    if (llvm::Value *&last = lane.back(); last->getType()->isPointerTy()) {
      llvm::Type *element = reader.pointee(instruction.operands.back().word)->getScalarType();
      last = builder.CreatePointerBitCastOrAddrSpaceCast(
          builder.CreateConstInBoundsGEP1_32(element, last, number), builder.getPtrTy());
    }
    return callLibrary(builder, name, result->getScalarType(), lane);
  });
}

llvm::Value *selectBits(Builder &builder, Values values) {
  llvm::Type *type = values[0]->getType();
  for (llvm::Value *&value : values)
    value = builder.CreateBitCast(
        value, type->getWithNewType(builder.getIntNTy(type->getScalarSizeInBits())));
  llvm::Value *changes = builder.CreateAnd(builder.CreateXor(values[0], values[1]), values[2]);
  return builder.CreateBitCast(builder.CreateXor(values[0], changes), type);
}

llvm::Value *shuffle(Reader &reader, llvm::Type *result, Values sources) {
  Builder &builder = reader.builder;
  llvm::Value *mask = sources.pop_back_val();
  unsigned lanes = laneCount(sources[0]->getType());
  return reader.mapLanes(result, mask, [&](Values &choice, unsigned) {
    llvm::Value *lane = builder.CreateAnd(choice[0], lanes - 1);
    llvm::Value *first = builder.CreateExtractElement(sources.front(), lane);
    if (sources.size() == 1)
      return first;
    llvm::Value *isFirst = builder.CreateIsNull(builder.CreateAnd(choice[0], lanes));
    return builder.CreateSelect(isFirst, first, builder.CreateExtractElement(sources.back(), lane));
  });
}

/// Where vload and vstore find a vector of `type`.
struct Place {
  Place(Reader &reader, llvm::Type *type, llvm::Value *offset, llvm::Value *base, bool isAligned)
      : builder(reader.builder), element(type->getScalarType()) {
    unsigned stride = isAligned ? llvm::PowerOf2Ceil(laneCount(type)) : laneCount(type);
    start = builder.CreateGEP(llvm::ArrayType::get(element, stride), base, offset);
    alignment = llvm::Align(bytes() * (isAligned ? stride : 1));
  }

  unsigned bytes() const { return element->getScalarSizeInBits() / 8; }
  llvm::Value *address(unsigned lane) const {
    return builder.CreateConstInBoundsGEP1_32(element, start, lane);
  }
  llvm::Align alignmentOf(unsigned lane) const {
    return llvm::commonAlignment(alignment, lane * bytes());
  }

  Builder &builder;
  llvm::Type *element;
  llvm::Value *start;
  llvm::Align alignment;
};

llvm::Value *loadLanes(Reader &reader, llvm::Type *type, const Values &arguments, bool isAligned) {
  Place place(reader, type, arguments[0], arguments[1], isAligned);
  return reader.mapLanes(type, {}, [&](Values &, unsigned lane) {
    return reader.builder.CreateAlignedLoad(place.element, place.address(lane),
                                            place.alignmentOf(lane));
  });
}

llvm::Value *storeLanes(Reader &reader, const Values &arguments, bool isAligned) {
  llvm::Type *type = arguments[0]->getType();
  Place place(reader, type, arguments[1], arguments[2], isAligned);
  return reader.mapLanes(type, arguments[0], [&](Values &value, unsigned lane) {
    reader.builder.CreateAlignedStore(value[0], place.address(lane), place.alignmentOf(lane));
    return value[0];
  });
}

llvm::Value *callPrintf(Reader &reader, const Values &arguments) {
  auto *type = llvm::FunctionType::get(reader.builder.getInt32Ty(), /*isVarArg=*/true);
  return reader.builder.CreateCall(reader.output.getOrInsertFunction(printfName, type), arguments);
}

} // namespace

llvm::Value *readExtended(Reader &reader, const Instruction &instruction) {
  if (instruction.opcode != spv::Op::OpExtInst)
    return nullptr;
  std::string set = reader.index.definition(instruction.operand(0)).string(0);
  if (spirv::isDebugInfo(instruction, reader.index) || set.starts_with("NonSemantic."))
    return reader.nothing();
  if (set != "OpenCL.std")
    return reader.refuse(instruction, reader.impossible("'" + printable(set) + "'"));

  Builder &builder = reader.builder;
  auto function = instruction.operand<OpenCLLIB::Entrypoints>(1);
  Values arguments = reader.operands(instruction, 2);
  llvm::Type *result = reader.type(instruction.type);
  llvm::Type *first = arguments[0]->getType();
  switch (function) {
  case Cross:
  case Distance:
  case Length:
  case Normalize:
  case Fast_distance:
  case Fast_length:
  case Fast_normalize:
    return callLibrary(builder,
                       nameOf(function) + suffixOf(first) + "x" + llvm::Twine(laneCount(first)),
                       result, arguments);
  case Bitselect:
    return selectBits(builder, arguments);
  case Select:
    return builder.CreateSelect(first->isVectorTy() ? builder.CreateIsNeg(arguments[2])
                                                    : builder.CreateIsNotNull(arguments[2]),
                                arguments[1], arguments[0]);
  case Shuffle:
  case Shuffle2:
    return shuffle(reader, result, arguments);
  case Vloadn:
    return loadLanes(reader, result, arguments, /*isAligned=*/false);
  case Vload_half:
  case Vload_halfn:
  case Vloada_halfn:
    return builder.CreateFPExt(loadLanes(reader, result->getWithNewType(builder.getHalfTy()),
                                         arguments, function == Vloada_halfn),
                               result);
  case Vstoren:
    return storeLanes(reader, arguments, /*isAligned=*/false);
  case Vstore_half:
  case Vstore_half_r:
  case Vstore_halfn:
  case Vstore_halfn_r:
  case Vstorea_halfn:
  case Vstorea_halfn_r:
    // A missing operand reads as 0, which is RTE.
    arguments[0] = convertToFloat(reader, arguments[0], first->getWithNewType(builder.getHalfTy()),
                                  instruction.operand<spv::FPRoundingMode>(5));
    return storeLanes(reader, arguments, function == Vstorea_halfn || function == Vstorea_halfn_r);
  case Printf:
    return callPrintf(reader, arguments);
  case Prefetch:
    return reader.nothing();
  default:
    return callOnLanes(reader, instruction, arguments);
  }
}

} // namespace clc::lift
