#include "Database.h"

#include "Common/Streams.h"
#include "Compiler/Compile/EditorCommands.h"
#include "Support/FolderLock.h"
#include "Support/Text.h"

#include <nlohmann/json.hpp>

#include <filesystem>

namespace clc::tool {
namespace {

using Json = nlohmann::ordered_json;

std::string textOf(const Json &entry, int indent) {
  return entry.dump(indent, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
}

/// Each of ours takes one line.
std::vector<std::string> entriesOf(const std::vector<EditorCommand> &commands) {
  std::vector<std::string> entries;
  entries.reserve(commands.size());
  for (const auto &[directory, file, arguments] : commands)
    entries.push_back(
        textOf({{"directory", directory}, {"file", file}, {"arguments", arguments}}, -1));
  return entries;
}

Status updateDatabase(const std::filesystem::path &path,
                      const std::vector<EditorCommand> &commands) {
  // A parallel build has many writers.
  Result<Descriptor> lock = lockFolderOf(path);
  if (!lock)
    return lock.diagnostics();
  Result<std::string> old = fingerprintOf(path).empty() ? std::string() : readTextFile(path);
  if (!old)
    return old.diagnostics();
  Json database = old->empty() ? Json::array() : Json::parse(*old, nullptr, false);
  if (!database.is_array())
    return inputError(path.native(), "not a compilation database, which is a JSON array");

  std::vector<std::string> entries;
  for (const Json &entry : database) {
    auto isReplaced = [&](const EditorCommand &command) { return entry["file"] == command.file; };
    if (!entry.contains("file") || std::ranges::none_of(commands, isReplaced))
      entries.push_back(textOf(entry, entry.contains("arguments") ? -1 : 2));
  }
  std::ranges::move(entriesOf(commands), std::back_inserter(entries));
  return writeFile(path, "[\n" + join(entries, ",\n") + "\n]\n");
}

} // namespace

Status writeEditorCommands(const std::string &path, const Batch &batch,
                           const CompilerSettings &settings) {
  CompileRequest request;
  // An editor can only search, so it finds a given header if the file has the header's name.
  for (std::size_t i = 0; i < batch.headers.size(); ++i)
    if (std::string file = std::filesystem::absolute(batch.headerPaths[i]);
        file.ends_with('/' + batch.headers[i].name))
      request.options.push_back("-I" + file.substr(0, file.size() - batch.headers[i].name.size()));
  request.options.insert(request.options.end(), batch.options.begin(), batch.options.end());
  for (const Task &task : batch.tasks) {
    if (path != "-" && (path == task.output || path == task.depfile))
      return usageError("'" + path + "' is both the file of -MJ and another output");
    for (const auto &inputs : {std::cref(task.sources), std::cref(batch.headerPaths)})
      if (Status distinct = refuseToOverwrite(path, inputs); !distinct)
        return distinct;
    for (const std::string &source : task.sources)
      if (source != "-")
        request.sources.push_back({source, ""});
  }

  Session session(settings);
  Result<std::vector<EditorCommand>> commands = editorCommands(session, request);
  if (!commands)
    return commands.diagnostics();
  if (std::filesystem::path(path).filename() == "compile_commands.json")
    return updateDatabase(path, *commands);
  std::string text;
  for (const std::string &entry : entriesOf(*commands))
    text += entry + ",\n";
  return writeOutput(path, text);
}

} // namespace clc::tool
