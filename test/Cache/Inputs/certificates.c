/* For LD_PRELOAD: libcurl finds the system's folder of certificates in ./system. */

#include <dlfcn.h>
#include <string.h>

int X509_STORE_load_path(void *store, const char *path) { // NOLINT(readability-identifier-naming)
  int (*real)(void *, const char *);
  *(void **)&real = dlsym(dlopen("libcrypto.so.3", RTLD_LAZY), "X509_STORE_load_path");
  return real(store, strcmp(path, "/etc/ssl/certs") == 0 ? "system" : path);
}
