// Names and strings by which one stage leaves word for a later one.

#ifndef CLC_SPIRV_RESERVEDNAMES_H
#define CLC_SPIRV_RESERVEDNAMES_H

#include <string_view>

namespace clc::spirv {

/// The translator takes any mangled name that looks like a builtin's for one, so the user's
/// functions carry this prefix until they are SPIR-V.
constexpr std::string_view hiddenNamePrefix = "clc.user.";

/// Since version 21, Clang calls a kernel through a function whose name is the kernel's after this.
constexpr std::string_view kernelBodyPrefix = "__clang_ocl_kern_imp_";

/// The translator garbles the bytes of a name that are not ASCII, so each is this and two
/// hexadecimal digits until the module is SPIR-V.
constexpr std::string_view escapedBytePrefix = ".clc.byte.";

/// Starts the names of the functions, of one block and no parameters, that are added only to speed
/// the translator up.
constexpr std::string_view getterName = "clc.getter";

/// This and an opcode name an import whose calls stand for that instruction. The arguments are its
/// operands; one of 8 bits is a literal.
constexpr std::string_view placeholderPrefix = "clc.op.";

/// OpStrings that start so change how a module links, and are never stripped.
constexpr std::string_view linkerStringPrefix = "clc.link";
/// An OpString of this and a symbol says that its definition gives way to another module's: a weak
/// one, or a static variable of a C++ template or inline function.
constexpr std::string_view linkOncePrefix = "clc.linkonce.";
/// What other compilers use for that.
constexpr std::string_view linkOnceExtension = "SPV_KHR_linkonce_odr";
/// An OpString of this and of the math options that the module was made with, if it has any.
constexpr std::string_view mathOptionsPrefix = "clc.link.options.";

/// An OpString of this, an exported or imported symbol, a blank, and its type in the source.
constexpr std::string_view symbolTypePrefix = "clc.symbol.";

/// In a module for Vulkan, OpStrings of these and of fields with tabs between them: a kernel, a
/// feature that it needs and why; and a kernel and the bytes of its local variables.
constexpr std::string_view vulkanNeedPrefix = "clc.vulkan.need\t";
constexpr std::string_view vulkanLocalPrefix = "clc.vulkan.local\t";
/// The name of the specialization constant by which a host says that the device's Fma is fused.
constexpr std::string_view vulkanFusesName = "clc.vulkan.fuses";

} // namespace clc::spirv

#endif
