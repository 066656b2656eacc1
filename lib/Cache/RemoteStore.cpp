#include "Cache/RemoteStore.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace clc::cache {
namespace {

constexpr long statusOk = 200;
constexpr long statusNotFound = 404;

/// What a request may take free of charge, so that a healthy server serves any number of them.
constexpr std::chrono::milliseconds allowance{100};

bool isSuccess(long status) { return status / 100 == 2; }

std::string describeStatus(long status) { return fmt::format("HTTP status {}", status); }

} // namespace

RemoteStore::RemoteStore(RemoteSettings remote)
    : settings(std::move(remote)), reading(!settings.url.empty()),
      writing(reading && !settings.readOnly), budget(settings.timeout) {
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
  if (response && !isSuccess(response->status)) {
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
  auto timeout = std::chrono::ceil<std::chrono::milliseconds>(budget);
  unsigned waiting = ++requestsUnderWay;
  lock.unlock();

  auto start = std::chrono::steady_clock::now();
  // Servers made for Bazel insist on 64 digits, and spread their files by the first ones.
  Result<HttpResponse> response =
      client->request(fmt::format("{0}/ac/{1}{1}", settings.url, key.hex()), upload, timeout);
  charge(std::chrono::steady_clock::now() - start, waiting);
  if (!response) {
    giveUp(response.diagnostics().front().message);
    return std::nullopt;
  }
  long status = response->status;
  if (!upload && !isSuccess(status) && status != statusNotFound) {
    giveUp(describeStatus(status));
    return std::nullopt;
  }
  hasAnswered = true;
  lock.lock();
  idleClients.push_back(std::move(client));
  return std::move(*response);
}

void RemoteStore::charge(std::chrono::nanoseconds elapsed, unsigned waitingAtStart) {
  std::scoped_lock lock(mutex);
  // Requests that overlap hold the command up only once.
  unsigned waiting = std::max(waitingAtStart, requestsUnderWay--);
  // To libcurl, a time-out of zero is none.
  budget = std::clamp<std::chrono::nanoseconds>(budget - (elapsed - allowance) / waiting,
                                                std::chrono::nanoseconds(1), settings.timeout);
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
