/* For LD_PRELOAD: makes the writing of cache entries go wrong in the way that $FAULT names. File
   modes can't do that, since they don't hold for root. */

#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static int entry = -1;

static int faultIs(const char *name) { return strcmp(getenv("FAULT"), name) == 0; }

int openat(int folder, const char *path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  int mode = (flags & O_CREAT) ? va_arg(rest, int) : 0;
  va_end(rest);
  if (faultIs("read-only") && folder != AT_FDCWD && (flags & O_CREAT)) {
    errno = EROFS;
    return -1;
  }
  int descriptor = (int)syscall(SYS_openat, folder, path, flags, mode);
  /* The list of known workers is written under a key of zeros. */
  if (folder != AT_FDCWD && strstr(path, ".partial") && strspn(path, "0") < 32)
    entry = descriptor;
  return descriptor;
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
