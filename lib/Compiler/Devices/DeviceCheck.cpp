#include "Compiler/Devices/DeviceCheck.h"

#include "Compiler/Devices/DeviceChoice.h"
#include "Compiler/Devices/Limits.h"
#include "Compiler/Forms/Forms.h"
#include "Compiler/Package/Agreement.h"
#include "Compiler/Package/Inspect.h"
#include "Compiler/Package/Pack.h"
#include "SPIRV/Reflect/FeatureLines.h"
#include "Target/MathOptions.h"

#include <fmt/core.h>

#include <algorithm>

namespace clc {
namespace {

/// What each LimitKind that is a number counts.
constexpr std::string_view limitUnits[SubGroupSizes] = {"bytes of local memory",
                                                        "work-items in a work-group",
                                                        "work-items in dimension 0 of a work-group",
                                                        "work-items in dimension 1 of a work-group",
                                                        "work-items in dimension 2 of a work-group",
                                                        "bytes of arguments",
                                                        "constant arguments",
                                                        "bytes for one constant variable",
                                                        "samplers",
                                                        "pipes",
                                                        "read_only images",
                                                        "write_only images",
                                                        "write_only and read_write images"};

class DeviceCheck {
public:
  DeviceCheck(const Device &device, BuildForm form, std::string_view file)
      : device(device), facts(factsOf(device)), form(form), file(file) {}

  void checkForm(const std::string &subject, const ModuleInfo &module) {
    const Target &target = device.target;
    if (target.spirvCeiling && module.spirvVersion > *target.spirvCeiling)
      refuse(fmt::format("{} is SPIR-V 1.{}", subject, module.spirvVersion.minor),
             fmt::format("takes SPIR-V up to 1.{}", target.spirvCeiling->minor));
    if (module.addressBits != target.addressBits)
      refuse(fmt::format("{} has {} address bits", subject, module.addressBits),
             fmt::format("has {}", target.addressBits));
  }

  /// `kernel` is empty for code outside all kernels.
  void checkFeatures(const std::string &subject, const std::vector<std::string> &features,
                     const spirv::Module &module, std::string_view kernel) {
    for (const std::string &feature : features) {
      if (clc_has_feature(&facts, feature.c_str()))
        continue;
      refuse(fmt::format("{} requires {}", subject, feature), "does not have it");
      if (!lines)
        lines.emplace(module);
      if (std::optional<Diagnostic> place = lines->explain(kernel, feature))
        errors.push_back(std::move(*place));
      else
        lacksLines = true;
    }
  }

  void checkLimits(const std::string &subject, Limits needs, std::uint32_t subGroup = 0) {
    formOf(form).waiveLimits(needs);
    bool groupIsTooLarge = !clc_meets_limit(&facts, WorkGroupItems, needs[WorkGroupItems]);
    for (int index = 0; index < LimitKindCount; ++index) {
      auto kind = static_cast<LimitKind>(index);
      if (clc_meets_limit(&facts, kind, needs[kind]) ||
          (groupIsTooLarge && kind >= WorkItemsInX && kind <= WorkItemsInZ))
        continue;
      if (kind < SubGroupSizes)
        refuse(fmt::format("{} needs {} {}", subject, needs[kind], limitUnits[kind]),
               fmt::format("has a limit of {} ({})", clc_limit_of(&facts, kind),
                           clc_limit_name(kind)));
      else
        refuse(fmt::format("{} needs {}", subject,
                           describeBits(kind, needs[kind] & ~facts.limits[kind], subGroup)),
               fmt::format("does not have it ({})", clc_limit_name(kind)));
    }
  }

  /// What the specification lets a driver refuse, though no limit says so. Real drivers take more,
  /// so this is for the descriptions without a vendor.
  void warnOfLeastDevice(const std::string &subject, const KernelInfo &kernel,
                         const spirv::Module &module) {
    constexpr std::uint64_t leastParameterSize = 1024, mostArguments = 128;
    if (*clc_vendor_of(&facts).name || formOf(form).backEnd)
      return;
    auto warn = [&](std::uint64_t count, std::string_view unit, std::uint64_t limit) {
      if (count > limit)
        errors.push_back(
            warning(file, fmt::format("{} has {} {}, but device '{}' need take only {}", subject,
                                      count, unit, device.target.deviceName, limit)));
    };
    Limits needs = limitsOf(kernel);
    if (facts.limits[ParameterSize] <= leastParameterSize &&
        needs[ParameterSize] <= facts.limits[ParameterSize])
      warn(kernel.args.size(), "arguments", mostArguments);
    if (needs[ConstantArguments] <= facts.limits[ConstantArguments] &&
        facts.limits[ConstantArguments] != CLC_UNKNOWN_LIMIT)
      warn(needs[ConstantArguments] + spirv::countConstantVariables(module, kernel.name),
           "constant variables and arguments", facts.limits[ConstantArguments]);
  }

  Status result() {
    if (lacksLines)
      errors.push_back(note(file, std::string(featureLineHint)));
    return hasErrors(errors) ? errors : ok(errors);
  }

private:
  static std::string describeBits(LimitKind kind, std::uint64_t missing, std::uint32_t subGroup) {
    constexpr std::uint64_t allDevices = 1 << 6, oneDevice = 1 << 5;
    if (kind == SubGroupSizes)
      return fmt::format("a sub-group size of {}", subGroup);
    if (kind == FloatConfiguration)
      return std::string(exactDivisionOption);
    return fmt::format("a fence of memory_scope_{}", missing & allDevices  ? "all_devices"
                                                     : missing & oneDevice ? "device"
                                                                           : "work_item");
  }

  void refuse(std::string_view need, std::string_view offer) {
    errors.push_back(inputError(
        file, fmt::format("{}, but device '{}' {}", need, device.target.deviceName, offer)));
  }

  const Device &device;
  DeviceFacts facts;
  BuildForm form;
  std::string_view file;
  Diagnostics errors;
  std::optional<spirv::FeatureLines> lines;
  bool lacksLines = false;
};

/// The runtime sees to this for a container, but a module goes to the driver as it is.
Diagnostics warnOfWrapHints(const Device &device, const ModuleInfo &module, std::string_view file) {
  constexpr std::string_view hints = "SPV_KHR_no_integer_wrap_decoration";
  constexpr std::string_view extension = "cl_khr_spirv_no_integer_wrap_decoration";
  if (device.target.features.contains(extension) ||
      std::ranges::count(module.spirvExtensions, hints) == 0)
    return {};
  return {warning(file, fmt::format("the module uses {}, but device '{}' does not list {}; compile "
                                    "or link it with --device",
                                    hints, device.target.deviceName, extension))};
}

Status checkChoice(const Device &device, const DeviceChoice &choice, const ModuleContents &contents,
                   const std::string &name, std::string_view file, const CheckScope &scope) {
  if (!choice.build && !contents.lacksGeneric &&
      (scope.isCompiledForIt || (contents.sources.empty() && !onlyFormOf(device))))
    return checkCode(device, contents, SpirvForm, name, file, scope.kernel);
  if (!choice.build)
    return inputError(file,
                      fmt::format("module '{}' has no build for device '{}': {}", printable(name),
                                  device.target.deviceName, join(choice.reasons, "; ")));
  if (choice.build->isOnlyBaked)
    return ok();
  const ModuleContents &code = *codeOf(contents, choice.build->number);
  if (scope.kernel && code.absentKernels.contains(*scope.kernel))
    return inputError(file, fmt::format("kernel '{}' is not meant for device '{}': {} lacks it",
                                        printable(*scope.kernel), device.target.deviceName,
                                        describeBuild(choice.build->device)));
  Status checked = checkCode(device, code, choice.build->form, name, file, scope.kernel);
  if (choice.build->form != SourceForm || choice.reasons.empty() || !device.target.spirvCeiling)
    return checked;
  return after({warning(file, fmt::format("device '{}' gets the source of module '{}', and {}",
                                          device.target.deviceName, printable(name),
                                          choice.reasons.back()))},
               std::move(checked));
}

} // namespace

Status checkLanguage(const Device &device, std::string_view language, BuildForm form,
                     std::string_view file) {
  DeviceFacts facts = factsOf(device);
  const char *limit =
      facts.languages ? "CL_DEVICE_OPENCL_C_ALL_VERSIONS" : "CL_DEVICE_OPENCL_C_VERSION";
  bool isKnown = true;
  if (language.starts_with("CLC++")) {
    limit = "cl_ext_cxx_for_opencl";
    isKnown = form != SourceForm || clc_has_feature(&facts, limit);
  } else if (std::optional<SpirvVersion> version = parseVersion(language.substr(2))) {
    isKnown = clc_has_language(&facts, 100 * version->major + 10 * version->minor);
  }
  if (isKnown || formOf(form).backEnd || onlyFormOf(device))
    return ok();
  return inputError(file, fmt::format("the language is {}, but device '{}' does not have it ({})",
                                      language, device.target.deviceName, limit));
}

std::string highestLanguage(const Device &device, BuildForm form) {
  DeviceFacts facts = factsOf(device);
  if (facts.languages && clc_has_language(&facts, 310))
    return "CL3.1";
  for (const char *language : {"CL3.0", "CL2.0", "CL1.2", "CL1.1"})
    if (checkLanguage(device, language, form, {}))
      return language;
  return "CL1.0";
}

Status checkCode(const Device &device, const ModuleContents &code, BuildForm form,
                 std::string_view name, std::string_view file,
                 const std::optional<std::string> &kernel) {
  if (const Form *only = onlyFormOf(device); only && only->id != form)
    return inputError(file, fmt::format("device '{}' takes only {}; give {}, or --for in place of "
                                        "--device",
                                        device.target.deviceName, only->name.title,
                                        only->backEnd->option.name));
  if (form == SpirvForm && !device.target.spirvCeiling)
    return inputError(file,
                      fmt::format("device '{}' takes no SPIR-V; compile with --embed-source to "
                                  "a .clpack container, which the runtime builds from source",
                                  device.target.deviceName));
  Result<Inspected> inspected = inspect(file, code.spirv);
  if (!inspected)
    return inspected.diagnostics();

  // The device's macros may keep source from using a feature that the SPIR-V does, and a back
  // end brings its own.
  bool usesFeatures = form == SpirvForm;
  std::string module = fmt::format("module '{}'", printable(name));
  DeviceCheck check(device, form, file);
  if (usesFeatures)
    check.checkForm(module, inspected->reflection.modules[0]);
  for (const KernelInfo &each : inspected->reflection.kernels) {
    if (kernel && each.name != kernel)
      continue;
    std::string subject = fmt::format("kernel '{}'", printable(each.name));
    if (usesFeatures)
      check.checkFeatures(subject, each.requiredFeatures, inspected->module, each.name);
    check.checkLimits(subject, limitsOf(each), each.reqdSubGroupSize.value_or(0));
    check.warnOfLeastDevice(subject, each, inspected->module);
  }
  if (usesFeatures && !kernel)
    check.checkFeatures("code outside the kernels of " + module, featuresOutsideKernels(*inspected),
                        inspected->module, "");
  if (!kernel)
    check.checkLimits(module, limitsOf(inspected->needs, code.buildOptions));
  return check.result();
}

Diagnostics explainFeatures(std::string_view file, std::string_view spirv) {
  Result<Inspected> inspected = inspect(file, spirv);
  if (!inspected)
    return inspected.diagnostics();
  spirv::FeatureLines lines(inspected->module);
  Diagnostics notes;
  for (const KernelInfo &kernel : inspected->reflection.kernels)
    for (const std::string &feature : kernel.requiredFeatures)
      notes.push_back(
          lines.explain(kernel.name, feature)
              .value_or(note(file, fmt::format("the declaration of kernel '{}' requires {}",
                                               printable(kernel.name), feature))));
  for (const std::string &feature : featuresOutsideKernels(*inspected))
    notes.push_back(lines.explain("", feature)
                        .value_or(note(file, "a declaration outside kernels requires " + feature)));
  return notes;
}

Status checkRunnable(Session &session, const Device &device, std::string_view file,
                     std::string_view bytes, const CheckScope &scope) {
  Result<Container> container = readAsContainer(file, bytes);
  if (!container)
    return container.diagnostics();
  const Reflection &tables = container->reflection;
  if (!isContainer(bytes)) {
    const ModuleContents &code = container->contents[0];
    if (code.lacksGeneric) {
      const Form &form = formOf(code.builds[0].form);
      if (form.suits(device))
        return form.backEnd->check(device, file, bytes, scope.kernel);
      return inputError(file, fmt::format("the module is {}, which device '{}' does not take",
                                          form.name.title, device.target.deviceName));
    }
    Status checked = checkCode(device, code, SpirvForm, moduleNameFor(file), file, scope.kernel);
    return checked
               ? after(checked.diagnostics(), ok(warnOfWrapHints(device, tables.modules[0], file)))
               : checked;
  }

  Pack pack = Pack::openMemory(bytes.data(), bytes.size());
  Diagnostics messages, ofOthers;
  bool anyIsMeant = false;
  for (std::uint32_t i = 0; i < tables.modules.size(); ++i) {
    if (scope.kernel && std::ranges::none_of(tables.kernels, [&](const KernelInfo &kernel) {
          return kernel.module == i && kernel.name == scope.kernel;
        }))
      continue;
    const ModuleContents &contents = container->contents[i];
    DeviceChoice choice;
    if (!scope.isCompiledForIt)
      choice = chooseBuild(session, device, pack, *container, i);
    else if (formOf(SourceForm).suits(device) && !contents.sources.empty())
      choice.build = {.number = 0, .form = SourceForm};
    anyIsMeant |= choice.isMeant;
    append(
        choice.isMeant ? messages : ofOthers,
        checkChoice(device, choice, contents, tables.modules[i].name, file, scope).diagnostics());
  }
  if (!anyIsMeant)
    messages = std::move(ofOthers);
  return hasErrors(messages) ? messages : ok(messages);
}

} // namespace clc
