#include "Choices.h"

#include "Compiler/Devices/DeviceCheck.h"
#include "Compiler/Forms/Forms.h"
#include "Compiler/Package/Agreement.h"
#include "Compiler/Session.h"
#include "Reflection/Spelling.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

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
      append(messages, warnOfLimits(*device, answers.back(), container, file));
    }
  }
  return {std::move(answers), std::move(messages)};
}

Diagnostics complainOfUnserved(std::span<const Answer> answers, const Reflection &reflection,
                               std::string_view file) {
  Diagnostics errors;
  for (const Answer &answer : answers)
    if (!answer.choice.build)
      errors.push_back(inputError(
          file, fmt::format("device '{}' can't run module '{}'", printable(answer.deviceName),
                            printable(reflection.modules[answer.module].name))));
  return errors;
}

std::string answersAsText(std::span<const Answer> answers, const Reflection &reflection) {
  std::string text;
  for (const auto &[asked, deviceName, module, choice] : answers) {
    text += fmt::format("{}: module {}: {}\n", printable(asked),
                        printable(reflection.modules[module].name),
                        choice.build ? describe(*choice.build) : "none");
    for (const std::string &reason : choice.reasons)
      text += fmt::format("  {}\n", reason);
  }
  return text;
}

std::string answersAsJson(std::span<const Answer> answers) {
  using Json = nlohmann::ordered_json;
  Json choices = Json::array();
  for (const auto &[asked, deviceName, module, choice] : answers) {
    const std::optional<DeviceChoice::Build> &build = choice.build;
    choices.push_back(
        {{"for", asked},
         {"device", deviceName},
         {"module", module},
         {"built_for", build && !build->device.empty() ? Json(build->device) : Json()},
         {"form", build ? Json(formOf(build->form).name.key) : Json()},
         {"reasons", choice.reasons}});
  }
  return Json{{"schema", 1}, {"choices", choices}}.dump(2, ' ', /*ensure_ascii=*/true,
                                                        Json::error_handler_t::replace) +
         '\n';
}

} // namespace clc::tool
