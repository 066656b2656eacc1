// NOLINTNEXTLINE(bugprone-reserved-identifier)
#define _GNU_SOURCE // For dladdr, mkostemp, flock and secure_getenv.

#include "System.h"

#include "Text.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

//===-- Places ----------------------------------------------------------------------------===//

const char *clc_system_variable(const char *name) { return secure_getenv(name); }

char *clc_copy_variable(const char *name) {
  const char *value = clc_system_variable(name);
  return value ? strdup(value) : NULL;
}

void clc_list_variables(void (*visit)(const char *name, const char *value, void *), void *data) {
  for (char **entry = environ; entry && *entry; ++entry) {
    char name[256];
    size_t size = strcspn(*entry, "=");
    snprintf(name, sizeof name, "%.*s", (int)size, *entry);
    if ((*entry)[size])
      visit(name, *entry + size + 1, data);
  }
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

//===-- Libraries -------------------------------------------------------------------------===//

void *clc_load_library(const char *name) {
  void *library = dlopen(name, RTLD_LAZY | RTLD_GLOBAL);
  dlerror(); // The application must not find our failed look-ups there.
  return library;
}

AnyFunction *clc_find_function(void *library, const char *name) {
  // ISO C has no cast from an object pointer to a function pointer.
  union {
    void *address;
    AnyFunction *function;
  } found = {dlsym(RTLD_DEFAULT, name)};
  if (!found.address && library)
    found.address = dlsym(library, name);
  dlerror();
  return found.function;
}

typedef struct Stamping {
  uintptr_t address;
  DriverStamp *stamp;
} Stamping;

/// Null if the library has no such segment.
static const char *findSegment(const struct dl_phdr_info *library, ElfW(Word) type, size_t *index,
                               size_t *size) {
  while (*index < library->dlpi_phnum) {
    const ElfW(Phdr) *segment = &library->dlpi_phdr[(*index)++];
    *size = segment->p_memsz;
    if (segment->p_type == type)
      // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as integers.
      return (const char *)(library->dlpi_addr + segment->p_vaddr);
  }
  return NULL;
}

static bool addBuildId(const struct dl_phdr_info *library, Digest *digest) {
  size_t index = 0, size;
  for (const char *notes; (notes = findSegment(library, PT_NOTE, &index, &size));)
    for (size_t at = 0; at + sizeof(ElfW(Nhdr)) <= size;) {
      ElfW(Nhdr) note;
      memcpy(&note, notes + at, sizeof note);
      size_t value = at + sizeof note + (note.n_namesz + 3) / 4 * 4;
      at = value + (note.n_descsz + 3) / 4 * 4;
      if (note.n_type == NT_GNU_BUILD_ID && note.n_namesz == sizeof ELF_NOTE_GNU && at <= size) {
        *digest = clc_digest(*digest, notes + value, note.n_descsz);
        return true;
      }
    }
  return false;
}

static int stampIfItHolds(struct dl_phdr_info *library, size_t infoSize, void *data) {
  (void)infoSize;
  const Stamping *stamping = data;
  bool holdsIt = false;
  size_t index = 0, size;
  for (const char *start; (start = findSegment(library, PT_LOAD, &index, &size));)
    holdsIt |= stamping->address - (uintptr_t)start < size;
  DriverStamp *stamp = stamping->stamp;
  if (!holdsIt || addBuildId(library, &stamp->build))
    return holdsIt;

  // Hashing all the code would take longer than a hit. This table ends with the addresses of the
  // last functions, which move when any code or constant before them grows or shrinks.
  enum { Tail = 16 << 10 };
  index = 0;
  const char *functions = findSegment(library, PT_GNU_EH_FRAME, &index, &size);
  if (functions)
    stamp->build = clc_digest(stamp->build, functions + (size > Tail ? size - Tail : 0),
                              size > Tail ? Tail : size);
  struct stat status = {0};
  stat(library->dlpi_name, &status);
  int64_t facts[] = {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
  stamp->files = clc_digest(stamp->files, facts, sizeof facts);
  return true;
}

static void stampLibrary(const void *address, DriverStamp *stamp) {
  if (address)
    dl_iterate_phdr(stampIfItHolds, &(Stamping){(uintptr_t)address, stamp});
}

/// Intel's GPU driver loads its compiler when it first needs it, and keeps it.
static void stampIntelGpuCompiler(DriverStamp *stamp) {
  static const char *const names[] = {"libigc.so.1", "libigc.so.2"};
  for (size_t i = 0; i < sizeof names / sizeof *names; ++i) {
    void *library = dlopen(names[i], RTLD_LAZY);
    stampLibrary(library ? dlsym(library, "CIFCreateMain") : NULL, stamp);
  }
}

DriverStamp clc_stamp_driver(const void *function) {
  // Of LLVM, Clang and Intel's front end, where the driver links to them.
  static const char *const compilers[] = {
      "LLVMContextCreate", "_ZN5clang19getClangFullVersionB5cxx11Ev", "CheckCompileOptions"};
  DriverStamp stamp = {0};
  Dl_info place;
  if (!function || !dladdr(function, &place))
    return stamp;
  stampLibrary(function, &stamp);
  void *driver = dlopen(place.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  for (size_t i = 0; driver && i < sizeof compilers / sizeof *compilers; ++i)
    stampLibrary(dlsym(driver, compilers[i]), &stamp);
  if (driver)
    dlclose(driver);
  if (strstr(place.dli_fname, "libigdrcl"))
    stampIntelGpuCompiler(&stamp);
  dlerror(); // The application must not find our failed look-ups there.
  const char *slash = strrchr(place.dli_fname, '/');
  stamp.folder = slash ? strndup(place.dli_fname, (size_t)(slash - place.dli_fname)) : NULL;
  return stamp;
}

//===-- Threads ---------------------------------------------------------------------------===//

struct Mutex {
  pthread_mutex_t handle;
};

Mutex *clc_mutex_create(void) {
  Mutex *mutex = malloc(sizeof *mutex);
  if (mutex && pthread_mutex_init(&mutex->handle, NULL) == 0)
    return mutex;
  free(mutex);
  return NULL;
}

void clc_mutex_destroy(Mutex *mutex) {
  if (mutex)
    pthread_mutex_destroy(&mutex->handle);
  free(mutex);
}

void clc_mutex_lock(Mutex *mutex) { pthread_mutex_lock(&mutex->handle); }

void clc_mutex_unlock(Mutex *mutex) { pthread_mutex_unlock(&mutex->handle); }

void clc_call_once(bool *isDone, void (*function)(void)) {
  static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  if (__atomic_load_n(isDone, __ATOMIC_ACQUIRE))
    return;
  pthread_mutex_lock(&mutex);
  if (!*isDone)
    function();
  __atomic_store_n(isDone, true, __ATOMIC_RELEASE);
  pthread_mutex_unlock(&mutex);
}

unsigned clc_processor_count(void) {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
    return (unsigned)CPU_COUNT(&allowed);
  long online = sysconf(_SC_NPROCESSORS_ONLN);
  return online > 0 ? (unsigned)online : 1;
}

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
    if (queue->finish)
      queue->finish(index, queue->data);
  }
  pthread_mutex_unlock(&queue->mutex);
  return NULL;
}

void clc_run_in_parallel(size_t count, unsigned threads, ParallelStep *work, ParallelStep *finish,
                         void *data) {
  size_t wanted = threads ? threads : clc_processor_count();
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
