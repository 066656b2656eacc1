#include "Frontend/Instance.h"

#include "Frontend/Compat.h"
#include "Frontend/DiagnosticCollector.h"
#include "Frontend/Invocation.h"
#include "Support/Diagnostics.h"
#include "Support/Switches.h"

#include <clang/Basic/TargetInfo.h>
#include <clang/Frontend/TextDiagnosticBuffer.h>

namespace clc::frontend {
namespace {

/// Clang's SPIR targets claim to have no atomic instructions, so its own atomic builtins would call
/// a library. The width is a protected member, which only a derived class may name.
struct AtomicWidth : clang::TargetInfo {
  static void set(clang::TargetInfo &target) { target.*&AtomicWidth::MaxAtomicInlineWidth = 64; }
};

Diagnostics parseArguments(const std::vector<std::string> &arguments,
                           clang::CompilerInvocation &invocation) {
  std::vector<const char *> pointers;
  pointers.reserve(arguments.size());
  for (const std::string &argument : arguments)
    pointers.push_back(argument.c_str());

  clang::TextDiagnosticBuffer buffer;
  clang::DiagnosticOptions options;
  clang::DiagnosticsEngine engine(new clang::DiagnosticIDs, compat::defaultOptions(options),
                                  &buffer, /*ShouldOwnClient=*/false);
  clang::CompilerInvocation::CreateFromArgs(invocation, pointers, engine);
  Diagnostics errors;
  for (const auto &[place, message] : llvm::make_range(buffer.err_begin(), buffer.err_end()))
    errors.push_back(usageError(message));
  return errors;
}

Diagnostics setOptions(const Job &job, clang::CompilerInvocation &invocation) {
  // Part of the shortcut precompiled-prelude: a copy is quicker than parsing the same arguments.
  static std::vector<std::string> lastArguments;
  static clang::CompilerInvocation lastInvocation;
  std::vector<std::string> arguments = clangArguments(job);
  if (arguments == lastArguments && isShortcutOn("precompiled-prelude")) {
    invocation = lastInvocation;
  } else if (Diagnostics errors = parseArguments(arguments, invocation); errors.empty()) {
    lastArguments = std::move(arguments);
    lastInvocation = invocation;
  } else {
    return errors;
  }
  // Not as an argument, where a name with a leading dash would be an option.
  auto &inputs = invocation.getFrontendOpts().Inputs;
  inputs = {clang::FrontendInputFile(job.source.name, inputs.front().getKind())};
  return {};
}

} // namespace

Instance::Instance(const Job &job, const Files &files, Diagnostics &diagnostics) {
  Diagnostics errors = setOptions(job, compiler.getInvocation());
  append(diagnostics, errors);
  hasOptions = errors.empty();
  if (!hasOptions)
    return;
  compat::createDiagnostics(
      compiler, *files,
      createDiagnosticCollector(compiler.getDiagnosticOpts(), diagnostics).release());
  compiler.createFileManager(files);
}

Instance::~Instance() {
  if (begun)
    begun->EndSourceFile();
}

bool Instance::run(std::unique_ptr<clang::FrontendAction> action) {
  if (!hasOptions || !compiler.createTarget())
    return false;
  AtomicWidth::set(compiler.getTarget());
  if (!action->BeginSourceFile(compiler, compiler.getFrontendOpts().Inputs.front()))
    return false;
  begun = std::move(action);
  llvm::consumeError(begun->Execute());
  return true;
}

} // namespace clc::frontend
