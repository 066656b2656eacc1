#include "Cache/RemoteStore.h"

#include <fmt/core.h>

#include <utility>

namespace clc::cache {
namespace {

constexpr long statusOk = 200;
constexpr long statusNotFound = 404;

bool isSuccess(long status) { return status / 100 == 2; }
bool isRefusal(long status) { return status / 100 == 4; }

std::string describeStatus(long status) { return fmt::format("HTTP status {}", status); }

} // namespace

RemoteStore::RemoteStore(RemoteSettings remote)
    : settings(std::move(remote)), reading(!settings.url.empty()),
      writing(reading && !settings.readOnly) {
  settings.url.erase(settings.url.find_last_not_of('/') + 1);
}

std::optional<std::string> RemoteStore::read(const Digest &key) {
  std::optional<HttpResponse> response = request(key, std::nullopt);
  if (!response || response->status != statusOk)
    return std::nullopt;
  return std::move(response->body);
}

void RemoteStore::write(const Digest &key, std::string_view entry) {
  std::optional<HttpResponse> response = request(key, entry);
  if (response && isRefusal(response->status)) {
    writing = false;
    warn(describeStatus(response->status) + " for an upload", "uploading nothing more");
  }
}

void RemoteStore::reportDamage() {
  reading = false;
  warn("the server sent a damaged entry", "fetching nothing more");
}

Diagnostics RemoteStore::takeWarnings() {
  std::scoped_lock lock(mutex);
  return std::exchange(warnings, {});
}

std::optional<HttpResponse> RemoteStore::request(const Digest &key,
                                                 std::optional<std::string_view> upload) {
  std::unique_lock turn(firstRequest);
  if (hasAnswered)
    turn.unlock();
  if (!(upload ? writing : reading))
    return std::nullopt;

  std::unique_lock lock(mutex);
  if (idleClients.empty())
    idleClients.push_back(std::make_unique<HttpClient>(settings));
  std::unique_ptr<HttpClient> client = std::move(idleClients.back());
  idleClients.pop_back();
  lock.unlock();

  // Servers made for Bazel insist on 64 digits.
  Result<HttpResponse> response =
      client->request(fmt::format("{}/ac/{:0>64}", settings.url, key.hex()), upload);
  if (!response) {
    giveUp(response.diagnostics().front().message);
    return std::nullopt;
  }
  long status = response->status;
  if (!isSuccess(status) && !(upload ? isRefusal(status) : status == statusNotFound)) {
    giveUp(describeStatus(status));
    return std::nullopt;
  }
  hasAnswered = true;
  lock.lock();
  idleClients.push_back(std::move(client));
  return std::move(*response);
}

void RemoteStore::warn(std::string_view problem, std::string_view consequence) {
  std::scoped_lock lock(mutex);
  if (!std::exchange(hasWarned, true))
    warnings.push_back(
        warning({}, fmt::format("shared cache {}: {}; {}", printable(settings.publicUrl()), problem,
                                consequence)));
}

void RemoteStore::giveUp(std::string_view problem) {
  reading = false;
  writing = false;
  warn(problem, "going on without it");
}

} // namespace clc::cache
