#include "Cache/Http.h"

#include "Support/Limits.h"

#include <curl/curl.h>
#include <fmt/core.h>

#include <dlfcn.h>

namespace clc::cache {
namespace {

struct Curl {
  decltype(&curl_easy_init) init;
  decltype(&curl_easy_cleanup) cleanup;
  decltype(&curl_easy_setopt) setOption;
  decltype(&curl_easy_perform) perform;
  decltype(&curl_easy_getinfo) getInfo;
  decltype(&curl_easy_strerror) describe;
  decltype(&curl_slist_append) appendToList;
  decltype(&curl_slist_free_all) freeList;
};

/// The library is never unloaded: its TLS libraries leave exit handlers behind.
std::optional<Curl> loadCurl() {
  for (const char *name : {"libcurl.so.4", "libcurl-gnutls.so.4"}) {
    void *library = ::dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    auto bind = [&]<typename Function>(Function &function, const char *symbol) {
      function = reinterpret_cast<Function>(::dlsym(library, symbol));
      return function != nullptr;
    };
    if (Curl curl{};
        library && bind(curl.init, "curl_easy_init") && bind(curl.cleanup, "curl_easy_cleanup") &&
        bind(curl.setOption, "curl_easy_setopt") && bind(curl.perform, "curl_easy_perform") &&
        bind(curl.getInfo, "curl_easy_getinfo") && bind(curl.describe, "curl_easy_strerror") &&
        bind(curl.appendToList, "curl_slist_append") && bind(curl.freeList, "curl_slist_free_all"))
      return curl;
  }
  return std::nullopt;
}

/// Taking fewer bytes than were offered ends the transfer.
std::size_t receive(char *bytes, std::size_t /*one*/, std::size_t count, void *destination) {
  auto &body = *static_cast<std::string *>(destination);
  if (body.size() + count > limits::cacheEntrySize)
    return 0;
  body.append(bytes, count);
  return count;
}

} // namespace

struct HttpClient::Connection {
  Connection(const Curl &curl, const RemoteSettings &settings) : curl(curl), handle(curl.init()) {
    addHeader("Content-Type: application/octet-stream");
    addHeader("Expect:"); // Saves a round trip before each large upload.
    if (!settings.token.empty())
      addHeader("Authorization: Bearer " + settings.token);
    set(CURLOPT_HTTPHEADER, headers);
    set(CURLOPT_USERAGENT, "clc-tools");
    set(CURLOPT_NOSIGNAL, 1L);
#if CURL_AT_LEAST_VERSION(7, 87, 0)
    set(CURLOPT_QUICK_EXIT, 1L); // Otherwise a name look-up that hangs outlasts the time-out.
#endif
    set(CURLOPT_WRITEFUNCTION, &receive);
    if (settings.hasBareSecret())
      set(CURLOPT_NOPROXY, "*"); // A proxy could read it.
    if (!settings.caFile.empty()) {
      set(CURLOPT_CAINFO, settings.caFile.c_str());
      // No folder of certificates. To a recent libcurl, a null pointer means the system's.
      set(CURLOPT_CAPATH, "/dev/null");
    }
  }
  Connection(const Connection &) = delete;
  Connection &operator=(const Connection &) = delete;
  ~Connection() {
    curl.cleanup(handle);
    curl.freeList(headers);
  }

  template <typename Value>
  void set(CURLoption option, Value value) {
    curl.setOption(handle, option, value);
  }
  void addHeader(const std::string &line) { headers = curl.appendToList(headers, line.c_str()); }

  Curl curl;
  CURL *handle;
  curl_slist *headers = nullptr;
};

HttpClient::HttpClient(const RemoteSettings &settings) : settings(settings) {}
HttpClient::~HttpClient() = default;

Result<HttpResponse> HttpClient::request(const std::string &url,
                                         std::optional<std::string_view> upload,
                                         std::chrono::milliseconds timeout) {
  if (settings.hasBareSecret() && !settings.isLoopback())
    return inputError({}, "a token or a password is sent only over https:// or to localhost");
  if (!connection) {
    std::optional<Curl> curl = loadCurl();
    if (!curl)
      return inputError({}, "libcurl is not installed");
    connection = std::make_unique<Connection>(*curl, settings);
  }
  HttpResponse response;
  connection->set(CURLOPT_URL, url.c_str());
  connection->set(CURLOPT_TIMEOUT_MS, static_cast<long>(timeout.count()));
  connection->set(CURLOPT_WRITEDATA, &response.body);
  connection->set(CURLOPT_CUSTOMREQUEST, upload ? "PUT" : "GET");
  if (upload) {
    // Unlike a read callback, this lets libcurl send again over a fresh connection.
    connection->set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(upload->size()));
    connection->set(CURLOPT_POSTFIELDS, static_cast<const void *>(upload->data()));
  } else {
    connection->set(CURLOPT_HTTPGET, 1L);
  }

  const Curl &curl = connection->curl;
  CURLcode code = curl.perform(connection->handle);
  if (code == CURLE_OPERATION_TIMEDOUT)
    return inputError({}, fmt::format("{} within {} ms",
                                      timeout == settings.timeout ? "no answer" : "too few answers",
                                      settings.timeout.count()));
  // The fixed text of the code, since the detailed message may quote the URL with its password.
  if (code != CURLE_OK)
    return inputError({}, curl.describe(code));
  curl.getInfo(connection->handle, CURLINFO_RESPONSE_CODE, &response.status);
  return response;
}

} // namespace clc::cache
