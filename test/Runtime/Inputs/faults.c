// For LD_PRELOAD: makes the writing of cached binaries go wrong in the way that $FAULT names. File
// modes can't do that, since they don't hold for root.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static int entry = -1;

static int faultIs(const char *name) { return strcmp(getenv("FAULT"), name) == 0; }

int mkostemp64(char *path, int flags) {
  int (*real)(char *, int) = (int (*)(char *, int))dlsym(RTLD_NEXT, "mkostemp64");
  if (!strstr(path, ".clbin"))
    return real(path, flags);
  if (!faultIs("read-only"))
    return entry = real(path, flags);
  errno = EROFS;
  return -1;
}

ssize_t write(int descriptor, const void *bytes, size_t size) {
  if (descriptor != entry)
    return syscall(SYS_write, descriptor, bytes, size);
  entry = -1;
  syscall(SYS_write, descriptor, bytes, size / 2);
  if (faultIs("kill"))
    raise(SIGKILL);
  errno = ENOSPC;
  return -1;
}
