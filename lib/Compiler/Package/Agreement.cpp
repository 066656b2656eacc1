#include "Compiler/Package/Agreement.h"

#include "Reflection/Spelling.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace clc {
namespace {

using KernelsByName = std::map<std::string_view, const KernelInfo *>;

KernelsByName kernelsOf(const Reflection &reflection) {
  KernelsByName kernels;
  for (const KernelInfo &kernel : reflection.kernels)
    kernels.emplace(kernel.name, &kernel);
  return kernels;
}

/// A stripped module does not say all.
template <typename T>
bool mayBeEqual(const std::optional<T> &a, const std::optional<T> &b) {
  return !a || !b || a == b;
}

bool haveOneLayout(const std::optional<std::vector<FieldInfo>> &a,
                   const std::optional<std::vector<FieldInfo>> &b) {
  return !a || !b || std::ranges::equal(*a, *b, [](const FieldInfo &x, const FieldInfo &y) {
    return x.offset == y.offset && x.size == y.size && mayBeEqual(x.baseType, y.baseType) &&
           haveOneLayout(x.fields, y.fields);
  });
}

/// "float" for "float4".
std::string_view elementOf(std::string_view type) {
  return type.substr(0, type.find_last_not_of("0123456789") + 1);
}

/// Names, `const`, `restrict` and `constant` for `global` make no difference to a host.
bool lookAlikeToHost(const ArgumentInfo &a, const ArgumentInfo &b) {
  if (a.kind != b.kind || a.accessQualifier != b.accessQualifier)
    return false;
  // Nor does the width of the vectors in which a kernel is tuned to read a buffer.
  if (isPointer(a) && a.baseType && b.baseType && a.baseType != b.baseType)
    return elementOf(*a.baseType) == elementOf(*b.baseType);
  if (a.kind == ArgumentKind::Value && !mayBeEqual(a.size, b.size))
    return false;
  if (!a.baseType || !b.baseType || !a.typeName || !b.typeName)
    return true; // Without the source's types, the rest is the optimiser's doing.
  return a.baseType == b.baseType && mayBeEqual(a.pointeeSize, b.pointeeSize) &&
         haveOneLayout(a.fields, b.fields);
}

std::string signatureOf(const KernelInfo *kernel) {
  std::vector<std::string> parameters;
  parameters.reserve(kernel->args.size());
  for (const ArgumentInfo &argument : kernel->args)
    parameters.push_back(declarationText(argument));
  return printable(fmt::format("{}({})", kernel->name, join(parameters, ", ")));
}

/// Empty if there is none.
std::string differenceOf(const KernelInfo *a, const KernelInfo *b) {
  if (a->args.size() != b->args.size())
    return "the number of arguments differs";
  auto [x, y] = std::ranges::mismatch(a->args, b->args, lookAlikeToHost);
  if (x == a->args.end())
    return "";
  return fmt::format("argument {} differs in its {}", x - a->args.begin(),
                     declarationText(*x) == declarationText(*y) ? "definition or layout" : "type");
}

KernelShape shapeOf(const KernelInfo &kernel) {
  return {kernel.name, kernel.reqdWorkGroupSize, kernel.workGroupSizeHint, kernel.reqdSubGroupSize};
}

bool isMemoryObject(ArgumentKind kind) {
  using enum ArgumentKind;
  return kind == Buffer || kind == Image || kind == BufferOrImage;
}

ArgumentInfo asBufferOrImage(const ArgumentInfo &argument) {
  return {.name = argument.name,
          .kind = ArgumentKind::BufferOrImage,
          .typeName = "cl_mem",
          .addressQualifier = AddressQualifier::Global,
          .size = argument.size,
          .alignment = argument.alignment};
}

std::string constantText(const SpecConstantInfo &constant) {
  return printable(fmt::format("{} {}",
                               constant.type.value_or(fmt::format("{} bytes", constant.size)),
                               constant.name.value_or("without a name")));
}

} // namespace

std::string describeBuild(std::string_view device) {
  return device.empty() ? "the generic build"
                        : fmt::format("the build for '{}'", printable(device));
}

Status checkAgreement(std::string_view file, const BuildView &first, const BuildView &second) {
  Diagnostics errors;
  std::string one = describeBuild(first.device), other = describeBuild(second.device);
  auto refuse = [&](const std::string &what, const std::string &how, const std::string &inFirst,
                    const std::string &inSecond) {
    append(errors, {inputError(file, fmt::format("{} is not the same in {} and {}: {}", what, one,
                                                 other, how)),
                    note(file, fmt::format("{} has {}", one, inFirst)),
                    note(file, fmt::format("{} has {}", other, inSecond))});
  };

  KernelsByName ours = kernelsOf(first.reflection), theirs = kernelsOf(second.reflection);
  std::erase_if(ours, [&](const auto &entry) { return !theirs.contains(entry.first); });
  for (auto [name, kernel] : ours)
    if (std::string how = differenceOf(kernel, theirs[name]); !how.empty())
      refuse(fmt::format("kernel '{}'", printable(name)), how, signatureOf(kernel),
             signatureOf(theirs[name]));

  const std::vector<SpecConstantInfo> &known = first.reflection.specConstants;
  for (const SpecConstantInfo &b : second.reflection.specConstants)
    if (auto a = std::ranges::find(known, b.id, &SpecConstantInfo::id);
        a != known.end() &&
        (a->size != b.size || !mayBeEqual(a->type, b.type) || !mayBeEqual(a->name, b.name)))
      refuse(fmt::format("specialization constant {}", b.id), "its type or name differs",
             constantText(*a), constantText(b));
  return errors.empty() ? ok() : errors;
}

void mergeMemoryObjects(Reflection &tables, Reflection &build) {
  std::map<std::string_view, KernelInfo *> known;
  for (KernelInfo &kernel : tables.kernels)
    known.emplace(kernel.name, &kernel);
  for (KernelInfo &kernel : build.kernels) {
    KernelInfo *usual = known[kernel.name];
    if (!usual || usual->args.size() != kernel.args.size())
      continue;
    for (std::size_t i = 0; i < kernel.args.size(); ++i)
      if (ArgumentInfo &a = usual->args[i], &b = kernel.args[i];
          a.kind != b.kind && isMemoryObject(a.kind) && isMemoryObject(b.kind))
        a = b = asBufferOrImage(a);
  }
}

std::vector<KernelShape> differingShapes(const Reflection &tables, const Reflection &build) {
  KernelsByName known = kernelsOf(tables);
  std::vector<KernelShape> shapes;
  for (const KernelInfo &kernel : build.kernels)
    if (const KernelInfo *usual = known[kernel.name]; usual && shapeOf(*usual) != shapeOf(kernel))
      shapes.push_back(shapeOf(kernel));
  return shapes;
}

std::vector<KernelInfo> mergeKernels(Reflection &tables, const Reflection &build) {
  KernelsByName known = kernelsOf(tables);
  std::vector<KernelInfo> added;
  for (const KernelInfo &kernel : build.kernels)
    if (!known.contains(kernel.name))
      added.push_back(kernel);
  tables.kernels.insert(tables.kernels.end(), added.begin(), added.end());
  return added;
}

bool mergeConstants(Reflection &tables, const Reflection &build) {
  std::vector<SpecConstantInfo> &known = tables.specConstants;
  bool hasOwnDefaults = false;
  for (const SpecConstantInfo &constant : build.specConstants) {
    auto place = std::ranges::lower_bound(known, constant.id, {}, &SpecConstantInfo::id);
    if (place == known.end() || place->id != constant.id)
      known.insert(place, constant);
    else
      hasOwnDefaults |= place->defaultBits != constant.defaultBits;
  }
  return hasOwnDefaults;
}

} // namespace clc
