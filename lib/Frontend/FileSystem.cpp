#include "Frontend/FileSystem.h"

#include "Frontend/BuiltinHeaders.h"
#include "Support/File.h"
#include "Support/Limits.h"
#include "Support/Text.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>

#include <deque>

namespace clc::frontend {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;
using llvm::vfs::Status;

/// Rewrites `#include "sub\file.h"`, as typed on Windows, in place. Doing it in the text keeps
/// that header's own includes relative to its folder.
void straightenIncludePaths(std::string &text) {
  constexpr llvm::StringRef keyword = "include";
  llvm::StringRef view = text;
  for (std::size_t at = 0; (at = view.find('\\', at)) != llvm::StringRef::npos; ++at) {
    if (view.substr(at + 1, 1).find_first_of("\r\n") == 0)
      continue;
    llvm::StringRef before = view.slice(view.rfind('\n', at) + 1, at).ltrim();
    bool isDirective = before.consume_front("#");
    before = before.ltrim();
    if (!isDirective || !before.consume_front(keyword)) {
      at = std::min(view.find('\n', at), view.size());
      continue;
    }
    before = before.ltrim();
    if ((before.consume_front("\"") || before.consume_front("<")) &&
        before.find_first_of("\">") == llvm::StringRef::npos)
      text[at] = '/';
  }
}

std::string normalized(llvm::StringRef name) {
  llvm::SmallString<256> clean(name);
  path::remove_dots(clean, /*remove_dot_dot=*/true);
  return std::string(clean);
}

struct Entry {
  std::error_code error = std::make_error_code(std::errc::no_such_file_or_directory);
  fs::UniqueID identity;
  std::optional<std::string_view> text; ///< Followed by a NUL. A folder has none.
};

class OpenFile final : public llvm::vfs::File {
public:
  OpenFile(Status status, std::string_view text) : fileStatus(std::move(status)), text(text) {}

  llvm::ErrorOr<Status> status() override { return fileStatus; }
  std::error_code close() override { return {}; }
  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const llvm::Twine &name, int64_t,
                                                               bool, bool) override {
    return llvm::MemoryBuffer::getMemBuffer(text, name.str());
  }

private:
  Status fileStatus;
  std::string_view text;
};

class JobFileSystem final : public llvm::vfs::FileSystem {
public:
  JobFileSystem(const Job &job, JobResult &result) : job(job), result(result) {
    llvm::StringRef source = job.source.name;
    entries[source] = inMemory(source, keep(job.source.text));
    llvm::StringRef folder = path::parent_path(source);
    if (folder.empty())
      folder = ".";
    // A source from memory may name a folder that isn't there.
    for (llvm::StringRef name : {folder, llvm::StringRef(".")})
      entries[name] = inMemory(name, std::nullopt);
    // A given header also wins over a file beside the source, where Clang would look first.
    for (const TextFile &header : job.headers)
      entries.try_emplace((folder + "/" + header.name).str());
  }

  llvm::ErrorOr<Status> status(const llvm::Twine &name) override {
    std::string spelled = name.str();
    const Entry &entry = find(spelled);
    if (entry.error)
      return entry.error;
    return Status(spelled, entry.identity, {}, 0, 0, entry.text ? entry.text->size() : 0,
                  entry.text ? fs::file_type::regular_file : fs::file_type::directory_file,
                  fs::all_read);
  }

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &name) override {
    auto found = status(name);
    if (!found)
      return found.getError();
    if (found->isDirectory())
      return std::make_error_code(std::errc::is_a_directory);
    return std::make_unique<OpenFile>(*found, *find(name.str()).text);
  }

  llvm::vfs::directory_iterator dir_begin(const llvm::Twine &, std::error_code &error) override {
    error = std::make_error_code(std::errc::operation_not_supported);
    return {};
  }

  std::error_code setCurrentWorkingDirectory(const llvm::Twine &) override {
    return std::make_error_code(std::errc::operation_not_supported);
  }

  llvm::ErrorOr<std::string> getCurrentWorkingDirectory() const override {
    return job.workingDirectory;
  }

private:
  const Entry &find(llvm::StringRef name) {
    auto [position, isNew] = entries.try_emplace(name);
    if (isNew)
      position->second = load(name);
    return position->second;
  }

  Entry load(llvm::StringRef name) {
    std::string clean = normalized(name);
    auto [folder, rest] = llvm::StringRef(clean).split('/');
    if (std::string_view(folder) == builtinFolder)
      return loadBuiltin(clean, rest);
    if (std::string_view(folder) == givenHeaderFolder)
      return loadGiven(clean, rest);
    return loadFromDisk(name.str());
  }

  static Entry loadBuiltin(llvm::StringRef fullName, llvm::StringRef name) {
    if (name.empty() || name == "clc-tools")
      return inMemory(fullName, std::nullopt);
    auto text = builtinHeader(name);
    return text ? inMemory(fullName, text) : Entry{};
  }

  Entry loadGiven(llvm::StringRef fullName, llvm::StringRef name) {
    for (const TextFile &header : job.headers) {
      std::string candidate = normalized(header.name);
      if (candidate == name)
        return inMemory(fullName, keep(header.text));
      if (name.empty() || candidate.starts_with(name.str() + "/"))
        return inMemory(fullName, std::nullopt);
    }
    return {};
  }

  Entry loadFromDisk(const std::string &name) {
    std::string absolute = path::is_absolute(name) || job.workingDirectory.empty()
                               ? name
                               : job.workingDirectory + "/" + name;
    FileAccess &access = result.accesses.emplace_back(FileAccess{name});
    fs::file_status status;
    if (fs::status(absolute, status))
      return {};
    Entry entry{{}, status.getUniqueID()};
    if (fs::is_directory(status)) {
      access.found = FileAccess::Found::Directory;
      return entry;
    }

    access.found = FileAccess::Found::File;
    auto text = readFile(absolute, limits::sourceSize);
    if (text) {
      access.found = FileAccess::Found::FileContents;
      access.contents = hashBytes(*text);
      text = decodeText(name, std::move(*text));
    }
    // On an error, an empty text keeps Clang from taking another header of the name.
    append(result.diagnostics, text.diagnostics());
    entry.text = keep(text ? std::move(*text) : "");
    return entry;
  }

  static Entry inMemory(llvm::StringRef name, std::optional<std::string_view> text) {
    constexpr std::uint64_t noDevice = ~std::uint64_t{0} - 2;
    return {{}, {noDevice, hashBytes(name).low}, text};
  }

  std::string_view keep(std::string text) {
    straightenIncludePaths(text);
    return texts.emplace_back(std::move(text));
  }

  const Job &job;
  JobResult &result;
  llvm::StringMap<Entry> entries;
  std::deque<std::string> texts;
};

} // namespace

Files createFileSystem(const Job &job, JobResult &result) { return new JobFileSystem(job, result); }

} // namespace clc::frontend
