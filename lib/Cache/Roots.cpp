#include "Cache/Roots.h"

#include <algorithm>
#include <charconv>

namespace clc::cache {
namespace {

/// A marker is a decimal index between two of these, which no path can hold.
constexpr char delimiter = '\0';

bool isWithin(std::string_view path, std::string_view folder) {
  return path.starts_with('/') && path.starts_with(folder) &&
         (path.size() == folder.size() || path[folder.size()] == '/');
}

std::vector<std::string_view> absoluteFolders(const Job &job) {
  std::vector<std::string_view> folders;
  auto addFolder = [&](std::string_view folder) {
    if (folder.starts_with('/'))
      folders.push_back(folder.substr(0, folder.find_last_not_of('/') + 1));
  };
  auto addParent = [&](std::string_view file) { addFolder(file.substr(0, file.rfind('/') + 1)); };
  addParent(job.source.name);
  std::ranges::for_each(job.options.includeDirs, addFolder);
  std::ranges::for_each(job.options.systemIncludeDirs, addFolder);
  std::ranges::for_each(job.options.forcedIncludes, addParent);
  return folders;
}

} // namespace

Roots::Roots(const Job &job) {
  std::vector<std::string_view> named = absoluteFolders(job);
  for (std::string_view folder : named) {
    auto encloses = [&](std::string_view outer) {
      return outer.size() < folder.size() && isWithin(folder, outer);
    };
    if (std::ranges::none_of(named, encloses) && std::ranges::count(folders, folder) == 0)
      folders.emplace_back(folder);
  }
}

std::string Roots::portablePath(std::string_view path) const {
  for (std::size_t index = 0; index < folders.size(); ++index)
    if (isWithin(path, folders[index]))
      return (delimiter + std::to_string(index) + delimiter)
          .append(path.substr(folders[index].size()));
  return std::string(path);
}

std::optional<std::string> Roots::portableText(std::string_view text,
                                               const std::vector<std::string_view> &paths) const {
  std::string portable;
  while (!text.empty()) {
    // Whole paths are matched, so that the root /src is not found inside /usr/src/a.h.
    std::string_view longest;
    for (std::string_view path : paths)
      if (path.size() > longest.size() && text.front() == path.front() && text.starts_with(path))
        longest = path;
    if (!longest.empty()) {
      portable += portablePath(longest);
      text.remove_prefix(longest.size());
      continue;
    }
    auto startsHere = [&](const std::string &root) { return text.starts_with(root); };
    if (text.front() == delimiter || std::ranges::any_of(folders, startsHere))
      return std::nullopt;
    portable += text.front();
    text.remove_prefix(1);
  }
  return portable;
}

std::string Roots::expand(std::string_view portable) const {
  std::string text;
  for (bool inMarker = false; !portable.empty(); inMarker = !inMarker) {
    std::string_view piece = portable.substr(0, portable.find(delimiter));
    portable.remove_prefix(std::min(piece.size() + 1, portable.size()));
    if (!inMarker) {
      text += piece;
      continue;
    }
    std::size_t index = folders.size();
    std::from_chars(piece.data(), piece.data() + piece.size(), index);
    if (index < folders.size())
      text += folders[index];
  }
  return text;
}

} // namespace clc::cache
