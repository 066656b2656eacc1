// clc-opt: runs passes of the compiler by themselves, for contributors.

#include "Backend/SPIRV/Legalize/Order.h"
#include "Backend/SPIRV/Repair/Passes.h"
#include "Common/Streams.h"
#include "Common/Tool.h"
#include "SPIRV/Binary.h"
#include "Support/FileKind.h"
#include "Support/Text.h"
#include "Target/TargetOptions.h"
#include "Transforms/Compat.h"
#include "Transforms/PassTable.h"

#ifdef CLC_PTX
#include "Backend/Lift/Compat.h"
#include "Backend/PTX/Passes.h"
#include "Backend/Vulkan/Passes.h"
#endif

#include <fmt/core.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/SourceMgr.h>

#include <algorithm>

namespace clc::tool {
namespace {

struct Flags {
  bool listPasses = false;
  std::string passes;
  bool verifyEach = false;
  std::vector<std::string> printAfter;
  std::string output = "-";
};

constexpr OptionSpec targetOptions[] = {deviceOption, featuresOption};

Tool describeTool(Flags &flags) {
  return {
      .name = "clc-opt",
      .summary = "run passes of the compiler on LLVM or SPIR-V assembly",
      .operands = "FILE.ll|FILE.spvasm",
      .options = {{{"--list-passes", "", "List the passes in order, and why each exists"},
                   &flags.listPasses},
                  {{"--passes", "A,B", "Run these, in this order"}, &flags.passes},
                  {{"--verify-each", "", "Check the module after each pass"}, &flags.verifyEach},
                  {{"--print-after", "NAME", "Show the module on standard error after a pass"},
                   &flags.printAfter},
                  {{"--output", "FILE", "Write to FILE instead of standard output"},
                   &flags.output,
                   "-o"}},
      .libraryOptions = targetOptions,
      .examples = {{"clc-opt --passes=lower-intrinsics,promote-odd-integers k.ll",
                    "Run two passes on LLVM IR"},
                   {"clc-opt --passes=merge-phi-inputs --verify-each k.spvasm",
                    "Repair a module and validate it"}}};
}

std::vector<transforms::Pass> passesOnIr() {
  std::vector<transforms::Pass> passes;
  llvm::append_range(passes, transforms::allPasses());
#ifdef CLC_PTX
  llvm::append_range(passes, ptx::allPasses());
  llvm::append_range(passes, vulkan::allPasses());
#endif
  return passes;
}

void choosePointerKind(llvm::LLVMContext &context, [[maybe_unused]] const Flags &flags) {
#ifdef CLC_PTX
  if (flags.passes.starts_with("ptx-") || flags.passes.starts_with("vulkan-"))
    return lift::compat::useOpaquePointers(context);
#endif
  transforms::compat::choosePointerKind(context);
}

std::string listPasses() {
  std::string text;
  for (const transforms::Pass &pass : passesOnIr())
    text += fmt::format("{:28} .ll     {}\n", pass.name, pass.reason);
  for (const backend::Repair &pass : backend::allRepairs)
    text += fmt::format("{:28} .spvasm {}\n", pass.name, pass.reason);
  return text;
}

/// The rows that --passes names. Those of --print-after must exist too.
template <typename Row>
Result<std::vector<const Row *>> choose(std::span<const Row> table, const Flags &flags,
                                        std::string_view kind) {
  std::vector<std::string_view> known;
  for (const Row &row : table)
    known.emplace_back(row.name);
  std::vector<std::string_view> names = split(flags.passes, ",");
  std::size_t count = names.size();
  names.insert(names.end(), flags.printAfter.begin(), flags.printAfter.end());
  std::vector<const Row *> rows;
  for (std::string_view name : names) {
    auto found = std::ranges::find(known, name);
    if (found == known.end())
      return usageError(
          fmt::format("no pass on {} is named '{}'{}", kind, name, didYouMean(name, known)));
    rows.push_back(&table[found - known.begin()]);
  }
  rows.resize(count);
  return rows;
}

void printAfter(const Flags &flags, std::string_view pass,
                const std::function<std::string()> &text) {
  if (std::ranges::count(flags.printAfter, pass) > 0)
    printToErrors(fmt::format("; After {}\n{}", pass, text()));
}

Result<std::string> runOnIr(const Flags &flags, const Target &target, const std::string &name,
                            const std::string &text) {
  const std::vector<transforms::Pass> table = passesOnIr();
  auto passes = choose(std::span(table), flags, "LLVM IR");
  if (!passes)
    return passes.diagnostics();
  llvm::LLVMContext context;
  choosePointerKind(context, flags);
  llvm::SMDiagnostic syntax;
  std::unique_ptr<llvm::Module> module = llvm::parseAssembly({text, name}, syntax, context);
  if (!module) {
    Diagnostic error = inputError(name, syntax.getMessage().str());
    error.line = std::max(syntax.getLineNo(), 0);
    return error;
  }
  std::string faults;
  if (llvm::raw_string_ostream stream(faults); llvm::verifyModule(*module, &stream))
    return inputError(name, "invalid IR: " + faults);

  auto print = [&] {
    std::string printed;
    llvm::raw_string_ostream(printed) << *module;
    return printed;
  };
  Diagnostics errors;
  transforms::PassOptions options{.features = target.features,
                                  .verifyEach = flags.verifyEach,
                                  .boundsChecks = BoundsChecks::ReportedAtOnce};
  options.reportProblem = [&](const llvm::GlobalValue &where, const llvm::Twine &problem) {
    errors.push_back(inputError(name, ("'" + where.getName() + "' " + problem).str()));
  };
  for (const transforms::Pass *pass : *passes) {
    append(errors, transforms::run(*pass, *module, options).diagnostics());
    printAfter(flags, pass->name, print);
    if (!errors.empty())
      return errors;
  }
  return print();
}

Result<std::string> runOnSpirv(const Flags &flags, const Target &target, const std::string &name,
                               const std::string &text) {
  auto passes = choose(std::span<const backend::Repair>(backend::allRepairs), flags, "SPIR-V");
  if (!passes)
    return passes.diagnostics();
  // Most that the translator writes is of this version.
  Result<std::string> bytes = spirv::assemble(name, text, {1, 4});
  if (!bytes)
    return bytes;
  for (const backend::Repair *pass : *passes) {
    if (const auto *apply = std::get_if<backend::OnBytes *>(&pass->apply)) {
      (*apply)(*bytes);
    } else if (Result<spirv::Module> module = spirv::readModule(name, *bytes)) {
      pass->applyTo(*module, target);
      *bytes = spirv::writeModule(*module);
    } else {
      return module.diagnostics();
    }
    printAfter(flags, pass->name, [&] {
      Result<std::string> assembly = spirv::disassemble(name, *bytes);
      return assembly ? *assembly : formatDiagnostic(assembly.diagnostics().front());
    });
    if (Status valid = flags.verifyEach ? spirv::validate(name, *bytes) : ok(); !valid)
      return inputError(
          name, fmt::format("after {}: {}", pass->name, valid.diagnostics().front().message));
  }
  return spirv::disassemble(name, *bytes);
}

Result<Target> readTarget(const Arguments &arguments) {
  Result<std::vector<ParsedOption>> parsed = parseOptions(targetOptions, arguments);
  if (!parsed)
    return parsed.diagnostics();
  TargetOptions options;
  for (const ParsedOption &option : *parsed)
    if (Result<bool> taken = takeTargetOption(option, options); !taken)
      return taken.diagnostics();
  if (options.device.empty())
    return makeTarget(options, nullptr);
  Result<Device> device = loadDevice(options.device);
  return device ? makeTarget(options, &*device) : device.diagnostics();
}

Status runPasses(const Flags &flags, const CommandLine &commandLine) {
  if (flags.listPasses)
    return writeOutput(flags.output, listPasses());
  if (commandLine.operands.size() != 1)
    return usageError("expected one input file");
  const std::string &path = commandLine.operands.front();
  if (Status distinct = refuseToOverwrite(flags.output, {path}); !distinct)
    return distinct;
  Result<Target> target = readTarget(commandLine.libraryOptions);
  if (!target)
    return target.diagnostics();
  Result<std::string> text = readInput(path, limits::moduleSize);
  if (!text)
    return text.diagnostics();
  bool isSpirv = path.ends_with(".spvasm") || kindOfFile(*text) == FileKind::SpirvAssembly;
  Result<std::string> output =
      (isSpirv ? runOnSpirv : runOnIr)(flags, *target, inputName(path), *text);
  return output ? writeOutput(flags.output, *output) : output.diagnostics();
}

} // namespace
} // namespace clc::tool

int main(int argc, char **argv) {
  using namespace clc::tool;
  Flags flags;
  return run(describeTool(flags), argc, argv,
             [&](const CommandLine &commandLine) { return runPasses(flags, commandLine); });
}
