#include "Bindings/Bindings.h"
#include "Bindings/KernelSets.h"
#include "Bindings/Layouts.h"
#include "Reflection/Spelling.h"
#include "Support/Text.h"

#include <fmt/core.h>

#include <algorithm>

namespace clc::bindings {
namespace {

// CMake puts each prelude between the quotes of a raw string.
constexpr std::string_view prelude =
#include "PreludeText.inc"
    ;

constexpr std::string_view vulkanPrelude =
#include "VulkanPreludeText.inc"
    ;

constexpr std::string_view askedSize = R"(
  // It depends on the variant or the device's build. Zeros stand for none.
  bindings::Sizes reqd_work_group_size(bindings::Queue launch_queue) const {
    ::cl_device_id launch_device = nullptr;
    bindings::Sizes launch_sizes = {};
    if (::clGetCommandQueueInfo(launch_queue.value, CL_QUEUE_DEVICE, sizeof(::cl_device_id),
                                &launch_device, nullptr) == 0)
      ::clGetKernelWorkGroupInfo(this->get(), launch_device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                                 sizeof launch_sizes, &launch_sizes, nullptr);
    return launch_sizes;
  }
)";

/// What the namespace declares itself, and the members of a launcher, whose name must differ.
std::set<std::string> namespaceNames() {
  return {"std",
          "bindings",
          "Kernel",
          "Kernels",
          "same_layout",
          "Range",
          "Local",
          "data",
          "size",
          "name",
          "set_args",
          "reqd_work_group_size",
          "ordinal",
          "module",
          "get",
          "work_group_size_hint",
          "reqd_sub_group_size",
          "launch_is_named",
          "launch_kernel",
          "vulkan"};
}

/// The parameter type for a value of `size` bytes.
std::string valueParameter(const std::optional<HostType> &twin, std::uint64_t size) {
  if (!twin || twin->size != size)
    return fmt::format("const bindings::Bytes<{}> &", size);
  return twin->isScalar ? fmt::format("bindings::Scalar<{}> ", twin->spelling)
                        : fmt::format("const {} &", twin->spelling);
}

std::string sizeConstant(std::string_view name, const std::optional<WorkGroupSize> &size) {
  if (!size)
    return "";
  return fmt::format("  static constexpr bindings::Sizes {} = {{{}, {}, {}}};\n", name, (*size)[0],
                     (*size)[1], (*size)[2]);
}

/// The type in which a launcher takes an argument.
struct Parameter {
  std::string type;
  std::string twin = {}; ///< Of a struct by value, for which a host may pass its own.

  bool operator==(const Parameter &) const = default;
};

/// Nothing for a value without a size.
using Parameters = std::vector<std::optional<Parameter>>;

/// One way to call a launcher.
struct Overload {
  std::vector<std::string> templateParameters, parameters, names, values;
};

enum class Api { OpenCL, Vulkan };

std::string templateHead(const std::vector<std::string> &parameters) {
  return parameters.empty() ? "" : "  template <" + join(parameters, ",\n            ") + ">\n";
}

std::string vulkanFunction(Overload overload) {
  overload.templateParameters.insert(overload.templateParameters.begin(),
                                     "typename launch_target_");
  overload.parameters.insert(overload.parameters.begin(), "const Range &launch_range");
  overload.values.insert(overload.values.begin(), "launch_range");
  return fmt::format(R"(
{}  void operator()(
      const launch_target_ &launch_queue,
      {}) const {{
    bindings::launch_on_vulkan(launch_queue, this->launch_kernel, {});
  }}
)",
                     templateHead(overload.templateParameters),
                     join(overload.parameters, ",\n      "), join(overload.values, ", "));
}

std::string vulkanType(ArgumentKind kind, const std::string &openCLType) {
  return kind == ArgumentKind::Buffer    ? "bindings::Address "
         : kind == ArgumentKind::Image   ? "const ::clc_vk_image &"
         : kind == ArgumentKind::Sampler ? "std::uint32_t "
                                         : openCLType;
}

std::string launchFunctions(Api api, const Overload &overload, std::string_view localSize) {
  if (api == Api::Vulkan)
    return vulkanFunction(overload);
  const auto &[templateParameters, parameters, names, values] = overload;
  std::string head = templateHead(templateParameters), list = join(parameters, ",\n      ");
  return fmt::format(R"(
{0}  ::cl_int set_args({1}) const {{
    return this->launch_is_named ? bindings::set_args(this->get(){2}{3}) : bindings::wrong_kernel;
  }}

{0}  ::cl_int operator()(
      bindings::Queue launch_queue,
      const Range &launch_range{4}) const {{
    ::cl_int launch_status = this->set_args({5});
    return launch_status != 0 ? launch_status : launch_range.enqueue(launch_queue, this->get(){6});
  }}
)",
                     head, list.empty() ? "" : "\n      " + list, values.empty() ? "" : ", ",
                     join(values, ", "), list.empty() ? "" : ",\n      " + list, join(names, ", "),
                     localSize);
}

class CxxEmitter {
public:
  explicit CxxEmitter(const Embedding &embedding)
      : embedding(embedding), reflection(embedding.reflection) {}

  std::string run();

private:
  std::optional<Parameter> parameterFor(const ArgumentInfo &arg, const std::string &owner,
                                        std::string_view module);
  std::vector<std::string> argumentNames(const KernelInfo &kernel);
  std::string overloads(Api api, std::size_t ordinal, std::string_view localSize = "");
  std::string launcher(std::size_t ordinal, const std::string &className, bool isForAnyVariant,
                       bool sizeVaries);
  std::string setter(const LabelledConstant &labelled);
  std::string loadValue(const LabelledConstant &labelled);
  std::string kernelSets();
  KernelSet setForAnyVariant(std::string &launchers);
  std::string vulkanNamespace(const std::vector<KernelSet> &sets);

  const Embedding &embedding;
  const Reflection &reflection;
  std::set<std::string> macroLike;
  Scope scope{macroLike, namespaceNames()};
  Twins twins{scope, macroLike};
  std::string space =
      "clc_kernels::" +
      Scope(macroLike, {"std", "cl", "clc", "clc_bindings", "clc_kernels"}).add(embedding.name);
  // By ordinal.
  std::vector<std::string> classNames;
  std::vector<Parameters> parameters;
};

/// Also makes the twin of a struct that the argument points to.
std::optional<Parameter> CxxEmitter::parameterFor(const ArgumentInfo &arg, const std::string &owner,
                                                  std::string_view module) {
  bool isValue = arg.kind == ArgumentKind::Value;
  std::uint64_t size = (isValue ? arg.size : arg.pointeeSize).value_or(0);
  std::uint64_t alignment = (isValue ? arg.alignment : arg.pointeeAlignment).value_or(1);
  auto twin =
      twins.twinOf({arg.typeName, arg.baseType, arg.fields, size, alignment}, owner, module);
  switch (arg.kind) {
  case ArgumentKind::Buffer:
    return Parameter{"bindings::Buffer "};
  case ArgumentKind::Local:
    return Parameter{"bindings::Local "};
  case ArgumentKind::Image:
    return Parameter{"bindings::Image "};
  case ArgumentKind::BufferOrImage:
    return Parameter{"bindings::BufferOrImage "};
  case ArgumentKind::Sampler:
    return Parameter{"bindings::Sampler "};
  case ArgumentKind::Pipe:
    return Parameter{"bindings::Pipe "};
  case ArgumentKind::Queue:
    return Parameter{"bindings::Queue "};
  case ArgumentKind::Value:
    break;
  }
  if (size == 0 || size > largestHostSize)
    return std::nullopt;
  bool isRecord = twin && twin->isRecord && twin->size == size;
  return Parameter{valueParameter(twin, size), isRecord ? twin->spelling : ""};
}

std::vector<std::string> CxxEmitter::argumentNames(const KernelInfo &kernel) {
  Scope taken(macroLike, {"launch_queue", "launch_range", "launch_status", "reqd_work_group_size"});
  std::vector<std::string> names(kernel.args.size());
  for (std::size_t i = 0; i < names.size(); ++i)
    names[i] = taken.add(argumentLabel(kernel, i));
  return names;
}

/// With twins, and then as templates for structs of the host's own.
std::string CxxEmitter::overloads(Api api, std::size_t ordinal, std::string_view localSize) {
  std::vector<std::string> names = argumentNames(reflection.kernels[ordinal]);
  std::vector<std::string> plain, generic, values = names, templateParameters;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::optional<Parameter> &parameter = parameters[ordinal][i];
    if (!parameter)
      return fmt::format("\n  // No launcher: {} has no size that a host can pass.\n", names[i]);
    ArgumentKind kind = reflection.kernels[ordinal].args[i].kind;
    if (api == Api::Vulkan && kind == ArgumentKind::BufferOrImage)
      return "\n  // No launcher: its module has no build for Vulkan.\n";
    plain.push_back((api == Api::Vulkan ? vulkanType(kind, parameter->type) : parameter->type) +
                    names[i]);
    generic.push_back(plain.back());
    if (parameter->twin.empty())
      continue;
    std::string host = fmt::format("launch_host_{}_", i);
    templateParameters.push_back(fmt::format(
        "typename {0} = {1}, typename = bindings::IfLike<{1}, {0}>", host, parameter->twin));
    generic.back() = fmt::format("const {} &{}", host, names[i]);
    values[i] = fmt::format("bindings::checked<{}>({})", parameter->twin, names[i]);
  }
  std::string text = launchFunctions(api, {{}, plain, names, names}, localSize);
  if (templateParameters.empty())
    return text;
  return text + launchFunctions(api, {templateParameters, generic, names, values}, localSize);
}

std::string CxxEmitter::launcher(std::size_t ordinal, const std::string &className,
                                 bool isForAnyVariant, bool sizeVaries) {
  const KernelInfo &kernel = reflection.kernels[ordinal];
  std::string name = stringLiteral(kernel.name);
  std::string text = fmt::format(R"(
// {}
struct {} : bindings::Kernel {{
  using bindings::Kernel::Kernel;

  static constexpr const char *name = {};
)",
                                 signatureComment(kernel), className, name);
  if (!isForAnyVariant)
    text += fmt::format("  static constexpr std::uint32_t ordinal = {};\n"
                        "  static constexpr std::uint32_t module = {};\n",
                        ordinal, kernel.module);
  if (sizeVaries) {
    text.append(askedSize) +=
        overloads(Api::OpenCL, ordinal, ", this->reqd_work_group_size(launch_queue)");
  } else {
    text += sizeConstant("reqd_work_group_size", kernel.reqdWorkGroupSize);
    text += sizeConstant("work_group_size_hint", kernel.workGroupSizeHint);
    if (kernel.reqdSubGroupSize)
      text += fmt::format("  static constexpr std::size_t reqd_sub_group_size = {};\n",
                          *kernel.reqdSubGroupSize);
    text +=
        overloads(Api::OpenCL, ordinal, kernel.reqdWorkGroupSize ? ", reqd_work_group_size" : "");
  }
  return text + fmt::format(R"(
private:
  [[maybe_unused]] bool launch_is_named = bindings::has_name(this->get(), {});
}};
)",
                            name);
}

std::string constantParameter(const SpecConstantInfo &constant) {
  return valueParameter(builtinTwin(constant.type.value_or("")), constant.size);
}

std::string CxxEmitter::setter(const LabelledConstant &labelled) {
  const SpecConstantInfo &constant = *labelled.constant;
  return fmt::format(R"(
// The default is {}.
template <typename Program>
auto {}(const Program &program, {}value) {{
  return bindings::set_constant(program, {}u, value);
}}
)",
                     defaultValueText(constant), scope.add("set_" + labelled.label),
                     constantParameter(constant), constant.id);
}

std::string CxxEmitter::loadValue(const LabelledConstant &labelled) {
  const SpecConstantInfo &constant = *labelled.constant;
  return fmt::format(R"(
// For clc::LoadOptions::constant.
inline auto {}({}value) {{
  return bindings::Constant<std::decay_t<decltype(value)>>{{{}u, {}, value}};
}}
)",
                     scope.add(labelled.label), constantParameter(constant), constant.id,
                     constant.name ? stringLiteral(*constant.name) : "nullptr");
}

/// Adds the launchers that only this set has.
KernelSet CxxEmitter::setForAnyVariant(std::string &launchers) {
  const std::vector<KernelInfo> &kernels = reflection.kernels;
  std::map<std::string_view, std::vector<std::size_t>> ordinalsOf;
  for (std::size_t ordinal = 0; ordinal < kernels.size(); ++ordinal)
    ordinalsOf[kernels[ordinal].name].push_back(ordinal);

  KernelSet set{"Kernels"};
  for (std::size_t first = 0; first < kernels.size(); ++first) {
    const KernelInfo &kernel = kernels[first];
    const std::vector<std::size_t> &all = ordinalsOf[kernel.name];
    auto takesOthers = [&](std::size_t other) { return parameters[other] != parameters[first]; };
    if (!isAuthored(kernel) || all.front() != first || all.size() != reflection.modules.size() ||
        std::ranges::any_of(all, takesOthers))
      continue;
    set.members.push_back(
        {kernel.name, all.size() == 1 ? classNames[first] : scope.add(kernel.name), first});
    bool sizeVaries = std::ranges::any_of(all, [&](std::size_t other) {
      return embedding.varying.contains(other) ||
             kernels[other].reqdWorkGroupSize != kernel.reqdWorkGroupSize ||
             kernels[other].workGroupSizeHint != kernel.workGroupSizeHint ||
             kernels[other].reqdSubGroupSize != kernel.reqdSubGroupSize;
    });
    if (all.size() > 1)
      launchers += launcher(first, set.members.back().launcher, true, sizeVaries);
  }
  return set;
}

std::string CxxEmitter::vulkanNamespace(const std::vector<KernelSet> &sets) {
  std::string text = "\nnamespace vulkan {\n\nusing Range = bindings::VulkanRange;\n";
  std::set<std::string_view> emitted;
  for (const KernelSet &set : sets) {
    for (const auto &[kernel, className, ordinal] : set.members)
      if (emitted.insert(className).second)
        text += fmt::format(R"(
// {0}
struct {1} {{
  explicit {1}(const ::clc_vk_kernel *launch_kernel) : launch_kernel(launch_kernel) {{}}

  static constexpr const char *name = {2};
  const ::clc_vk_kernel *get() const {{ return this->launch_kernel; }}
  explicit operator bool() const {{ return this->launch_kernel != nullptr; }}
{3}
private:
  const ::clc_vk_kernel *launch_kernel;
}};
)",
                            signatureComment(reflection.kernels[ordinal]), className,
                            stringLiteral(kernel), overloads(Api::Vulkan, ordinal));
    text += emitKernelSet(set, "::" + space, "::" + space + "::vulkan", macroLike);
  }
  return text + "\n} // namespace vulkan\n";
}

std::string CxxEmitter::kernelSets() {
  std::string text;
  std::vector<KernelSet> sets = {setForAnyVariant(text)};
  if (reflection.modules.size() > 1) {
    for (const ModuleInfo &module : reflection.modules)
      sets.push_back({scope.add(joined("Kernels", module.name)), module.name});
    for (std::size_t ordinal = 0; ordinal < classNames.size(); ++ordinal)
      if (const KernelInfo &kernel = reflection.kernels[ordinal]; isAuthored(kernel))
        sets.at(1 + kernel.module).members.push_back({kernel.name, classNames[ordinal], ordinal});
  }
  for (const KernelSet &set : sets)
    text += emitKernelSet(set, "::" + space, "::" + space, macroLike);
  return embedding.hasVulkanBuild ? text + vulkanNamespace(sets) : text;
}

std::string CxxEmitter::run() {
  classNames = kernelLabels(reflection);
  for (std::string &className : classNames)
    className = scope.add(className);
  std::vector<LabelledConstant> constants = labelConstants(reflection);
  std::erase_if(constants, [](const LabelledConstant &each) { return each.constant->size == 0; });
  std::string functions;
  for (const LabelledConstant &constant : constants)
    functions += setter(constant);
  for (std::size_t ordinal = 0; ordinal < classNames.size(); ++ordinal) {
    const KernelInfo &kernel = reflection.kernels[ordinal];
    std::vector<std::string> names = argumentNames(kernel);
    Parameters &own = parameters.emplace_back();
    for (std::size_t i = 0; i < names.size(); ++i)
      own.push_back(parameterFor(kernel.args[i], joined(classNames[ordinal], names[i]),
                                 reflection.modules.at(kernel.module).name));
    functions += launcher(ordinal, classNames[ordinal], false, embedding.varying.contains(ordinal));
  }
  if (embedding.isContainer) {
    functions += kernelSets();
    for (const LabelledConstant &constant : constants)
      functions += loadValue(constant);
  }
  if (!twins.records().empty())
    functions += R"(
// True if it compiles: for a struct of the host's own that goes into a buffer.
template <typename Twin, typename Host>
inline constexpr bool same_layout = bindings::Layout<Twin>::template check<Host>();
)";

  macroLike.insert("Kernels");
  std::string hideMacros;
  std::string restoreMacros;
  for (const std::string &identifier : macroLike) {
    hideMacros += fmt::format("#pragma push_macro(\"{0}\")\n#undef {0}\n", identifier);
    restoreMacros += fmt::format("#pragma pop_macro(\"{}\")\n", identifier);
  }
  std::string data = joined(embedding.name, "data");
  std::string size = embedding.bytes
                         ? "std::size_t size = sizeof ::" + data
                         : "const std::size_t &size = ::" + joined(embedding.name, "size");
  // Reached through the using-directive, the namespace may be named like a function of the C
  // library, or "main".
  return fmt::format(R"(
#ifndef CLC_BINDINGS_{0}
#define CLC_BINDINGS_{0}

#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow" // Parameters keep the names that the kernel gave them.
#pragma GCC diagnostic ignored "-Winvalid-offsetof" // A host's struct may have a base class.
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wpacked-not-aligned" // Twins are packed as on the device.
#endif
#endif
{1}
namespace {2} {{

namespace bindings = ::clc_bindings;
using bindings::Local;
using bindings::Range;

inline constexpr const unsigned char *data = ::{3};
inline constexpr {4};
{5}
}} // namespace {2}

namespace clc_bindings {{
{6}
}} // namespace clc_bindings

namespace {2} {{
{7}
}} // namespace {2}

{8}#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

using namespace clc_kernels;

#endif
)",
                     joined(embedding.name, "HPP"), hideMacros, space, data, size,
                     twins.definitions(), emitLayouts(twins.records(), "::" + space), functions,
                     restoreMacros);
}

} // namespace

std::string emitCxx(const Embedding &embedding) {
  return emitC(embedding).append(prelude).append(embedding.hasVulkanBuild ? vulkanPrelude : "") +
         CxxEmitter(embedding).run();
}

} // namespace clc::bindings
