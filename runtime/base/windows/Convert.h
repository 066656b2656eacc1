// From Windows' errors and strings to those of System.h.

#ifndef CLC_RUNTIME_BASE_WINDOWS_CONVERT_H
#define CLC_RUNTIME_BASE_WINDOWS_CONVERT_H

#include <windows.h>

#include <errno.h>
#include <stdlib.h>

static inline int toErrno(DWORD error) {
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

static inline int errorUnless(BOOL succeeded) { return succeeded ? 0 : toErrno(GetLastError()); }

/// The caller frees the result, which is null on failure.
static inline char *narrow(const wchar_t *wide) {
  int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
  char *text = size > 0 ? malloc((size_t)size) : NULL;
  if (text)
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
  return text;
}

#endif
