// What the reader, the passes and the writer of Vulkan's modules leave in the IR for each other.
//
// What LLVM has no instruction for is inline assembly, whose text no pass of LLVM changes. Its
// first word names an instruction of SPIR-V without the "Op", or "GLSL." and a function. Each
// further word is `$` for the call's next operand, `cN` for the constant N, or a literal. These
// names are ours:
//
//   Address $                  the place in device memory that has this address
//   Element $ $                an element of an array in PrivateArraySpace or LocalArraySpace
//   Argument OFFSET            one or two words of the kernel's values and buffers' addresses
//   Launch FIELD WORD          the same of what the host pushes for every kernel
//   Property WHICH ORDINAL     what the host says of an image or a sampler; see Property
//   LocalBytes ORDINAL         the size of a `local` argument
//   LocalSize LANE, WorkDim    the launch's specialization constants
//   Fuses                      one more, which is 1 if the host knows that Fma rounds once
//   Constant ID                one of the program's specialization constants
//   Builtin NUMBER LANE        a builtin variable
//   HighProduct $ $            the upper 32 bits of an unsigned product
//   Image USE ORDINAL KIND CHANNEL [IS_LITERAL SAMPLER] ...   see ImageUse
//
// These are gone before the writer runs:
//
//   LocalArgument ORDINAL ALIGNMENT     the pointer that such an argument is
//   Handle KIND NUMBER                  an image or a sampler, by its ordinal or its mask
//   UseHandle USE KIND CHANNEL ...      as Image, with handles as its first operands

#ifndef CLC_BACKEND_VULKAN_CONVENTIONS_H
#define CLC_BACKEND_VULKAN_CONVENTIONS_H

#include "Backend/Lift/Conventions.h"

#include <llvm/IR/Module.h>

#include <array>

namespace clc::vulkan {

using namespace lift;

/// The only pointers that reach the writer. Each comes straight from Address or Element.
enum FinalSpace : unsigned { PrivateArraySpace = 15, LocalArraySpace = 16, DeviceSpace = 17 };

/// The upper 16 bits of a local or a private pointer. No device's address starts so.
enum Tag : std::uint64_t { LocalTag = 0x40aa, PrivateTag = 0x40ab };
constexpr unsigned tagShift = 48;

/// On a kernel's parameter: "Argument OFFSET", "LocalArgument ..." or "Handle ...".
constexpr llvm::StringLiteral sourceAttribute = "vulkan-source";
/// On an array in LocalArraySpace: an alignment, then the ordinals of the arguments that follow its
/// own elements. Each argument's size is rounded up to the alignment.
constexpr llvm::StringLiteral localArgumentsMetadata = "vulkan.arguments";
/// Named metadata: for each id of printf, its text and the sizes of its arguments.
constexpr llvm::StringLiteral printfMetadata = "vulkan.printf";
/// Named metadata: the offset of a pointer among the variables, and that of its object.
constexpr llvm::StringLiteral relocationsMetadata = "vulkan.relocations";
/// Arrays of bytes that the host copies to the device, by the names of their launch fields.
constexpr llvm::StringLiteral constantsName = "Constants";
constexpr llvm::StringLiteral variablesName = "Variables";
constexpr llvm::StringLiteral dataPrefix = "vulkan.";
/// Calls of these stand before a header's branch, with the merge block and the continue target.
constexpr llvm::StringLiteral selectionMarker = "vulkan.selection";
constexpr llvm::StringLiteral loopMarker = "vulkan.loop";

constexpr unsigned printfBufferBytes = 1 << 20;
/// What one string of SPIR-V holds as hexadecimal digits.
constexpr unsigned bytesInString = 131000;

/// The types that the module may use. Options in the IR take them away.
struct NativeTypes {
  explicit NativeTypes(const llvm::Module &module)
      : int8(!hasOption(module, "no-int8")), int16(!hasOption(module, "no-int16")),
        int64(!hasOption(module, "no-int64")), half(int16 && !hasOption(module, "no-half")) {}

  bool hasInteger(unsigned bits) const {
    return bits == 32 || (bits == 8 && int8) || (bits == 16 && int16) || (bits == 64 && int64);
  }
  unsigned widest() const { return int64 ? 64 : 32; }

  bool int8, int16, int64, half;
};

enum class ImageUse { Fetch, Sample, Write, Size, ChannelOrder, ChannelType };
enum class Property { ChannelOrder, ChannelType, SamplerMask };
enum class Channel { Float, Unsigned, Signed };

/// What a handle is. An image's kind is its number of dimensions and any of the flags.
enum HandleKind : unsigned {
  ArgumentSampler = 0,
  DimensionsMask = 3,
  BufferFlag = 4,
  ArrayFlag = 8,
  StorageFlag = 16,
  LiteralSampler = 32
};

/// As OpenCL C has them.
enum SamplerBits : unsigned {
  NormalizedBit = 1,
  AddressingMask = 14,
  ClampToEdgeBits = 2,
  ClampBits = 4,
  NearestBit = 16,
  LinearBit = 32
};

/// Anything but a pure call is also taken for one that work-items make together.
llvm::CallInst *callSpirv(Builder &builder, const llvm::Twine &text, llvm::Type *result,
                          llvm::ArrayRef<llvm::Value *> operands = {},
                          Effects effects = Effects::None);

/// A word of 0 that no driver can fold. It may know the range of an id, but not of this count.
llvm::Value *unknownZero(Builder &builder);

/// The address that a launch field holds.
llvm::Value *launchAddress(Builder &builder, llvm::StringRef field);

/// The words of a call of callSpirv. Empty for any other value.
class Spelling {
public:
  explicit Spelling(const llvm::Value &value);
  explicit Spelling(llvm::StringRef text) { text.split(words, ' '); }

  llvm::StringRef name() const { return words.empty() ? "" : words.front(); }
  /// The first after the name has position 1.
  template <typename T = unsigned>
  T number(std::size_t position) const {
    unsigned value = 0;
    words[position].ltrim('c').getAsInteger(10, value);
    return static_cast<T>(value);
  }

  llvm::SmallVector<llvm::StringRef, 8> words;
};

/// Its words with spaces between them.
template <typename... Numbers>
std::string spell(llvm::StringRef name, Numbers... numbers) {
  return (name.str() + ... + (" " + std::to_string(static_cast<std::uint64_t>(numbers))));
}

llvm::MDNode *numbersAsMetadata(llvm::LLVMContext &context, llvm::ArrayRef<unsigned> numbers);
unsigned numberIn(const llvm::MDOperand &operand);

/// Null unless the block is the header of a construct with that marker.
llvm::BasicBlock *mergeOf(llvm::BasicBlock &block, llvm::StringRef marker);
inline llvm::BasicBlock *mergeOfLoop(llvm::BasicBlock &block) { return mergeOf(block, loopMarker); }
llvm::BasicBlock *latchOfLoop(llvm::BasicBlock &header);

/// Null unless the instruction calls a function that has a body.
llvm::Function *definitionCalledBy(const llvm::Instruction &instruction);
/// Has inlineAndTidy inline it, whatever its source asks for.
void alwaysInline(llvm::Function &function);
/// The kernel, and then the functions that it reaches.
llvm::SmallVector<llvm::Function *> functionsOf(llvm::Function &kernel);

/// Gives `instruction` a twin, and has `condition` choose between them. Returns that for true.
llvm::Instruction *fork(llvm::Instruction &instruction, llvm::Value *condition);

} // namespace clc::vulkan

#endif
