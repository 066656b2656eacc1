#include "Backend/Vulkan/Generate.h"

#include "Backend/Lift/Program.h"
#include "Backend/Vulkan/Passes.h"
#include "Backend/Vulkan/Write/Write.h"
#include "SPIRV/Reflect/Reflect.h"
#include "Transforms/Apply.h"

namespace clc::vulkan {
namespace {

constexpr transforms::Pass passes[] = {
#define PASS(name, function, Signature, reason)                                                    \
  {transforms::Stage::Lower, name, reason, transforms::apply<function>},
#define SHARED_PASS(name, function, reason) PASS(name, function, OnModule, reason)
#include "Backend/Vulkan/Passes.def"
};

void addOptions(Program &program, const VulkanTarget &device) {
  auto has = [&](spv::Capability wanted) {
    return llvm::any_of(program.input.capabilities, [&](const Instruction &each) {
      return each.operand<spv::Capability>(0) == wanted;
    });
  };
  bool lacksHalves = llvm::any_of(device.missingFeatures,
                                  [](llvm::StringRef name) { return name.contains("Float16"); });
  const std::pair<bool, const char *> options[] = {
      {true, "may-flush"},
      {!device.hasInt8, "no-int8"},
      {!device.hasInt16, "no-int16"},
      {!device.hasInt64, "no-int64"},
      // A program that only loads and stores halves shall not need them.
      {lacksHalves || !has(spv::Capability::Float16), "no-half"},
      {has(spv::Capability::GenericPointer), "generic-pointers"}};
  for (auto [holds, name] : options)
    if (holds)
      addOption(program.module, name);
}

} // namespace

std::span<const transforms::Pass> allPasses() { return passes; }

JobResult generate(const Job &job, const StageCallback &enterStage) {
  enterStage("reading SPIR-V for Vulkan");
  Target target(*job.target.vulkan);
  Program program(job, target);
  if (!program.read(job.options.debugInfo))
    return {program.errors};
  Result<Reflection> reflection = spirv::reflect(program.input, job.source.name);
  if (!reflection)
    return {reflection.diagnostics()};
  addOptions(program, target.device);
  enterStage("optimising for Vulkan");
  if (!program.run(passes))
    return {program.errors};
  enterStage("writing SPIR-V for Vulkan");
  Result<std::string> bytes = write(program.module, target, *reflection);
  return {bytes.diagnostics(), bytes ? std::move(*bytes) : ""};
}

} // namespace clc::vulkan
