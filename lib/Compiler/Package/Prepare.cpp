#include "Compiler/Package/Prepare.h"

#include "Compiler/Devices/Limits.h"
#include "Compiler/Forms/BackEnd.h"
#include "Compiler/Package/Agreement.h"
#include "Compiler/Package/DriverOptions.h"
#include "Compiler/Package/Inspect.h"
#include "SPIRV/Binary.h"
#include "SPIRV/Requirements.h"
#include "SPIRV/Strings.h"
#include "SPIRV/Transforms.h"
#include "runtime/format/MacroMark.h"

#include <algorithm>

namespace clc {
namespace {

void stripCode(ModuleContents &code, spirv::Module &parsed) {
  // The runtime reads these.
  std::vector<std::string> marks = spirv::stringsAfter(parsed, CLC_MACRO_MARKS_PREFIX);
  spirv::strip(parsed);
  for (const std::string &each : marks)
    spirv::addString(parsed, CLC_MACRO_MARKS_PREFIX + each);
  spirv::renumber(parsed);
  code.spirv = spirv::writeModule(parsed);
}

/// Unsigned images make a module 1.4, as some drivers otherwise take them for signed. Most GPU
/// drivers don't take that version, so they get a copy in the lowest.
Result<std::optional<DeviceBuild>> olderCopy(std::string_view path, const ModuleContents &generic,
                                             Inspected inspected) {
  spirv::Module &module = inspected.module;
  if (module.version != SpirvVersion{1, 4})
    return std::optional<DeviceBuild>();
  spirv::VersionNeed need = spirv::lowestVersion(module);
  if (need.version == module.version || need.preferred != module.version)
    return std::optional<DeviceBuild>();
  spirv::allowWrapExtension(module);
  if (Status set = spirv::setVersion(module, need.version, path); !set)
    return set.diagnostics();
  std::string bytes = spirv::writeModule(module);
  if (Status valid = spirv::validate(path, bytes); !valid)
    return internalError(path, "lowering the version gave an " + valid.diagnostics()[0].message);
  return std::optional(
      DeviceBuild{.code = {.spirv = std::move(bytes),
                           .buildOptions = generic.buildOptions,
                           .conditionalOptions = generic.conditionalOptions,
                           .absentKernels = generic.absentKernels},
                  .needs = {need.version, inspected.reflection.modules[0].addressBits,
                            std::move(inspected.needs.features)}});
}

/// The runtime takes the first build that fits, so code for a newer GPU goes before that for an
/// older.
void orderGenerations(std::vector<DeviceBuild> &builds) {
  if (std::ranges::none_of(builds, &DeviceBuild::generation))
    return;
  std::vector<DeviceBuild> ordered;
  for (DeviceBuild &build : builds) {
    auto isWorse = [&](const DeviceBuild &other) {
      return formOf(build.form).backEnd && other.vendor == build.vendor &&
             (other.form == SourceForm ||
              (other.form == build.form && other.generation < build.generation));
    };
    // Each generation has brought the same source to fall back on.
    if (std::ranges::count(ordered, build) == 0)
      ordered.insert(std::ranges::find_if(ordered, isWorse), std::move(build));
  }
  builds = std::move(ordered);
}

std::set<std::string> kernelNamesOf(const Reflection &reflection) {
  std::set<std::string> names;
  for (const KernelInfo &kernel : reflection.kernels)
    names.insert(kernel.name);
  return names;
}

class Preparer {
public:
  Preparer(std::string_view path, PackModule &module, bool strip)
      : path(path), contents(module.contents), tables(module.reflection), strip(strip) {}

  Status run() {
    std::erase_if(contents.builds, [](const DeviceBuild &build) { return build.device.empty(); });
    orderGenerations(contents.builds);
    if (!contents.lacksGeneric)
      if (Status done = prepareGeneric(); !done)
        return done;
    Diagnostics errors;
    for (DeviceBuild &build : contents.builds)
      append(errors, prepare(build).diagnostics());
    if (hasErrors(errors))
      return errors;
    noteAbsences();
    if (!generic)
      return ok();

    Result<std::optional<DeviceBuild>> copy = olderCopy(path, contents, std::move(*generic));
    if (!copy)
      return copy.diagnostics();
    if (*copy)
      contents.builds.push_back(std::move(**copy));
    return ok();
  }

private:
  Result<Inspected> finishCode(ModuleContents &code) {
    Result<Inspected> inspected = inspect(path, code.spirv);
    if (!inspected)
      return inspected;
    if (!tables)
      tables = inspected->reflection;
    kernelsOfCode.emplace_back(&code, kernelNamesOf(inspected->reflection));
    addLanguageOptions(code, inspected->module);
    if (strip)
      stripCode(code, inspected->module);
    return inspected;
  }

  void noteAbsences() {
    for (const auto &[code, present] : kernelsOfCode) {
      code->absentKernels.clear();
      for (const KernelInfo &kernel : tables->kernels)
        if (!present.contains(kernel.name))
          code->absentKernels.insert(kernel.name);
    }
  }

  Status prepareGeneric() {
    Result<Inspected> inspected = finishCode(contents);
    if (!inspected)
      return inspected.diagnostics();
    generic = std::move(*inspected);
    contents.otherFeatures = featuresOutsideKernels(*generic);
    return ok();
  }

  Status agreeWithEarlierBuilds(std::string_view device, Reflection own) {
    // With a generic build, a host can't tell from its device which of the two to pass.
    if (!generic && std::ranges::count(contents.builds, VulkanForm, &DeviceBuild::form) == 0) {
      mergeMemoryObjects(*tables, own);
      for (auto &[earlier, added] : additions)
        mergeMemoryObjects(added, own);
    }
    for (const auto &[earlier, added] : additions)
      if (Status same = checkAgreement(path, {earlier, added}, {device, own}); !same)
        return same;
    std::string_view first = generic ? std::string_view() : contents.builds.front().device;
    return checkAgreement(path, {first, *tables}, {device, own});
  }

  Status prepare(DeviceBuild &build) {
    Result<Inspected> inspected = finishCode(build.code);
    if (!inspected)
      return inspected.diagnostics();
    const Reflection &own = inspected->reflection;
    if (Status same = agreeWithEarlierBuilds(build.device, own); !same)
      return same;
    additions.emplace_back(build.device, Reflection{.kernels = mergeKernels(*tables, own)});
    build.shapes = differingShapes(*tables, own);
    build.hasOwnDefaults = mergeConstants(*tables, own) || build.form == SourceForm;
    build.needs = {own.modules[0].spirvVersion, own.modules[0].addressBits};
    if (build.form == SourceForm) {
      shareStandIn(build, own);
      return ok();
    }
    if (build.form == SpirvForm)
      build.needs.features = std::move(inspected->needs.features);
    build.needs.limits = limitsOf(inspected->needs, build.code.buildOptions);
    for (const KernelInfo &kernel : own.kernels)
      widen(build.needs.limits, limitsOf(kernel));
    formOf(build.form).waiveLimits(build.needs.limits);
    build.needs.limits[Generation] = build.generation;
    addBackEndNeeds(build);
    return ok();
  }

  /// Only a later link reads the SPIR-V of a source build. Where the generic one would tell it the
  /// same, that is stored in its place, for nothing.
  void shareStandIn(DeviceBuild &build, const Reflection &own) const {
    if (!generic || !build.shapes.empty() ||
        kernelNamesOf(own) != kernelNamesOf(generic->reflection))
      return;
    const ModuleInfo &ours = own.modules[0], &theirs = generic->reflection.modules[0];
    if (ours.exports != theirs.exports || ours.imports != theirs.imports ||
        ours.addressBits != theirs.addressBits ||
        own.specConstants != generic->reflection.specConstants)
      return;
    build.code.spirv = contents.spirv;
    build.needs.spirvVersion = theirs.spirvVersion;
    addLanguageOptions(build.code, generic->module);
  }

  std::string_view path;
  ModuleContents &contents;
  std::optional<Reflection> &tables;
  bool strip;
  std::optional<Inspected> generic;
  std::vector<std::pair<ModuleContents *, std::set<std::string>>> kernelsOfCode;
  /// The kernels that each device's build was the first to have, so that an error can name it.
  std::vector<std::pair<std::string_view, Reflection>> additions;
};

} // namespace

Status prepareForContainer(std::string_view path, PackModule &module, bool strip) {
  return Preparer(path, module, strip).run();
}

} // namespace clc
