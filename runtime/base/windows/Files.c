#include "Convert.h"
#include "Rights.h"
#include "runtime/base/Paths.h"
#include "runtime/base/System.h"
#include "runtime/base/Text.h"

#include <io.h>
#include <wchar.h>

static const DWORD shareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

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
  int error = isRegular(status.dwFileAttributes) ? clc_check_private(file) : EINVAL;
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
  int error = clc_make_private_rights(&rights);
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
  int error = clc_make_private_rights(&rights);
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
