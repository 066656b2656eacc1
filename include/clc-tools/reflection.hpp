// What a module or a container says about its kernels. An empty optional means that the module
// does not say; nothing here is a guess. docs/reflection.md explains each value.

#ifndef CLC_TOOLS_REFLECTION_HPP
#define CLC_TOOLS_REFLECTION_HPP

#include <array>
#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace clc {

struct SpirvVersion {
  unsigned major = 1;
  unsigned minor = 0;

  auto operator<=>(const SpirvVersion &) const = default;
};

/// Only a container has BufferOrImage, where its builds for devices differ.
enum class ArgumentKind { Buffer, Local, Value, Image, Sampler, Pipe, Queue, BufferOrImage };
enum class AddressQualifier { Private, Global, Constant, Local };
enum class AccessQualifier { None, ReadOnly, WriteOnly, ReadWrite };

struct TypeQualifiers {
  bool isConst = false;
  bool isRestrict = false;
  bool isVolatile = false;
  bool isPipe = false;

  bool operator==(const TypeQualifiers &) const = default;
};

/// A member of a struct or union. For an array of structs, `fields` describes one element.
struct FieldInfo {
  std::optional<std::string> name; ///< Empty text for an anonymous member or a base class.
  std::optional<std::string> typeName;
  /// The type with typedefs and enums resolved: a built-in type of OpenCL C, "struct", "union" or
  /// "pointer", then any array bounds, as in "uint[4][2]".
  std::optional<std::string> baseType;
  std::uint64_t offset = 0; ///< In bytes, from the start of the enclosing struct.
  std::uint64_t size = 0;
  std::uint64_t alignment = 1; ///< Of the member's type; a packed struct may place it anywhere.
  std::optional<std::vector<FieldInfo>> fields;

  bool operator==(const FieldInfo &) const = default;
};

struct ArgumentInfo {
  std::optional<std::string> name;
  ArgumentKind kind = ArgumentKind::Value;
  std::optional<std::string> typeName;
  /// As in FieldInfo; for a pointer, that of the pointee.
  std::optional<std::string> baseType;
  AddressQualifier addressQualifier = AddressQualifier::Private;
  AccessQualifier accessQualifier = AccessQualifier::None;
  std::optional<TypeQualifiers> typeQualifiers;
  /// Of the value itself: a pointer or a handle is as wide as an address.
  std::optional<std::uint64_t> size;
  std::optional<std::uint64_t> alignment;
  std::optional<std::uint64_t> pointeeSize;
  std::optional<std::uint64_t> pointeeAlignment;
  /// The members of a struct or union, or of the one that a pointer points to.
  std::optional<std::vector<FieldInfo>> fields;

  bool operator==(const ArgumentInfo &) const = default;
};

using WorkGroupSize = std::array<std::uint32_t, 3>;

struct KernelInfo {
  std::string name;
  std::uint32_t module = 0; ///< An index into Reflection::modules.
  std::vector<ArgumentInfo> args;
  std::optional<WorkGroupSize> reqdWorkGroupSize;
  std::optional<WorkGroupSize> workGroupSizeHint;
  std::optional<std::uint32_t> reqdSubGroupSize;
  std::optional<std::string> vecTypeHint;
  std::optional<std::string> attributes;
  std::optional<std::uint64_t> localMemorySize; ///< Of its `local` variables, not its arguments.
  std::vector<std::string> requiredFeatures;    ///< Extensions and OpenCL C features, sorted.
  /// The functions and program-scope variables that it reaches in the module, sorted.
  std::optional<std::vector<std::string>> calls;
  std::optional<std::vector<std::string>> globals;
  /// Of the private variables left after optimisation, along its deepest calls.
  std::optional<std::uint64_t> privateMemorySize;
  /// In a module for Vulkan, requiredFeatures has Vulkan's names, and this says why each is needed.
  std::map<std::string, std::string> featureReasons;

  bool operator==(const KernelInfo &) const = default;
};

struct SpecConstantInfo {
  std::uint32_t id = 0;
  std::optional<std::string> name;
  std::uint32_t module = 0; ///< An index into Reflection::modules.
  /// A scalar type of OpenCL C. Empty for an integer whose sign the module does not say.
  std::optional<std::string> type;
  std::uint32_t size = 0;        ///< In bytes, as the OpenCL API takes it: a bool has one.
  std::uint64_t defaultBits = 0; ///< The default's bit pattern, zero-extended.

  bool operator==(const SpecConstantInfo &) const = default;
};

struct ModuleInfo {
  std::string name;
  SpirvVersion spirvVersion;
  unsigned addressBits = 64;
  std::vector<std::string> capabilities;
  std::vector<std::string> spirvExtensions;
  std::vector<std::string> exports; ///< Linkage names, which may be mangled.
  std::vector<std::string> imports;

  bool operator==(const ModuleInfo &) const = default;
};

struct Reflection {
  std::optional<std::string> tag;
  std::vector<ModuleInfo> modules;
  std::vector<KernelInfo> kernels; ///< A kernel's ordinal is its index here.
  std::vector<SpecConstantInfo> specConstants;

  bool operator==(const Reflection &) const = default;
};

} // namespace clc

#endif
