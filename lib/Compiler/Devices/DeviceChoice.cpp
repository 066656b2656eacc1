#include "Compiler/Devices/DeviceChoice.h"

#include "Compiler/Compile/CompileArguments.h"
#include "Compiler/Devices/DeviceCheck.h"
#include "Compiler/Forms/Forms.h"
#include "Compiler/Package/Agreement.h"
#include "Compiler/Session.h"
#include "runtime/choice/Choice.h"

#include <fmt/core.h>

namespace clc {
namespace {

std::uint64_t generationOf(const Device &device) {
  std::vector<std::uint64_t> major = device.numbers("CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV");
  std::vector<std::uint64_t> minor = device.numbers("CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV");
  return major.empty() ? CLC_UNKNOWN_LIMIT : 10 * major[0] + (minor.empty() ? 0 : minor[0]);
}

bool isProcessor(const Device &device) {
  constexpr std::uint64_t processor = 1 << 1, gpu = 1 << 2; // The values of OpenCL's API.
  const char *name = device.text("CL_DEVICE_TYPE");
  std::vector<std::uint64_t> bits = device.numbers("CL_DEVICE_TYPE");
  return bits.empty() ? name && std::string_view(name) == "CL_DEVICE_TYPE_CPU"
                      : (bits[0] & (processor | gpu)) == processor;
}

std::uint64_t limitOf(const Device &device, LimitKind kind) {
  if (kind == Generation)
    return generationOf(device);
  std::vector<std::uint64_t> values = device.numbers(clc_limit_name(kind));
  std::size_t index = kind >= WorkItemsInX && kind <= WorkItemsInZ ? kind - WorkItemsInX : 0;
  if (index >= values.size())
    return CLC_UNKNOWN_LIMIT;
  if (kind != SubGroupSizes)
    return values[index];
  std::uint64_t bits = 0;
  for (std::uint64_t size : values)
    bits |= subGroupBit(size);
  return bits;
}

/// A description does not have the driver's variables.
bool describes(const Device &device, const DriverInfo &driver) {
  auto is = [&](std::string_view property, std::string_view value) {
    return device.text(property) && device.text(property) == trim(value);
  };
  return is("CL_PLATFORM_NAME", driver.platform) &&
         is("CL_PLATFORM_VERSION", driver.platformVersion) &&
         is("CL_DEVICE_VENDOR", driver.vendor) && is("CL_DEVICE_NAME", driver.device) &&
         is("CL_DEVICE_VERSION", driver.deviceVersion) &&
         is("CL_DRIVER_VERSION", driver.driverVersion) &&
         device.target.addressBits == driver.addressBits;
}

Diagnostics parseFor(Session &session, const Device &device, const SourceUnit &unit) {
  std::vector<std::string_view> words = split(unit.options, " ");
  Result<CompileArguments> arguments = parseCompileArguments({words.begin(), words.end()});
  // A recording may have options that only its driver knows.
  if (!arguments)
    return {};
  Job job{.source = {unit.name, unit.text},
          .options = arguments->optionsFor(unit.name),
          .target = device.target};
  if (Status known = checkLanguage(device, job.options.language, SourceForm, unit.name); !known)
    return known.diagnostics();
  formOf(SourceForm).fitJob(job, &device);
  job.wantsFlatSource = false;
  job.options.output = OutputKind::SyntaxOnly;
  return session.compile(job).diagnostics;
}

/// The first error that the device's features and macros give the sources, or nothing.
std::string faultOfSource(Session &session, const Device &device, const ModuleContents &code) {
  for (const SourceUnit &unit : code.sources)
    for (const Diagnostic &told : parseFor(session, device, unit))
      if (told.severity == Severity::Error)
        return fmt::format("its source does not compile: {}{}: {}", told.file,
                           told.line ? fmt::format(":{}", told.line) : "", told.message);
  return "";
}

DeviceChoice::Build copy(const Candidate &c) {
  return {c.number, c.device, static_cast<BuildForm>(c.form), {c.spirvMajor, c.spirvMinor}};
}

/// For a device that is not reached through OpenCL: the first listed build that it can run.
DeviceChoice chooseAmong(const Form &form, const Device &device, const ModuleContents &contents) {
  DeviceChoice choice;
  for (std::uint32_t i = 0; i < contents.builds.size(); ++i) {
    const DeviceBuild &build = contents.builds[i];
    if (build.form != form.id)
      continue;
    Status fits = build.code.sources.empty()
                      ? inputError({}, "it is part of a library, and must be linked first")
                      : form.backEnd->check(device, {}, build.code.sources[0].text, {});
    if (fits) {
      choice.build = {i + 1, build.device, build.form, build.needs.spirvVersion};
      return choice;
    }
    choice.reasons.push_back(
        fmt::format("not {}: {}", describeBuild(build.device), fits.diagnostics()[0].message));
  }
  choice.isMeant = !choice.reasons.empty();
  if (!choice.isMeant)
    choice.reasons.push_back(fmt::format("there is no build of {}; compile with --for {}",
                                         form.name.title, form.backEnd->stockDevice));
  return choice;
}

} // namespace

DeviceFacts factsOf(const Device &device) {
  DeviceFacts facts = {.platform = device.text("CL_PLATFORM_NAME"),
                       .vendor = device.text("CL_DEVICE_VENDOR"),
                       .version = device.text("CL_DEVICE_VERSION"),
                       .profile = device.text("CL_DEVICE_PROFILE"),
                       .intermediateLanguages = device.text("CL_DEVICE_IL_VERSION"),
                       .extensions = device.text("CL_DEVICE_EXTENSIONS"),
                       .features = device.text("CL_DEVICE_OPENCL_C_FEATURES"),
                       .language = device.text("CL_DEVICE_OPENCL_C_VERSION"),
                       .languages = device.text("CL_DEVICE_OPENCL_C_ALL_VERSIONS"),
                       .addressBits = device.target.addressBits,
                       .hasImages = device.target.features.contains("__opencl_c_images"),
                       .isProcessor = isProcessor(device)};
  for (int kind = 0; kind < LimitKindCount; ++kind)
    facts.limits[kind] = limitOf(device, static_cast<LimitKind>(kind));
  return facts;
}

DeviceChoice chooseBuild(Session &session, const Device &device, const Pack &pack,
                         const Container &container, std::uint32_t module) {
  DeviceFacts facts = factsOf(device);
  const ModuleContents &contents = container.contents[module];
  if (const Form *only = onlyFormOf(device))
    return chooseAmong(*only, device, contents);
  DeviceChoice choice;
  Candidate candidate;
  clc_error reason;
  for (std::uint32_t position = 0;
       clc_next_candidate(pack.get(), module, &facts, &position, &candidate);) {
    std::string fault;
    if (clc_check_candidate(pack.get(), &candidate, &facts, &reason) != CLC_OK)
      fault = reason.message;
    else if (candidate.form == SourceForm)
      fault = faultOfSource(session, device, *codeOf(contents, candidate.number));
    if (fault.empty()) {
      choice.build = copy(candidate);
      if (candidate.number > 0)
        choice.build->generation = contents.builds[candidate.number - 1].generation;
      return choice;
    }
    choice.reasons.push_back(
        fmt::format("not {}: {}", describeBuild(candidate.device), printable(fault)));
  }

  for (const BakedBinary &binary : contents.binaries)
    if (describes(device, binary.driver)) {
      choice.build = copy(clc_pack_build(pack.get(), module, binary.build, binary.isFromSource));
      choice.build->isOnlyBaked = true;
      return choice;
    }
  choice.isMeant = clc_is_meant_for(pack.get(), module, &facts);
  if (!contents.lacksGeneric && contents.sources.empty())
    choice.reasons.emplace_back("there is no source to fall back on; compile with --embed-source");
  else if (choice.reasons.empty())
    choice.reasons.push_back(fmt::format("there is no generic build, and none for the vendor '{}'",
                                         printable(clc_vendor_of(&facts).name)));
  return choice;
}

} // namespace clc
