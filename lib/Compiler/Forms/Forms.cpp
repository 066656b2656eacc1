#include "Compiler/Forms/Forms.h"

#include "Compiler/Devices/DeviceChoice.h"
#include "Compiler/Forms/Rows.h"

#include <fmt/core.h>

#include <algorithm>

namespace clc {
namespace {

bool hasGenerations(const Form &form) { return form.backEnd && form.backEnd->generations; }

} // namespace

std::span<const Form> allForms() {
  static const Form table[] = {
      {SpirvForm,
       {"spirv", "SPIR-V"},
       [](const Device &device) { return device.target.spirvCeiling.has_value(); }},
      ptxRow(),
      vulkanRow(),
      sourceRow(),
  };
  static_assert(std::size(table) == BuildFormCount);
  return table;
}

const Form &formOf(BuildForm id) { return *std::ranges::find(allForms(), id, &Form::id); }

void Form::waiveLimits(Limits &needs) const {
  for (LimitKind kind : waivedLimits)
    needs[kind] = 0;
}

std::string vendorOf(const Device &device) {
  DeviceFacts facts = factsOf(device);
  return clc_vendor_of(&facts).name;
}

std::vector<OptionSpec> backEndOptions() {
  std::vector<OptionSpec> options;
  for (const Form &form : allForms()) {
    if (form.backEnd)
      options.push_back(form.backEnd->option);
    if (hasGenerations(form))
      options.push_back(form.backEnd->generations->option);
  }
  return options;
}

const Form *formEmittedBy(std::string_view option) {
  for (const Form &form : allForms())
    if (form.backEnd && form.backEnd->option.name == option)
      return &form;
  return nullptr;
}

const Form *formWithGenerationsFrom(std::string_view option) {
  for (const Form &form : allForms())
    if (hasGenerations(form) && form.backEnd->generations->option.name == option)
      return &form;
  return nullptr;
}

Status takeBackEndOption(const ParsedOption &option, const Form *&emitted, TargetOptions &target) {
  if (const Form *form = formWithGenerationsFrom(option.name)) {
    Result<std::vector<unsigned>> generations = form->backEnd->generations->parse(option.value);
    if (!generations)
      return generations.diagnostics();
    target.generations = std::move(*generations);
    return ok();
  }
  if (emitted && emitted != formEmittedBy(option.name))
    return usageError(fmt::format("{} and {} cannot be used together; --for puts several forms in "
                                  "one .clpack container",
                                  emitted->backEnd->option.name, option.name));
  emitted = formEmittedBy(option.name);
  return ok();
}

Status finishEmitting(const Form *emitted, TargetOptions &target) {
  if (!emitted)
    return ok();
  const BackEnd &backEnd = *emitted->backEnd;
  if (backEnd.generations && target.generations.size() > 1)
    return usageError(fmt::format("{} makes one file, so {} takes one target; --for puts several "
                                  "in one .clpack container",
                                  backEnd.option.name, backEnd.generations->option.name));
  if (backEnd.needsDevice && target.device.empty())
    target.device = backEnd.stockDevice;
  if (!backEnd.isSpirv || !std::exchange(target.spirvVersion, std::nullopt))
    return ok();
  return ok({warning({}, fmt::format("{} chooses the version of SPIR-V, so {} has no effect",
                                     backEnd.option.name, spirvVersionOption.name))});
}

const Form *onlyFormOf(const Device &device) {
  for (const Form &form : allForms())
    if (form.backEnd && form.backEnd->needsDevice && form.suits(device))
      return &form;
  return nullptr;
}

Status checkEmittable(const Form &form, const Device *device) {
  if (!device || onlyFormOf(*device) == (form.backEnd->needsDevice ? &form : nullptr))
    return ok();
  return inputError({}, fmt::format("{} does not suit device '{}', which takes no {}; '{}' is one "
                                    "that does",
                                    form.backEnd->option.name, printable(device->target.deviceName),
                                    form.name.title, form.backEnd->stockDevice));
}

Result<std::vector<DeviceBuild>> planForms(const Device &device, bool mayEmbedSource) {
  const Target &target = device.target;
  std::vector<DeviceBuild> builds;
  for (const Form &form : allForms()) {
    if (!form.suits(device) || !(form.id == SourceForm ? mayEmbedSource : builds.empty()))
      continue;
    builds.push_back({target.deviceName,
                      form.vendor.empty() ? vendorOf(device) : std::string(form.vendor),
                      target.spirvCeiling, form.id});
    if (form.backEnd && form.backEnd->describe)
      builds.back().description = form.backEnd->describe(device);
  }
  if (builds.empty())
    return inputError({}, fmt::format("device '{}' takes no SPIR-V, so its build would be the "
                                      "source; allow that with --embed-source",
                                      printable(target.deviceName)));
  return builds;
}

Result<std::vector<unsigned>> generationsFor(BuildForm form, const TargetOptions &options,
                                             const Device *device) {
  if (hasGenerations(formOf(form)))
    return formOf(form).backEnd->generations->choose(options, device);
  return std::vector{0U};
}

Status checkGenerationsApply(const Form *emitted, const TargetOptions &options) {
  if (options.generations.empty() || (emitted && hasGenerations(*emitted)))
    return ok();
  const BackEnd &owner = *std::ranges::find_if(allForms(), hasGenerations)->backEnd;
  return usageError(
      fmt::format("{} needs {} or --for", owner.generations->option.name, owner.option.name));
}

Diagnostic warnOfLostForm(const DeviceBuild &lost, BuildForm kept, const Diagnostics &errors) {
  const Diagnostic &first = *std::ranges::find(errors, Severity::Error, &Diagnostic::severity);
  Diagnostic told = warning(first.file, fmt::format("device '{}' gets {} and no {}: {}",
                                                    printable(lost.device), formOf(kept).name.title,
                                                    formOf(lost.form).name.title, first.message));
  told.line = first.line;
  told.column = first.column;
  return told;
}

} // namespace clc
