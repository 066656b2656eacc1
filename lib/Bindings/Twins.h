// Host types with the layout of device types.

#ifndef CLC_BINDINGS_TWINS_H
#define CLC_BINDINGS_TWINS_H

#include "Bindings/Names.h"

namespace clc::bindings {

/// No twin is made of a type that a 32-bit host could not hold.
constexpr std::uint64_t largestHostSize = (std::uint64_t{1} << 31) - 1;

struct HostType {
  std::string spelling;
  std::uint64_t size = 0;
  std::uint64_t alignment = 1;
  bool isScalar = false;
  bool isRecord = false;
};

/// For a scalar or vector type of OpenCL C.
std::optional<HostType> builtinTwin(std::string_view baseType);

/// A type as a field or an argument describes it; it may be an array.
struct DeviceType {
  const std::optional<std::string> &typeName;
  const std::optional<std::string> &baseType;
  const std::optional<std::vector<FieldInfo>> &fields;
  std::uint64_t size;
  std::uint64_t alignment;
};

/// Collects the definitions of struct twins, each once and after those that it contains.
class Twins {
public:
  /// A member as a host's own struct must have it.
  struct Field {
    std::string name;
    std::string type; ///< As the device spells it.
    std::uint64_t offset, size;
    std::optional<HostType> element;
  };

  struct Record {
    std::string spelling; ///< Of the twin.
    std::string label;    ///< The device's name for it.
    std::uint64_t size;
    std::vector<Field> fields;
  };

  Twins(Scope &scope, std::set<std::string> &macroLike) : scope(scope), macroLike(macroLike) {}

  /// The twin of the type, or of its element if it is an array; nothing if the records don't say
  /// enough. `owner` names a struct that has no name, and `module` one whose name is taken.
  std::optional<HostType> twinOf(const DeviceType &type, const std::string &owner,
                                 std::string_view module);

  const std::string &definitions() const { return text; }
  const std::vector<Record> &records() const { return defined; }

private:
  struct Member;

  HostType recordTwin(const DeviceType &type, bool isUnion, const std::string &owner,
                      std::string_view module);
  std::vector<Member> membersOf(const DeviceType &type, bool isUnion, Scope &names,
                                const std::string &label, std::string_view module);
  Member memberFor(const FieldInfo &field, const std::string &owner, std::string_view module);
  void addFields(const std::vector<FieldInfo> &fields, std::uint64_t start, Record &record);

  Scope &scope;
  std::set<std::string> &macroLike;
  std::map<std::string, std::string> nameOfDefinition;
  std::string text;
  std::vector<Record> defined;
  std::map<const FieldInfo *, HostType> elementOfField;
};

} // namespace clc::bindings

#endif
