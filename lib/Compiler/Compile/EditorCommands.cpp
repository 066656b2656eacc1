#include "Compiler/Compile/EditorCommands.h"

#include "Compiler/Compile/Bundle.h"
#include "Compiler/Compile/Plan.h"

#include <filesystem>

namespace clc {

Result<std::vector<EditorCommand>> editorCommands(Session &session, const CompileRequest &request) {
  Result<CompileArguments> arguments = parseCompileArguments(request.options);
  if (!arguments)
    return arguments.diagnostics();
  std::vector<EditorCommand> commands;
  if (arguments->bundle) {
    for (const CompileRequest &part : splitBundle(request, *arguments)) {
      Result<std::vector<EditorCommand>> own = editorCommands(session, part);
      if (!own)
        return own;
      commands.insert(commands.end(), own->begin(), own->end());
    }
    return commands;
  }
  Result<std::vector<PlannedBuild>> builds = planBuilds(session, request, *arguments);
  if (!builds)
    return builds.diagnostics();

  // The worker has these built in; the copies beside it are for editors.
  std::string headers =
      (std::filesystem::path(findWorker()).parent_path() / "include").lexically_normal();
  for (Job &job : builds->front().jobs) {
    job.options.output = OutputKind::EditorFlags;
    job.wantsFlatSource = false;
    JobResult result = session.compile(job);
    auto flags = deserialize<Arguments>(result.output);
    if (!flags)
      return result.diagnostics;
    std::string file =
        (std::filesystem::path(job.workingDirectory) / job.source.name).lexically_normal();
    flags->insert(flags->begin(), {"clang", "-include", headers + "/clc-tools/editor.clh"});
    flags->insert(flags->end(), {"-isystem", headers, "-c", file});
    commands.push_back({job.workingDirectory, std::move(file), std::move(*flags)});
  }
  return commands;
}

} // namespace clc
