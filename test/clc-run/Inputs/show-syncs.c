// Preloaded, prints each sync and each rename.

#define _GNU_SOURCE
#include <stdio.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

int fsync(int file) {
  struct stat status;
  fstat(file, &status);
  fprintf(stderr, "sync of a %s\n", S_ISDIR(status.st_mode) ? "folder" : "file");
  return syscall(SYS_fsync, file);
}

int renameat(int from, const char *old, int to, const char *new) {
  fprintf(stderr, "rename to %s\n", new);
  return syscall(SYS_renameat2, from, old, to, new, 0);
}
