// NOLINTNEXTLINE(bugprone-reserved-identifier)
#define _GNU_SOURCE // For mkostemp, flock and secure_getenv.

#include "System.h"

#include "Text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

//===-- Places ----------------------------------------------------------------------------===//

const char *clc_system_variable(const char *name) { return secure_getenv(name); }

char *clc_copy_variable(const char *name) {
  const char *value = clc_system_variable(name);
  return value ? strdup(value) : NULL;
}

char *clc_path_in_user_caches(const char *name) {
  // The XDG specification has a relative path ignored.
  const char *base = clc_system_variable("XDG_CACHE_HOME");
  if (base && *base == '/')
    return clc_format("%s/%s", base, name);
  const char *home = clc_system_variable("HOME");
  return home && *home == '/' ? clc_format("%s/.cache/%s", home, name) : NULL;
}

char *clc_absolute_path(const char *path) {
  if (*path == '/')
    return strdup(path);
  char *current = getcwd(NULL, 0);
  char *absolute = current ? clc_format("%s/%s", current, path) : NULL;
  free(current);
  return absolute;
}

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

//===-- Files -----------------------------------------------------------------------------===//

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
  if (exceedsFileSizeLimit(pieces, count))
    return EFBIG;
  int error = writeAndRename(path, pieces, count);
  // In the moment before its lock, another process can take the partial file for abandoned.
  return error == ENOENT ? writeAndRename(path, pieces, count) : error;
}

int clc_remove_file(const char *path) { return remove(path) == 0 ? 0 : errno; }

bool clc_is_abandoned(const char *path) {
  int file = openToRead(path);
  if (file < 0)
    return false;
  bool isUnlocked = flock(file, LOCK_SH | LOCK_NB) == 0;
  close(file);
  return isUnlocked;
}

int clc_list_files(const char *folder, void (*visit)(const FileInfo *, void *), void *data) {
  DIR *listing = opendir(folder);
  if (!listing)
    return errno;
  for (const struct dirent *entry; (entry = readdir(listing));) {
    struct stat status;
    if (fstatat(dirfd(listing), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
        S_ISREG(status.st_mode))
      visit(&(FileInfo){entry->d_name, (uint64_t)status.st_size,
                        status.st_mtim.tv_sec * INT64_C(1000000000) + status.st_mtim.tv_nsec},
            data);
  }
  closedir(listing);
  return 0;
}

//===-- Threads ---------------------------------------------------------------------------===//

typedef struct Queue {
  size_t next, count;
  ParallelStep *work, *finish;
  void *data;
  pthread_mutex_t mutex;
} Queue;

static void *serve(void *argument) {
  Queue *queue = argument;
  pthread_mutex_lock(&queue->mutex);
  while (queue->next < queue->count) {
    size_t index = queue->next++;
    pthread_mutex_unlock(&queue->mutex);
    queue->work(index, queue->data);
    pthread_mutex_lock(&queue->mutex);
    queue->finish(index, queue->data);
  }
  pthread_mutex_unlock(&queue->mutex);
  return NULL;
}

void clc_run_in_parallel(size_t count, unsigned threads, ParallelStep *work, ParallelStep *finish,
                         void *data) {
  long processors = sysconf(_SC_NPROCESSORS_ONLN);
  size_t wanted = threads ? threads : processors > 0 ? (size_t)processors : 1;
  if (wanted > count)
    wanted = count;

  // This thread works too, so the steps get done even if no other can be started.
  Queue queue = {0, count, work, finish, data, PTHREAD_MUTEX_INITIALIZER};
  pthread_t *others = wanted > 1 ? calloc(wanted - 1, sizeof *others) : NULL;
  size_t started = 0;
  while (others && started + 1 < wanted &&
         pthread_create(&others[started], NULL, serve, &queue) == 0)
    ++started;
  serve(&queue);
  while (started > 0)
    pthread_join(others[--started], NULL);
  free(others);
  pthread_mutex_destroy(&queue.mutex);
}
