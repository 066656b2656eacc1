// The shared store: entries at URL/ac/KEY on an HTTP server. Whatever fails is not tried again,
// and all requests draw on one budget of time, so a bad server costs one warning and one time-out.

#ifndef CLC_CACHE_REMOTESTORE_H
#define CLC_CACHE_REMOTESTORE_H

#include "Cache/Http.h"
#include "Support/Hash.h"

#include <atomic>
#include <mutex>

namespace clc::cache {

/// Safe to call from several threads. Without a URL it holds nothing and takes nothing.
class RemoteStore {
public:
  explicit RemoteStore(RemoteSettings settings);

  std::optional<std::string> read(const Digest &key);
  void write(const Digest &key, std::string_view entry);
  bool takesUploads() const { return writing; }

  /// Ends reading. Writing goes on, so that a good entry replaces the bad one.
  void reportDamage();

  /// The first failure, once.
  Diagnostics takeWarnings();

private:
  std::optional<HttpResponse> request(const Digest &key, std::optional<std::string_view> upload);
  void charge(std::chrono::nanoseconds elapsed, unsigned waitingAtStart);
  void warn(std::string_view problem, std::string_view consequence);
  void giveUp(std::string_view problem);

  RemoteSettings settings;
  std::atomic<bool> reading;
  std::atomic<bool> writing;
  std::atomic<bool> hasAnswered = false;
  /// Held for the whole of the first request, so that only one thread waits for a dead server.
  std::mutex firstRequest;

  std::mutex mutex; ///< Guards the rest.
  std::vector<std::unique_ptr<HttpClient>> idleClients;
  std::chrono::nanoseconds budget;
  unsigned requestsUnderWay = 0;
  bool hasWarned = false;
  Diagnostics warnings;
};

} // namespace clc::cache

#endif
