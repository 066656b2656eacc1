#include "Backend/PTX/Generate.h"

#include "Backend/Lift/Program.h"
#include "Backend/PTX/Passes.h"
#include "Backend/PTX/Target.h"
#include "Backend/PTX/Write/Write.h"
#include "Transforms/Apply.h"

namespace clc::ptx {
namespace {

constexpr transforms::Pass passes[] = {
#define PASS(name, function, Signature, reason)                                                    \
  {transforms::Stage::Lower, name, reason, transforms::apply<function>},
#define SHARED_PASS(name, function, reason) PASS(name, function, OnModule, reason)
#include "Backend/PTX/Passes.def"
};

JobResult generateWith(AddressSpace constants, const Job &job, const StageCallback &enterStage) {
  enterStage("reading SPIR-V for PTX");
  Target target(job, constants);
  Program program(job, target);
  if (!program.read())
    return {program.errors};
  enterStage("optimising for PTX");
  bool hasRun = program.run(passes);
  if (constants == ConstSpace && shouldMoveAllConstants(program.module))
    return generateWith(GlobalSpace, job, enterStage);
  if (!hasRun)
    return {program.errors};
  enterStage("writing PTX");
  std::string text = write(program.module, generationIn(job.options.buildFlags));
  return {program.errors, std::move(text)};
}

} // namespace

std::span<const transforms::Pass> allPasses() { return passes; }

JobResult generate(const Job &job, const StageCallback &enterStage) {
  return generateWith(ConstSpace, job, enterStage);
}

} // namespace clc::ptx
