/* For LD_PRELOAD: makes the writing of cache entries go wrong in the way that $FAULT names. File
   modes can't do that, since they don't hold for root. */

#define _GNU_SOURCE
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static int entry = -1;

static int faultIs(const char *name) { return strcmp(getenv("FAULT"), name) == 0; }

int mkostemp64(char *pattern, int flags) {
  if (faultIs("read-only")) {
    errno = EROFS;
    return -1;
  }
  int descriptor = mkostemps(pattern, 0, flags);
  if (strstr(pattern, ".entry.partial"))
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
