#include "Driver/Ptx.h"

#include "Driver/Agreement.h"
#include "Driver/Forms.h"
#include "Support/Parallel.h"
#include "Support/Text.h"
#include "clc-tools/reader.hpp"

#include <algorithm>

namespace clc {
namespace {

bool lacksPtx(std::string_view bytes) {
  Pack pack = Pack::openMemory(bytes.data(), bytes.size());
  for (clc_module module : pack.modules())
    for (std::uint32_t i = 1; i <= clc_pack_build_count(pack.get(), module.index); ++i)
      if (Candidate build = clc_pack_build(pack.get(), module.index, i, false);
          build.form == PtxForm && build.sourceCount == 0)
        return true;
  return false;
}

struct Wanted {
  DeviceBuild *build;
  bool hasFallback; ///< The device has a build of source too.
  Diagnostics messages = {};
};

std::vector<Wanted> findWanted(Container &container) {
  std::vector<Wanted> wanted;
  for (ModuleContents &module : container.contents)
    for (DeviceBuild &build : module.builds)
      if (build.form == PtxForm && build.code.sources.empty())
        wanted.push_back({&build, std::ranges::any_of(module.builds, [&](const DeviceBuild &other) {
                            return other.form == SourceForm && other.device == build.device;
                          })});
  return wanted;
}

} // namespace

Result<std::string> makePtx(Session &session, std::string name, const ModuleContents &code) {
  Job job{.source = {std::move(name), code.spirv}};
  for (std::string_view flag : split(code.buildOptions, " "))
    job.options.buildFlags.emplace_back(flag);
  for (std::string_view flag : split(code.conditionalOptions, " "))
    job.options.vendorFlags.emplace_back(flag);
  JobResult result = session.generatePtx(job);
  if (hasErrors(result.diagnostics))
    return std::move(result.diagnostics);
  return {std::move(result.output), std::move(result.diagnostics)};
}

Result<std::string> addPtx(Session &session, const std::string &name, std::string bytes,
                           bool isLibrary) {
  if (!isContainer(bytes) || !lacksPtx(bytes))
    return bytes;
  Result<Container> container = readContainer(name, bytes);
  if (!container)
    return container.diagnostics();
  std::vector<Wanted> wanted = findWanted(*container);
  Diagnostics messages;
  auto make = [&](std::size_t i) {
    auto &[build, hasFallback, own] = wanted[i];
    Result<std::string> ptx = makePtx(session, name, build->code);
    if (ptx)
      build->code.sources = {{.name = "ptx", .text = std::move(*ptx)}};
    if (ptx || !isLibrary)
      own = ptx.diagnostics();
    if (hasErrors(own) && hasFallback)
      own = {warnOfLostForm(*build, own)};
    else if (hasErrors(own))
      own.push_back(note(name, "in " + describeBuild(build->device)));
  };
  runInParallel(wanted.size(), session.jobs(), make,
                [&](std::size_t i) { append(messages, wanted[i].messages); });
  if (hasErrors(messages))
    return messages;
  return after(std::move(messages), writeContainer(name, *container));
}

} // namespace clc
