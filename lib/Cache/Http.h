// GET and PUT through libcurl, which is loaded at the first request: with its dependencies it takes
// longer to load than a local hit takes in all.

#ifndef CLC_CACHE_HTTP_H
#define CLC_CACHE_HTTP_H

#include "Cache/Settings.h"

#include <memory>

namespace clc::cache {

struct HttpResponse {
  long status = 0;
  std::string body;
};

/// Makes one request at a time, and keeps its connection for the next. Follows no redirect, so the
/// token goes to the named server alone.
class HttpClient {
public:
  explicit HttpClient(const RemoteSettings &settings);
  ~HttpClient();

  /// A GET, or a PUT if there is an upload. An error means that no whole answer came.
  Result<HttpResponse> request(const std::string &url, std::optional<std::string_view> upload,
                               std::chrono::milliseconds timeout);

private:
  struct Connection;

  const RemoteSettings &settings;
  std::unique_ptr<Connection> connection;
};

} // namespace clc::cache

#endif
