// All that the runtime asks of the operating system. The folders posix and windows define these.
// A call that returns an int gives 0, or an errno value. On Windows, paths are UTF-8.

#ifndef CLC_RUNTIME_BASE_SYSTEM_H
#define CLC_RUNTIME_BASE_SYSTEM_H

#include "Hash.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Bytes {
  unsigned char *data;
  size_t size;
} Bytes;

/// Null if it is not set, or if the process has more rights than the user who set it. The caller
/// frees it.
char *clc_copy_variable(const char *name);

#ifdef _WIN32
#define CLC_SLASHES "/\\"
#define CLC_PATH_LIST_SEPARATOR ";"
#else
#define CLC_SLASHES "/"
#define CLC_PATH_LIST_SEPARATOR ":"
/// The same, borrowed.
const char *clc_system_variable(const char *name);
#endif

/// Calls `visit` for each variable of the environment.
void clc_list_variables(void (*visit)(const char *name, const char *value, void *), void *data);

/// The absolute path of `name` in the user's folder for caches. The caller frees it. Null if there
/// is no such folder.
char *clc_path_in_user_caches(const char *name);

/// The caller frees the result, which is null on failure.
char *clc_absolute_path(const char *path);

/// Makes the folder and its parents, for this user alone, and checks that it takes new files.
int clc_prepare_folder(const char *path);

/// Reads a regular file of at most `limit` bytes, and marks it as used now. Gives EPERM if another
/// user could have written it. The caller frees the data.
int clc_read_private_file(const char *path, size_t limit, Bytes *bytes);

/// The system reads the bytes as they are used, also once the file is closed. On failure the result
/// is null, and errno is set.
void *clc_map_to_read(FILE *file, size_t size);
void clc_unmap(void *bytes, size_t size);

/// What clc_replace_file adds to a path while it writes, before six characters of its choice.
#define CLC_PARTIAL_SUFFIX ".partial-"

/// Writes the pieces to a file for this user alone, which appears at `path` whole or not at all.
int clc_replace_file(const char *path, const Bytes *pieces, size_t count);

int clc_remove_file(const char *path);

/// Whether the process that began this partial file has died.
bool clc_is_abandoned(const char *path);

typedef struct FileInfo {
  const char *name;
  uint64_t size;
  int64_t lastUse; ///< In nanoseconds.
} FileInfo;

/// Calls `visit` for each regular file of the folder, until it returns false.
int clc_list_files(const char *folder, bool (*visit)(const FileInfo *, void *), void *data);

typedef struct FileId {
  uint64_t volume, number;
} FileId;

typedef struct FileStatus {
  FileId id;
  uint64_t size;
  bool isRegular, isFolder;
} FileStatus;

/// Follows links, and never waits for a pipe.
int clc_file_status(const char *path, FileStatus *status);

/// Of the libraries that hold a driver and its compiler.
typedef struct DriverStamp {
  Digest build; ///< The same on every machine that has these builds of them.
  Digest files; ///< Of those without a build id. It changes whenever such a file is replaced.
  char *folder; ///< The driver's, for the caller to free; or null.
} DriverStamp;

/// Takes a function of the driver. Gives zeros if no library holds it.
DriverStamp clc_stamp_driver(const void *function);

typedef struct Mutex Mutex;

/// Null without the memory.
Mutex *clc_mutex_create(void);
/// Takes null too.
void clc_mutex_destroy(Mutex *mutex);
void clc_mutex_lock(Mutex *mutex);
void clc_mutex_unlock(Mutex *mutex);

/// How many this process may use.
unsigned clc_processor_count(void);

typedef void ParallelStep(size_t index, void *data);

/// Calls `work` and then `finish` for each index below `count`, on up to `threads` threads, this
/// one among them; 0 means one a processor. No two calls of `finish` overlap.
/// It may be null.
void clc_run_in_parallel(size_t count, unsigned threads, ParallelStep *work, ParallelStep *finish,
                         void *data);

typedef void AnyFunction(void);

/// Loads a library for good. Null if there is none of that name.
void *clc_load_library(const char *name);
/// Null if it has no such function. On Linux, that of a preloaded library comes first.
AnyFunction *clc_find_function(void *library, const char *name);

/// Calls the function unless that has been done for `*isDone`, which starts as false.
void clc_call_once(bool *isDone, void (*function)(void));

#ifdef __cplusplus
}
#endif

#endif
