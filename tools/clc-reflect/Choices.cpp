#include "Choices.h"

#include "Compiler/Devices/DeviceCheck.h"
#include "Compiler/Forms/Forms.h"
#include "Compiler/Package/Agreement.h"
#include "Compiler/Session.h"
#include "Reflection/Spelling.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace clc::tool {
namespace {

/// The runtime would hand the build over, and leave it to the driver to refuse.
Diagnostics warnOfLimits(const Device &device, const Answer &answer, const Container &container,
                         std::string_view file) {
  const std::optional<DeviceChoice::Build> &build = answer.choice.build;
  if (!build || build->isOnlyBaked)
    return {};
  Diagnostics warnings =
      checkCode(device, *codeOf(container.contents[answer.module], build->number), build->form,
                container.reflection.modules[answer.module].name, file)
          .diagnostics();
  for (Diagnostic &each : warnings)
    each.severity = std::min(each.severity, Severity::Warning);
  return warnings;
}

std::string describe(const DeviceChoice::Build &build) {
  std::string form(formOf(build.form).name.title);
  if (build.form == SpirvForm)
    form += ' ' + versionText(build.spirvVersion);
  if (build.generation != 0)
    form += fmt::format(" for sm_{}", build.generation);
  return fmt::format("{}, as {}{}", describeBuild(build.device),
                     build.isOnlyBaked ? "a binary baked from " : "", form);
}

} // namespace

Result<std::vector<Answer>> answerFor(const std::vector<std::string> &devices,
                                      const std::vector<std::uint32_t> &modules,
                                      const Container &container, std::string_view file,
                                      std::string_view bytes) {
  Pack opened = Pack::openMemory(bytes.data(), bytes.size());
  Session session({.useCache = false});
  std::vector<Answer> answers;
  Diagnostics messages;
  for (const std::string &asked : devices) {
    Result<Device> device = loadDevice(asked);
    append(messages, device.diagnostics());
    if (!device)
      return messages;
    for (std::uint32_t module : modules) {
      answers.push_back({asked, device->target.deviceName, module,
                         chooseBuild(session, *device, opened, container, module)});
      if (const std::optional<DeviceChoice::Build> &build = answers.back().choice.build)
        answers.back().absentKernels =
            codeOf(container.contents[module], build->number)->absentKernels;
      append(messages, warnOfLimits(*device, answers.back(), container, file));
    }
  }
  return {std::move(answers), std::move(messages)};
}

Diagnostics complainOfUnserved(std::span<const Answer> answers, const Reflection &reflection,
                               std::string_view file) {
  Diagnostics errors;
  for (const Answer &answer : answers) {
    auto isMeantForSame = [&](const Answer &other) {
      return other.asked == answer.asked && other.choice.isMeant;
    };
    if (answer.choice.build)
      continue;
    std::string device = printable(answer.deviceName);
    std::string module = printable(reflection.modules[answer.module].name);
    if (answer.choice.isMeant)
      errors.push_back(
          inputError(file, fmt::format("device '{}' can't run module '{}'", device, module)));
    else if (std::ranges::none_of(answers, isMeantForSame))
      errors.push_back(inputError(
          file, fmt::format("module '{}' is not meant for device '{}'", module, device)));
  }
  return errors;
}

std::string answersAsText(std::span<const Answer> answers, const Reflection &reflection) {
  std::string text;
  for (const auto &[asked, deviceName, module, choice, absentKernels] : answers) {
    text += fmt::format("{}: module {}: {}\n", printable(asked),
                        printable(reflection.modules[module].name),
                        choice.build     ? describe(*choice.build)
                        : choice.isMeant ? "none"
                                         : "not meant for it");
    for (const std::string &kernel : absentKernels)
      text += fmt::format("  kernel '{}' is not meant for it\n", printable(kernel));
    for (const std::string &reason : choice.reasons)
      text += fmt::format("  {}\n", reason);
  }
  return text;
}

std::string answersAsJson(std::span<const Answer> answers) {
  using Json = nlohmann::ordered_json;
  Json choices = Json::array();
  for (const auto &[asked, deviceName, module, choice, absentKernels] : answers) {
    const std::optional<DeviceChoice::Build> &build = choice.build;
    choices.push_back(
        {{"for", asked},
         {"device", deviceName},
         {"module", module},
         {"built_for", build && !build->device.empty() ? Json(build->device) : Json()},
         {"form", build ? Json(formOf(build->form).name.key) : Json()},
         {"reasons", choice.reasons},
         {"meant", choice.isMeant},
         {"absent_kernels", absentKernels}});
  }
  return Json{{"schema", 1}, {"choices", choices}}.dump(2, ' ', /*ensure_ascii=*/true,
                                                        Json::error_handler_t::replace) +
         '\n';
}

} // namespace clc::tool
