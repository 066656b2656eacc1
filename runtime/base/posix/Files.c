// NOLINTNEXTLINE(bugprone-reserved-identifier)
#define _GNU_SOURCE // For mkostemp and flock.

#include "runtime/base/System.h"
#include "runtime/base/Text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

int clc_prepare_folder(const char *path) {
  char *partial = clc_format("%s/", path);
  if (!partial)
    return ENOMEM;
  int error = 0;
  for (char *slash = partial; !error && (slash = strchr(slash + 1, '/'));) {
    *slash = '\0';
    if (mkdir(partial, S_IRWXU) != 0 && errno != EEXIST)
      error = errno;
    *slash = '/';
  }
  if (!error && access(partial, W_OK | X_OK) != 0)
    error = errno;
  free(partial);
  return error;
}

/// Opening follows no link, and does not wait for the writer of a pipe.
static int openToRead(const char *path) {
  return open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
}

static int readPrivate(int file, size_t limit, Bytes *bytes) {
  struct stat status;
  if (fstat(file, &status) != 0)
    return errno;
  if (!S_ISREG(status.st_mode))
    return EINVAL;
  if ((status.st_uid != geteuid() && status.st_uid != 0) || status.st_mode & (S_IWGRP | S_IWOTH))
    return EPERM;
  if ((uint64_t)status.st_size > limit)
    return EFBIG;

  size_t size = (size_t)status.st_size;
  unsigned char *data = malloc(size + 1);
  if (!data)
    return ENOMEM;
  for (size_t done = 0; done < size;) {
    ssize_t count = read(file, data + done, size - done);
    if (count > 0) {
      done += (size_t)count;
    } else if (count == 0 || errno != EINTR) {
      int error = count == 0 ? EIO : errno;
      free(data);
      return error;
    }
  }
  futimens(file, NULL); // A read-only disk refuses, and there nothing is evicted.
  *bytes = (Bytes){data, size};
  return 0;
}

int clc_read_private_file(const char *path, size_t limit, Bytes *bytes) {
  int file = openToRead(path);
  if (file < 0)
    return errno;
  int error = readPrivate(file, limit, bytes);
  close(file);
  return error;
}

void *clc_map_to_read(FILE *file, size_t size) {
  void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fileno(file), 0);
  return bytes == MAP_FAILED ? NULL : bytes;
}

void clc_unmap(void *bytes, size_t size) { munmap(bytes, size); }

static int writeAll(int file, Bytes bytes) {
  for (size_t done = 0; done < bytes.size;) {
    ssize_t count = write(file, bytes.data + done, bytes.size - done);
    if (count >= 0)
      done += (size_t)count;
    else if (errno != EINTR)
      return errno;
  }
  return 0;
}

/// A write past the limit would end the application with SIGXFSZ.
static bool exceedsFileSizeLimit(const Bytes *pieces, size_t count) {
  rlim_t size = 0;
  for (size_t i = 0; i < count; ++i)
    size += pieces[i].size;
  struct rlimit limit;
  return getrlimit(RLIMIT_FSIZE, &limit) == 0 && size > limit.rlim_cur;
}

static int writeAndRename(const char *path, const Bytes *pieces, size_t count) {
  char *partial = clc_format("%s" CLC_PARTIAL_SUFFIX "XXXXXX", path);
  if (!partial)
    return ENOMEM;
  int file = mkostemp(partial, O_CLOEXEC);
  int error = file < 0 ? errno : 0;
  if (file >= 0) {
    flock(file, LOCK_EX); // For clc_is_abandoned: the lock ends with its process.
    for (size_t i = 0; i < count && !error; ++i)
      error = writeAll(file, pieces[i]);
    if (!error && rename(partial, path) != 0)
      error = errno;
    if (error)
      unlink(partial);
    close(file);
  }
  free(partial);
  return error;
}

int clc_replace_file(const char *path, const Bytes *pieces, size_t count) {
  return exceedsFileSizeLimit(pieces, count) ? EFBIG : writeAndRename(path, pieces, count);
}

int clc_remove_file(const char *path) { return remove(path) == 0 ? 0 : errno; }

bool clc_is_abandoned(const char *path) {
  int file = openToRead(path);
  if (file < 0)
    return false;
  // A writer locks its file before the first byte, so a new and empty one may not be locked yet.
  struct stat status;
  bool isAbandoned = flock(file, LOCK_SH | LOCK_NB) == 0 && fstat(file, &status) == 0 &&
                     (status.st_size > 0 || time(NULL) - status.st_mtime > 60);
  close(file);
  return isAbandoned;
}

int clc_list_files(const char *folder, bool (*visit)(const FileInfo *, void *), void *data) {
  DIR *listing = opendir(folder);
  if (!listing)
    return errno;
  for (const struct dirent *entry; (entry = readdir(listing));) {
    struct stat status;
    if (fstatat(dirfd(listing), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
        S_ISREG(status.st_mode) &&
        !visit(&(FileInfo){entry->d_name, (uint64_t)status.st_size,
                           status.st_mtim.tv_sec * INT64_C(1000000000) + status.st_mtim.tv_nsec},
               data))
      break;
  }
  closedir(listing);
  return 0;
}

int clc_file_status(const char *path, FileStatus *result) {
  struct stat status;
  if (stat(path, &status) != 0)
    return errno;
  *result = (FileStatus){{status.st_dev, status.st_ino},
                         (uint64_t)status.st_size,
                         S_ISREG(status.st_mode),
                         S_ISDIR(status.st_mode)};
  return 0;
}
