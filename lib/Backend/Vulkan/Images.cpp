// Has each use of an image name the argument and the sampler, and fits its coordinates to them.

#include "Backend/Vulkan/Passes.h"

#include <llvm/ADT/SetVector.h>

namespace clc::vulkan {
namespace {

/// Whether Vulkan samples such an image with unnormalised coordinates too.
bool isPlain(unsigned kind) { return kind == 1 || kind == 2; }

class BoundImage {
public:
  BoundImage(llvm::CallInst &call, bool normalizesArguments)
      : call(call), normalizesArguments(normalizesArguments), builder(&call), spelling(call),
        kind(spelling.number(2)), ordinal(Spelling(*call.getArgOperand(0)).number(2)) {}

  llvm::Value *lower() {
    auto how = spelling.number<ImageUse>(1);
    switch (how) {
    case ImageUse::ChannelOrder:
      return property(Property::ChannelOrder, ordinal);
    case ImageUse::ChannelType:
      return property(Property::ChannelType, ordinal);
    case ImageUse::Sample:
      return sample(Spelling(*call.getArgOperand(1)), call.getArgOperand(2));
    default:
      return use(how, call.getType(),
                 llvm::SmallVector<llvm::Value *>(llvm::drop_begin(call.args())));
    }
  }

private:
  llvm::Value *property(Property which, unsigned of) {
    return callSpirv(builder, spell("Property", which, of), builder.getInt32Ty());
  }

  llvm::Value *use(ImageUse how, llvm::Type *result, llvm::ArrayRef<llvm::Value *> operands,
                   const std::string &sampler = "") {
    return callSpirv(builder, spell("Image", how, ordinal, kind, spelling.number(3)) + sampler,
                     result, operands, call.doesNotAccessMemory() ? Effects::None : Effects::Some);
  }

  llvm::Value *sample(const Spelling &sampler, llvm::Value *place) {
    bool isLiteral = sampler.number(1) == LiteralSampler;
    unsigned number = sampler.number(2);
    bool isWhole = place->getType()->isIntOrIntVectorTy();
    if (isLiteral && isWhole && !(number & AddressingMask) && !(kind & ArrayFlag))
      return use(ImageUse::Fetch, call.getType(), place);

    if (isWhole)
      place = builder.CreateSIToFP(place, place->getType()->getWithNewType(builder.getFloatTy()));
    if (!isLiteral && normalizesArguments)
      place = normalize(place, property(Property::SamplerMask, number));
    else if (!isPlain(kind) && !(number & NormalizedBit))
      place = normalize(place, builder.getInt32(std::exchange(number, number | NormalizedBit)));
    else if (isWhole)
      place = builder.CreateFAdd(place, llvm::ConstantFP::get(place->getType(), 0.5));
    // OpenCL leaves these undefined, and Vulkan forbids them.
    if (isLiteral && !(number & NormalizedBit) && (number & AddressingMask) > ClampBits)
      number = (number & ~AddressingMask) | ClampToEdgeBits;
    return use(ImageUse::Sample, call.getType(), place, spell("", isLiteral, number));
  }

  /// The middle of a pixel is safe from the division's error.
  llvm::Value *normalize(llvm::Value *place, llvm::Value *mask) {
    auto has = [&](unsigned bit) { return builder.CreateIsNotNull(builder.CreateAnd(mask, bit)); };
    llvm::Type *type = place->getType();
    llvm::Value *size = builder.CreateUIToFP(
        use(ImageUse::Size, type->getWithNewType(builder.getInt32Ty()), {}), type);
    llvm::Value *middle =
        builder.CreateFAdd(builder.CreateUnaryIntrinsic(llvm::Intrinsic::floor, place),
                           llvm::ConstantFP::get(type, 0.5));
    llvm::Value *scaled = callSpirv(builder, "FDiv $ $", type,
                                    {builder.CreateSelect(has(LinearBit), place, middle), size});
    if (unsigned layer = kind & DimensionsMask; kind & ArrayFlag)
      scaled =
          builder.CreateInsertElement(scaled, builder.CreateExtractElement(place, layer), layer);
    return builder.CreateSelect(has(NormalizedBit), place, scaled);
  }

  llvm::CallInst &call;
  bool normalizesArguments;
  Builder builder;
  Spelling spelling;
  unsigned kind;
  unsigned ordinal;
};

bool isSamplerKind(unsigned kind) { return !(kind & DimensionsMask); }

/// Returns false if no handle fits, which leaves the use without a meaning.
bool chooseAtRunTime(llvm::CallInst &use, unsigned position, llvm::ArrayRef<std::string> handles,
                     llvm::SmallVectorImpl<llvm::CallInst *> &uses) {
  unsigned wanted = Spelling(use).number(2);
  llvm::SmallVector<llvm::StringRef> candidates;
  for (llvm::StringRef handle : handles)
    if (unsigned kind = Spelling(handle).number(1); position ? isSamplerKind(kind) : kind == wanted)
      candidates.push_back(handle);
  llvm::Value *given = use.getArgOperand(position);
  for (llvm::StringRef candidate : candidates) {
    Builder builder(&use);
    llvm::Value *handle = callSpirv(builder, candidate, given->getType());
    auto *chosen = llvm::cast<llvm::CallInst>(
        candidate == candidates.back() ? &use : fork(use, builder.CreateICmpEQ(given, handle)));
    chosen->setArgOperand(position, handle);
    uses.push_back(chosen);
  }
  return !candidates.empty();
}

bool isHandle(const llvm::Value &value) { return Spelling(value).name() == "Handle"; }

} // namespace

void bindImages(llvm::Function &function) {
  std::vector<std::string> handles;
  llvm::SmallVector<llvm::CallInst *> uses;
  for (llvm::Instruction &instruction : llvm::instructions(function))
    if (Spelling spelling(instruction); spelling.name() == "UseHandle")
      uses.push_back(llvm::cast<llvm::CallInst>(&instruction));
    else if (spelling.name() == "Handle")
      if (std::string text = spell("Handle", spelling.number(1), spelling.number(2));
          !llvm::is_contained(handles, text))
        handles.push_back(text);

  // The host binds a sampler argument once, for all images.
  bool normalizesArguments = llvm::any_of(uses, [](llvm::CallInst *use) {
    Spelling spelling(*use);
    return spelling.number<ImageUse>(1) == ImageUse::Sample && !isPlain(spelling.number(2));
  });
  while (!uses.empty()) {
    llvm::CallInst &use = *uses.pop_back_val();
    unsigned last = Spelling(use).number<ImageUse>(1) == ImageUse::Sample ? 1 : 0;
    unsigned open = isHandle(*use.getArgOperand(0)) ? last : 0;
    bool isBound = isHandle(*use.getArgOperand(open));
    if (!isBound && chooseAtRunTime(use, open, handles, uses))
      continue;
    llvm::Value *result = isBound ? BoundImage(use, normalizesArguments).lower() : nullptr;
    if (!use.use_empty())
      use.replaceAllUsesWith(result ? result : llvm::PoisonValue::get(use.getType()));
    use.eraseFromParent();
  }

  rewriteEach(function, isHandle, [](Builder &builder, llvm::Instruction &handle) {
    Spelling spelling(handle);
    return builder.getInt64(llvm::Make_64(spelling.number(1), spelling.number(2)));
  });
}

} // namespace clc::vulkan
