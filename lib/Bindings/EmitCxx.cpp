#include "Bindings/Bindings.h"
#include "Bindings/Twins.h"
#include "Reflection/Spelling.h"

#include <fmt/core.h>

namespace clc::bindings {
namespace {

// CMake puts Prelude.inc between the quotes of a raw string.
constexpr std::string_view prelude =
#include "PreludeText.inc"
    ;

constexpr std::string_view askedSize = R"(
  // It depends on the device's build. Zeros stand for none.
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
          "reqd_sub_group_size"};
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

class CxxEmitter {
public:
  CxxEmitter(const Reflection &reflection, const std::set<std::size_t> &varying)
      : reflection(reflection), varying(varying) {}

  std::string run(std::string_view name);

private:
  std::optional<std::string> parameterType(const ArgumentInfo &arg, const std::string &owner,
                                           std::string_view module);
  std::string launchFunctions(const KernelInfo &kernel, const std::string &className,
                              std::string_view localSize);
  std::string launcher(std::size_t ordinal, const std::string &className);
  std::string setter(const LabelledConstant &labelled);

  const Reflection &reflection;
  const std::set<std::size_t> &varying;
  std::set<std::string> macroLike;
  Scope scope{macroLike, namespaceNames()};
  Twins twins{scope, macroLike};
};

/// Also makes the twin of a struct that the argument points to. Nothing for a value without a size.
std::optional<std::string> CxxEmitter::parameterType(const ArgumentInfo &arg,
                                                     const std::string &owner,
                                                     std::string_view module) {
  bool isValue = arg.kind == ArgumentKind::Value;
  std::uint64_t size = (isValue ? arg.size : arg.pointeeSize).value_or(0);
  std::uint64_t alignment = (isValue ? arg.alignment : arg.pointeeAlignment).value_or(1);
  auto twin =
      twins.twinOf({arg.typeName, arg.baseType, arg.fields, size, alignment}, owner, module);
  switch (arg.kind) {
  case ArgumentKind::Buffer:
    return "bindings::Buffer ";
  case ArgumentKind::Local:
    return "bindings::Local ";
  case ArgumentKind::Image:
    return "bindings::Image ";
  case ArgumentKind::Sampler:
    return "bindings::Sampler ";
  case ArgumentKind::Pipe:
    return "bindings::Pipe ";
  case ArgumentKind::Queue:
    return "bindings::Queue ";
  case ArgumentKind::Value:
    break;
  }
  if (size == 0 || size > largestHostSize)
    return std::nullopt;
  return valueParameter(twin, size);
}

std::string CxxEmitter::launchFunctions(const KernelInfo &kernel, const std::string &className,
                                        std::string_view localSize) {
  Scope names(macroLike, {"launch_queue", "launch_range", "launch_status", "reqd_work_group_size"});
  std::string parameters;
  std::string arguments;
  std::string sizeless;
  for (std::size_t i = 0; i < kernel.args.size(); ++i) {
    std::string name = names.add(argumentLabel(kernel, i));
    auto type = parameterType(kernel.args[i], joined(className, name),
                              reflection.modules.at(kernel.module).name);
    // The loop goes on, since the structs of the other arguments still need their twins.
    if (!type)
      sizeless = name;
    parameters += fmt::format(",\n      {}{}", type.value_or(""), name);
    arguments += ", " + name;
  }
  if (!sizeless.empty())
    return fmt::format("  // No launcher: {} has no size that a host can pass.\n", sizeless);
  return fmt::format(R"(  ::cl_int set_args({}) const {{
    return bindings::set_args(this->get(){});
  }}

  ::cl_int operator()(
      bindings::Queue launch_queue,
      const Range &launch_range{}) const {{
    ::cl_int launch_status = this->set_args({});
    return launch_status != 0 ? launch_status : launch_range.enqueue(launch_queue, this->get(){});
  }}
)",
                     parameters.empty() ? "" : parameters.substr(1), arguments, parameters,
                     arguments.empty() ? "" : arguments.substr(2), localSize);
}

std::string CxxEmitter::launcher(std::size_t ordinal, const std::string &className) {
  const KernelInfo &kernel = reflection.kernels[ordinal];
  std::string text = fmt::format(R"(
// {}
struct {} : bindings::Kernel {{
  using bindings::Kernel::Kernel;

  static constexpr const char *name = {};
  static constexpr std::uint32_t ordinal = {};
  static constexpr std::uint32_t module = {};
)",
                                 signatureComment(kernel), className, stringLiteral(kernel.name),
                                 ordinal, kernel.module);
  if (varying.contains(ordinal))
    return text.append(askedSize) + '\n' +
           launchFunctions(kernel, className, ", this->reqd_work_group_size(launch_queue)") +
           "};\n";
  text += sizeConstant("reqd_work_group_size", kernel.reqdWorkGroupSize);
  text += sizeConstant("work_group_size_hint", kernel.workGroupSizeHint);
  if (kernel.reqdSubGroupSize)
    text += fmt::format("  static constexpr std::size_t reqd_sub_group_size = {};\n",
                        *kernel.reqdSubGroupSize);
  std::string_view localSize = kernel.reqdWorkGroupSize ? ", reqd_work_group_size" : "";
  return text + '\n' + launchFunctions(kernel, className, localSize) + "};\n";
}

std::string CxxEmitter::setter(const LabelledConstant &labelled) {
  const SpecConstantInfo &constant = *labelled.constant;
  if (constant.size == 0)
    return "";
  return fmt::format(R"(
// The default is {}.
template <typename Program>
auto {}(const Program &program, {}value) {{
  return bindings::set_constant(program, {}u, value);
}}
)",
                     defaultValueText(constant), scope.add("set_" + labelled.label),
                     valueParameter(builtinTwin(constant.type.value_or("")), constant.size),
                     constant.id);
}

std::string CxxEmitter::run(std::string_view name) {
  // Kernels have the first pick of names, before structs.
  std::vector<std::string> classNames = kernelLabels(reflection);
  for (std::string &className : classNames)
    className = scope.add(className);
  std::string functions;
  for (const LabelledConstant &constant : labelConstants(reflection))
    functions += setter(constant);
  for (std::size_t ordinal = 0; ordinal < classNames.size(); ++ordinal)
    functions += launcher(ordinal, classNames[ordinal]);
  std::string space = Scope(macroLike, {"std", "cl", "clc", "clc_kernels"}).add(name);

  std::string hideMacros;
  std::string restoreMacros;
  for (const std::string &identifier : macroLike) {
    hideMacros += fmt::format("#pragma push_macro(\"{0}\")\n#undef {0}\n", identifier);
    restoreMacros += fmt::format("#pragma pop_macro(\"{}\")\n", identifier);
  }
  // Reached through the using-directive, the namespace may be named like a function of the C
  // library, or "main".
  return fmt::format(R"(
#ifndef CLC_BINDINGS_{0}
#define CLC_BINDINGS_{0}

#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow" // Parameters keep the names that the kernel gave them.
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wpacked-not-aligned" // Twins are packed as on the device.
#endif
#endif
{1}
namespace clc_kernels::{2} {{

namespace bindings = ::clc_bindings_1;
using bindings::Local;
using bindings::Range;

inline constexpr const unsigned char *data = ::{3};
inline constexpr std::size_t size = sizeof ::{3};
{4}{5}
}} // namespace clc_kernels::{2}

{6}#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

using namespace clc_kernels;

#endif
)",
                     joined(name, "HPP"), hideMacros, space, joined(name, "data"),
                     twins.definitions(), functions, restoreMacros);
}

} // namespace

std::string emitCxx(const Reflection &reflection, std::string_view bytes, std::string_view name,
                    const std::set<std::size_t> &varying) {
  return (emitC(reflection, bytes, name) + '\n').append(prelude) +
         CxxEmitter(reflection, varying).run(name);
}

} // namespace clc::bindings
