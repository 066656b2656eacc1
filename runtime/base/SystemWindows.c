#include "System.h"

#include "Paths.h"
#include "Text.h"

#include <windows.h>

#include <aclapi.h>
#include <errno.h>
#include <io.h>
#include <process.h>
#include <sddl.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

static const DWORD shareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

static int toErrno(DWORD error) {
  switch (error) {
  case ERROR_SUCCESS:
    return 0;
  case ERROR_FILE_NOT_FOUND:
  case ERROR_PATH_NOT_FOUND:
    return ENOENT;
  case ERROR_DIRECTORY:
    return ENOTDIR;
  case ERROR_ALREADY_EXISTS:
  case ERROR_FILE_EXISTS:
    return EEXIST;
  case ERROR_ACCESS_DENIED:
    return EACCES;
  case ERROR_SHARING_VIOLATION:
    return EBUSY;
  case ERROR_WRITE_PROTECT:
    return EROFS;
  case ERROR_DISK_FULL:
  case ERROR_HANDLE_DISK_FULL:
    return ENOSPC;
  case ERROR_NOT_ENOUGH_MEMORY:
  case ERROR_OUTOFMEMORY:
    return ENOMEM;
  case ERROR_INVALID_NAME:
    return EINVAL;
  default:
    return EIO;
  }
}

static int errorUnless(BOOL succeeded) { return succeeded ? 0 : toErrno(GetLastError()); }

/// The caller frees the result, which is null on failure.
static char *narrow(const wchar_t *wide) {
  int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
  char *text = size > 0 ? malloc((size_t)size) : NULL;
  if (text)
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
  return text;
}

void *clc_load_library(const char *name) {
  // The current folder is not searched.
  return LoadLibraryExA(name, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
}

AnyFunction *clc_find_function(void *library, const char *name) {
  return library ? (AnyFunction *)GetProcAddress(library, name) : NULL;
}

//===-- Rights ----------------------------------------------------------------------------===//

typedef union User {
  TOKEN_USER token;
  char room[sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE];
} User;

static int identifyUser(User *user) {
  HANDLE token;
  if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token))
    return toErrno(GetLastError());
  DWORD size;
  int error = errorUnless(GetTokenInformation(token, TokenUser, user, sizeof *user, &size));
  CloseHandle(token);
  return error;
}

/// For a file or folder of this user alone. The caller passes the descriptor to LocalFree.
static int makePrivateRights(SECURITY_ATTRIBUTES *rights) {
  *rights = (SECURITY_ATTRIBUTES){.nLength = sizeof *rights};
  User user;
  char *id = NULL;
  int error = identifyUser(&user);
  if (!error)
    error = errorUnless(ConvertSidToStringSidA(user.token.User.Sid, &id));
  if (error)
    return error;
  char *text = clc_format("O:%sD:P(A;OICI;FA;;;%s)", id, id);
  error = text ? errorUnless(ConvertStringSecurityDescriptorToSecurityDescriptorA(
                     text, SDDL_REVISION_1, &rights->lpSecurityDescriptor, NULL))
               : ENOMEM;
  free(text);
  LocalFree(id);
  return error;
}

static bool isTrusted(PSID id, const User *user) {
  return id && (EqualSid(id, user->token.User.Sid) || IsWellKnownSid(id, WinLocalSystemSid) ||
                IsWellKnownSid(id, WinBuiltinAdministratorsSid));
}

static bool letsOthersWrite(PACL list, const User *user) {
  const DWORD writing =
      GENERIC_ALL | GENERIC_WRITE | FILE_WRITE_DATA | FILE_APPEND_DATA | WRITE_DAC | WRITE_OWNER;
  for (DWORD i = 0; list && i < list->AceCount; ++i) {
    void *address;
    if (!GetAce(list, i, &address))
      return true;
    ACCESS_ALLOWED_ACE *entry = address;
    if (entry->Header.AceType != ACCESS_DENIED_ACE_TYPE && entry->Mask & writing &&
        (entry->Header.AceType != ACCESS_ALLOWED_ACE_TYPE || !isTrusted(&entry->SidStart, user)))
      return true;
  }
  return !list; // No list allows everything.
}

static int checkPrivate(HANDLE file) {
  User user;
  PSID owner = NULL;
  PACL list = NULL;
  PSECURITY_DESCRIPTOR descriptor = NULL;
  int error = identifyUser(&user);
  if (!error)
    error = toErrno(GetSecurityInfo(file, SE_FILE_OBJECT,
                                    OWNER_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION, &owner,
                                    NULL, &list, NULL, &descriptor));
  if (!error && (!isTrusted(owner, &user) || letsOthersWrite(list, &user)))
    error = EPERM;
  LocalFree(descriptor);
  return error;
}

//===-- Files -----------------------------------------------------------------------------===//

/// Lets others replace or remove the file meanwhile.
static int openExisting(const char *path, DWORD access, DWORD flags, HANDLE *file) {
  *file = INVALID_HANDLE_VALUE;
  wchar_t *wide = clc_wide_path(path);
  if (!wide)
    return errno;
  *file = CreateFileW(wide, access, shareAll, NULL, OPEN_EXISTING, flags, NULL);
  int error = errorUnless(*file != INVALID_HANDLE_VALUE);
  free(wide);
  return error;
}

static bool isRegular(DWORD attributes) {
  return !(attributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT));
}

static uint64_t fromHalves(DWORD high, DWORD low) { return (uint64_t)high << 32 | low; }

static int readPrivate(HANDLE file, size_t limit, Bytes *bytes) {
  BY_HANDLE_FILE_INFORMATION status;
  if (!GetFileInformationByHandle(file, &status))
    return toErrno(GetLastError());
  int error = isRegular(status.dwFileAttributes) ? checkPrivate(file) : EINVAL;
  if (error)
    return error;
  if (status.nFileSizeHigh > 0 || status.nFileSizeLow > limit)
    return EFBIG;

  DWORD size = status.nFileSizeLow, count = 0;
  unsigned char *data = malloc((size_t)size + 1);
  error = data ? errorUnless(ReadFile(file, data, size, &count, NULL)) : ENOMEM;
  if (!error && count == size) {
    *bytes = (Bytes){data, size};
    return 0;
  }
  free(data);
  return error ? error : EIO;
}

/// A read-only disk refuses, and there nothing is evicted.
static void markAsUsed(const char *path) {
  HANDLE file;
  if (openExisting(path, FILE_WRITE_ATTRIBUTES, FILE_FLAG_OPEN_REPARSE_POINT, &file) != 0)
    return;
  FILETIME now;
  GetSystemTimeAsFileTime(&now);
  SetFileTime(file, NULL, NULL, &now);
  CloseHandle(file);
}

int clc_read_private_file(const char *path, size_t limit, Bytes *bytes) {
  HANDLE file;
  int error = openExisting(path, GENERIC_READ, FILE_FLAG_OPEN_REPARSE_POINT, &file);
  if (error)
    return error;
  error = readPrivate(file, limit, bytes);
  CloseHandle(file);
  if (!error)
    markAsUsed(path);
  return error;
}

void *clc_map_to_read(FILE *file, size_t size) {
  HANDLE mapping =
      CreateFileMappingW((HANDLE)_get_osfhandle(_fileno(file)), NULL, PAGE_READONLY, 0, 0, NULL);
  void *bytes = mapping ? MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, size) : NULL;
  if (!bytes)
    errno = toErrno(GetLastError());
  if (mapping)
    CloseHandle(mapping);
  return bytes;
}

void clc_unmap(void *bytes, size_t size) {
  (void)size;
  UnmapViewOfFile(bytes);
}

/// Nobody else can open it for writing while it is open, which clc_is_abandoned goes by. The caller
/// frees `*partial`.
static int createPartial(const char *path, wchar_t **partial, HANDLE *file) {
  SECURITY_ATTRIBUTES rights;
  int error = makePrivateRights(&rights);
  for (DWORD number = GetCurrentThreadId(); !error; ++number) {
    char *name = clc_format("%s" CLC_PARTIAL_SUFFIX "%06lx", path, number & 0xffffff);
    free(*partial);
    *partial = name ? clc_wide_path(name) : NULL;
    free(name);
    *file = *partial ? CreateFileW(*partial, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE,
                                   &rights, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, NULL)
                     : INVALID_HANDLE_VALUE;
    if (*file != INVALID_HANDLE_VALUE)
      break;
    if (!*partial || GetLastError() != ERROR_FILE_EXISTS)
      error = *partial ? toErrno(GetLastError()) : ENOMEM;
  }
  LocalFree(rights.lpSecurityDescriptor);
  return error;
}

static int writeAll(HANDLE file, Bytes bytes) {
  DWORD count;
  return bytes.size > MAXDWORD
             ? EFBIG
             : errorUnless(WriteFile(file, bytes.data, (DWORD)bytes.size, &count, NULL));
}

/// A file can't be replaced while a reader or a virus scanner has it open, which is never for long.
static int moveOver(const wchar_t *from, const wchar_t *to) {
  for (DWORD start = GetTickCount();; Sleep(1)) {
    int error = errorUnless(MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING));
    if ((error != EACCES && error != EBUSY) || GetTickCount() - start > 2000)
      return error;
  }
}

int clc_replace_file(const char *path, const Bytes *pieces, size_t count) {
  wchar_t *whole = clc_wide_path(path), *partial = NULL;
  if (!whole)
    return errno;
  HANDLE file = INVALID_HANDLE_VALUE;
  int error = createPartial(path, &partial, &file);
  if (!error) {
    for (size_t i = 0; i < count && !error; ++i)
      error = writeAll(file, pieces[i]);
    if (!error)
      error = moveOver(partial, whole);
    CloseHandle(file);
    if (error)
      DeleteFileW(partial);
  }
  free(partial);
  free(whole);
  return error;
}

int clc_remove_file(const char *path) {
  wchar_t *wide = clc_wide_path(path);
  int error = wide ? errorUnless(DeleteFileW(wide)) : errno;
  free(wide);
  return error;
}

bool clc_is_abandoned(const char *path) {
  HANDLE file;
  return openExisting(path, GENERIC_WRITE, FILE_FLAG_OPEN_REPARSE_POINT, &file) == 0 &&
         CloseHandle(file);
}

static int64_t toNanoseconds(FILETIME time) {
  // From 1601 they would overflow, as they do for a date that is far off.
  const uint64_t start = UINT64_C(116444736000000000);
  return (int64_t)((fromHalves(time.dwHighDateTime, time.dwLowDateTime) - start) * 100);
}

int clc_list_files(const char *folder, bool (*visit)(const FileInfo *, void *), void *data) {
  char *pattern = clc_format("%s\\*", folder);
  wchar_t *wide = pattern ? clc_wide_path(pattern) : NULL;
  free(pattern);
  if (!wide)
    return ENOMEM;
  WIN32_FIND_DATAW entry;
  HANDLE listing = FindFirstFileW(wide, &entry);
  int error = errorUnless(listing != INVALID_HANDLE_VALUE);
  free(wide);
  if (error)
    return error;
  bool wantsMore;
  do {
    char *name = isRegular(entry.dwFileAttributes) ? narrow(entry.cFileName) : NULL;
    FileInfo file = {name, fromHalves(entry.nFileSizeHigh, entry.nFileSizeLow),
                     toNanoseconds(entry.ftLastWriteTime)};
    wantsMore = !name || visit(&file, data);
    free(name);
  } while (wantsMore && FindNextFileW(listing, &entry));
  FindClose(listing);
  return 0;
}

int clc_file_status(const char *path, FileStatus *result) {
  HANDLE file;
  int error = openExisting(path, 0, FILE_FLAG_BACKUP_SEMANTICS, &file);
  if (error)
    return error == EINVAL ? ENOENT : error; // No file has such a name.
  BY_HANDLE_FILE_INFORMATION status = {0};
  bool isOnDisk = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &status);
  CloseHandle(file);
  bool isFolder = status.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
  *result = (FileStatus){
      {status.dwVolumeSerialNumber, fromHalves(status.nFileIndexHigh, status.nFileIndexLow)},
      fromHalves(status.nFileSizeHigh, status.nFileSizeLow),
      isOnDisk && !isFolder,
      isFolder};
  return 0;
}

/// The link's time and the image's size are what symbol servers know a build by.
DriverStamp clc_stamp_driver(const void *function) {
  DriverStamp stamp = {0};
  HMODULE driver;
  if (!function || !GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS |
                                           GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                                       function, &driver))
    return stamp;
  const IMAGE_DOS_HEADER *start = (const void *)driver;
  const IMAGE_NT_HEADERS *headers = (const void *)((const char *)start + start->e_lfanew);
  DWORD id[] = {headers->FileHeader.TimeDateStamp, headers->OptionalHeader.SizeOfImage};
  stamp.build = clc_digest(stamp.build, id, sizeof id);
  wchar_t path[MAX_PATH + 1] = L"";
  GetModuleFileNameW(driver, path, MAX_PATH);
  wchar_t *slash = wcsrchr(path, L'\\');
  if (slash) {
    *slash = L'\0';
    stamp.folder = narrow(path);
  }
  return stamp;
}

//===-- Places ----------------------------------------------------------------------------===//

/// The C library's copy of the environment misses what other libraries of the process set.
char *clc_copy_variable(const char *name) {
  wchar_t wideName[64];
  if (!MultiByteToWideChar(CP_UTF8, 0, name, -1, wideName, ARRAYSIZE(wideName)))
    return NULL;
  DWORD size = GetEnvironmentVariableW(wideName, NULL, 0);
  wchar_t *wide = size > 0 ? calloc(size, sizeof *wide) : NULL;
  char *value = wide && GetEnvironmentVariableW(wideName, wide, size) < size ? narrow(wide) : NULL;
  free(wide);
  return value;
}

void clc_list_variables(void (*visit)(const char *name, const char *value, void *), void *data) {
  wchar_t *all = GetEnvironmentStringsW();
  for (const wchar_t *wide = all; wide && *wide; wide += wcslen(wide) + 1) {
    char *entry = narrow(wide), *equals = entry ? strchr(entry, '=') : NULL;
    if (equals) {
      *equals = '\0';
      visit(entry, equals + 1, data);
    }
    free(entry);
  }
  FreeEnvironmentStringsW(all);
}

char *clc_path_in_user_caches(const char *name) {
  char *base = clc_copy_variable("LOCALAPPDATA");
  char *path = base && *base ? clc_format("%s/%s", base, name) : NULL;
  char *absolute = path ? clc_absolute_path(path) : NULL;
  free(path);
  free(base);
  return absolute;
}

char *clc_absolute_path(const char *path) {
  wchar_t *wide = clc_wide_path(path);
  if (!wide) // The first use will fail too, and say why.
    return clc_format("%s", path);
  // People read this path, and '/' may be appended to it, so a drive or server loses its prefix.
  wchar_t *plain = wide;
  if (wcsncmp(wide, L"\\\\?\\UNC\\", 8) == 0)
    *(plain += 6) = L'\\';
  else if (wcslen(wide) > 5 && wide[5] == L':')
    plain += 4;
  char *absolute = narrow(plain);
  free(wide);
  return absolute;
}

static int makeFolders(wchar_t *path, SECURITY_ATTRIBUTES *rights) {
  int error = errorUnless(CreateDirectoryW(path, rights));
  wchar_t *last = wcsrchr(path, L'\\');
  if (error == ENOENT && last) {
    *last = L'\0';
    makeFolders(path, rights);
    *last = L'\\';
    error = errorUnless(CreateDirectoryW(path, rights));
  }
  return error == EEXIST ? 0 : error;
}

int clc_prepare_folder(const char *path) {
  wchar_t *wide = clc_wide_path(path);
  if (!wide)
    return errno;
  SECURITY_ATTRIBUTES rights;
  int error = makePrivateRights(&rights);
  if (!error && GetFileAttributesW(wide) == INVALID_FILE_ATTRIBUTES)
    error = makeFolders(wide, &rights);
  if (!error && !(GetFileAttributesW(wide) & FILE_ATTRIBUTE_DIRECTORY))
    error = ENOTDIR;
  LocalFree(rights.lpSecurityDescriptor);
  free(wide);

  HANDLE folder;
  if (!error && !(error = openExisting(path, FILE_ADD_FILE, FILE_FLAG_BACKUP_SEMANTICS, &folder)))
    CloseHandle(folder);
  return error == EBUSY ? 0 : error; // Another writer is just making it.
}

//===-- Threads ---------------------------------------------------------------------------===//

struct Mutex {
  SRWLOCK handle;
};

Mutex *clc_mutex_create(void) {
  Mutex *mutex = malloc(sizeof *mutex);
  if (mutex)
    InitializeSRWLock(&mutex->handle);
  return mutex;
}

void clc_mutex_destroy(Mutex *mutex) { free(mutex); }

void clc_mutex_lock(Mutex *mutex) { AcquireSRWLockExclusive(&mutex->handle); }

void clc_mutex_unlock(Mutex *mutex) { ReleaseSRWLockExclusive(&mutex->handle); }

void clc_call_once(bool *isDone, void (*function)(void)) {
  static SRWLOCK lock = SRWLOCK_INIT;
  AcquireSRWLockExclusive(&lock);
  if (!*isDone)
    function();
  *isDone = true;
  ReleaseSRWLockExclusive(&lock);
}

unsigned clc_processor_count(void) {
  SYSTEM_INFO system;
  GetSystemInfo(&system);
  return system.dwNumberOfProcessors;
}

typedef struct Queue {
  size_t next, count;
  ParallelStep *work, *finish;
  void *data;
  SRWLOCK lock;
} Queue;

static unsigned __stdcall serve(void *argument) {
  Queue *queue = argument;
  AcquireSRWLockExclusive(&queue->lock);
  while (queue->next < queue->count) {
    size_t index = queue->next++;
    ReleaseSRWLockExclusive(&queue->lock);
    queue->work(index, queue->data);
    AcquireSRWLockExclusive(&queue->lock);
    if (queue->finish)
      queue->finish(index, queue->data);
  }
  ReleaseSRWLockExclusive(&queue->lock);
  return 0;
}

/// A driver's compiler runs on it, and gets as much stack as on Linux.
static HANDLE startThread(Queue *queue) {
  return (HANDLE)_beginthreadex(NULL, 8 << 20, serve, queue, STACK_SIZE_PARAM_IS_A_RESERVATION,
                                NULL);
}

void clc_run_in_parallel(size_t count, unsigned threads, ParallelStep *work, ParallelStep *finish,
                         void *data) {
  size_t wanted = threads ? threads : clc_processor_count();
  if (wanted > count)
    wanted = count;

  Queue queue = {0, count, work, finish, data, SRWLOCK_INIT};
  HANDLE *others = wanted > 1 ? calloc(wanted - 1, sizeof *others) : NULL;
  size_t started = 0;
  while (others && started + 1 < wanted && (others[started] = startThread(&queue)) != NULL)
    ++started;
  serve(&queue);
  while (started > 0) {
    WaitForSingleObject(others[--started], INFINITE);
    CloseHandle(others[started]);
  }
  free(others);
}
