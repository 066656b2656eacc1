#include "Frontend/EditorFlags.h"

#include "Frontend/FileSystem.h"
#include "Frontend/Invocation.h"

#include <algorithm>

namespace clc::frontend {

std::vector<std::string> editorFlags(const Job &job) {
  // The rest concerns code generation, and differs between versions of Clang.
  constexpr std::string_view withValue[] = {"-x", "-D", "-I", "-isystem", "-include"};
  constexpr std::string_view joined[] = {"-D", "-U", "-W", "-w", "-pedantic", "-cl-std="};
  constexpr std::string_view forCompiler[] = {"-cl-", "-fdeclare-opencl-builtins", "-fgnu-keywords",
                                              "-ffreestanding"};

  std::vector<std::string> flags = {job.target.addressBits == 32 ? "--target=spir"
                                                                 : "--target=spir64",
                                    "-cl-no-stdinc", "-nostdlibinc"};
  std::vector<std::string> arguments = clangArguments(job);
  for (auto next = arguments.begin(); next != arguments.end(); ++next) {
    const std::string &argument = *next;
    auto startsIt = [&](std::string_view prefix) { return argument.starts_with(prefix); };
    if (std::ranges::count(withValue, argument) > 0) {
      if (!(++next)->starts_with(builtinFolder))
        flags.insert(flags.end(), {argument, *next});
    } else if (std::ranges::any_of(joined, startsIt)) {
      flags.push_back(argument);
    } else if (std::ranges::any_of(forCompiler, startsIt)) {
      flags.insert(flags.end(), {"-Xclang", argument});
    }
  }
  return flags;
}

} // namespace clc::frontend
