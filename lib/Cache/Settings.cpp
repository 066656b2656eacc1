#include "Cache/Settings.h"

#include "runtime/store/FileCache.h"

#include <arpa/inet.h>
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <memory>

namespace clc::cache {
namespace {

std::string variable(const char *name) {
  const char *value = std::getenv(name);
  return value ? value : "";
}

std::string defaultDirectory() {
  std::unique_ptr<char, decltype(&std::free)> path(clc_path_in_user_caches("clc-tools"), std::free);
  return path ? path.get() : "";
}

/// Removes a number between 0 and `limit` from the front of `text`.
std::optional<double> takeNumber(std::string_view &text, double limit) {
  double number = 0;
  auto [end, error] =
      std::from_chars(text.data(), text.data() + text.size(), number, std::chars_format::fixed);
  text.remove_prefix(end - text.data());
  if (error == std::errc() && number > 0 && number <= limit)
    return number;
  return std::nullopt;
}

Diagnostic malformed(const char *name, std::string_view expected) {
  return usageError(
      fmt::format("{} is '{}', but must be {}", name, printable(variable(name)), expected));
}

bool isOneWord(std::string_view text) {
  return std::ranges::none_of(text, [](unsigned char c) { return c <= ' ' || c == 0x7f; });
}

Result<RemoteSettings> remoteFromEnvironment() {
  RemoteSettings remote;
  remote.url = variable("CLC_CACHE_REMOTE");
  if (remote.url.empty())
    return remote;
  // Neither of these two messages shows the value, which may hold a secret.
  if (!(remote.url.starts_with("http://") || remote.url.starts_with("https://")) ||
      !isOneWord(remote.url) || remote.url.find_first_of("?#") != std::string::npos)
    return usageError("CLC_CACHE_REMOTE must be an http:// or https:// URL without a query");
  remote.token = variable("CLC_CACHE_REMOTE_TOKEN");
  remote.token.erase(remote.token.find_last_not_of("\r\n") + 1);
  if (!isOneWord(remote.token))
    return usageError("CLC_CACHE_REMOTE_TOKEN must not hold spaces or control characters");
  remote.caFile = variable("CLC_CACHE_REMOTE_CA_FILE");

  std::string readOnly = variable("CLC_CACHE_REMOTE_READ_ONLY");
  remote.readOnly = readOnly == "1" || readOnly == "true";
  if (!remote.readOnly && !readOnly.empty() && readOnly != "0" && readOnly != "false")
    return malformed("CLC_CACHE_REMOTE_READ_ONLY", "1, 0, true or false");

  if (std::string timeout = variable("CLC_CACHE_REMOTE_TIMEOUT"); !timeout.empty()) {
    std::string_view rest = timeout;
    std::optional<double> seconds = takeNumber(rest, 600);
    if (!seconds || !rest.empty())
      return malformed("CLC_CACHE_REMOTE_TIMEOUT", "a number of seconds up to 600, such as 0.5");
    remote.timeout =
        std::chrono::ceil<std::chrono::milliseconds>(std::chrono::duration<double>(*seconds));
  }
  return remote;
}

} // namespace

std::string RemoteSettings::publicUrl() const {
  std::size_t at = url.rfind('@');
  if (at == std::string::npos)
    return url;
  return url.substr(0, url.find("//") + 2) + url.substr(at + 1);
}

bool RemoteSettings::hasBareSecret() const {
  return url.starts_with("http://") && (!token.empty() || url.find('@') != std::string::npos);
}

bool RemoteSettings::isLoopback() const {
  std::string host = url.substr(url.find("//") + 2);
  host = host.substr(0, host.find('/'));
  // With a second '@' the host is no name below, whichever of them libcurl goes by.
  host.erase(0, host.find('@') + 1);
  if (std::size_t colon = host.find_last_not_of("0123456789");
      colon != host.npos && host[colon] == ':')
    host.erase(colon);
  in_addr address = {};
  return host == "localhost" || host == "[::1]" ||
         (inet_pton(AF_INET, host.c_str(), &address) == 1 &&
          ntohl(address.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET);
}

Result<Settings> settingsFromEnvironment(std::string directory, bool withRemote) {
  Settings settings;
  settings.directory = directory.empty() ? variable("CLC_CACHE_DIR") : std::move(directory);
  if (settings.directory.empty())
    settings.directory = defaultDirectory();

  if (std::string text = variable("CLC_CACHE_MAX_SIZE"); !text.empty()) {
    settings.maxSize = clc_parse_size(text.c_str());
    if (settings.maxSize == 0)
      return malformed("CLC_CACHE_MAX_SIZE", "a size above zero, such as 500M or 2G");
  }

  Result<RemoteSettings> remote = withRemote ? remoteFromEnvironment() : RemoteSettings();
  if (!remote)
    return remote.diagnostics();
  settings.remote = std::move(*remote);
  return settings;
}

} // namespace clc::cache
