#include "Paths.h"

#ifdef _WIN32

#include <errno.h>
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

static wchar_t *widen(const char *text) {
  int size = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, NULL, 0);
  wchar_t *wide = size > 0 ? calloc((size_t)size, sizeof *wide) : NULL;
  if (wide)
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, size);
  else
    errno = size > 0 ? ENOMEM : EILSEQ;
  return wide;
}

/// C:\x becomes \\?\C:\x, and \\server\x becomes \\?\UNC\server\x.
static wchar_t *withoutLimit(const wchar_t *absolute) {
  const wchar_t *prefix = L"\\\\?\\";
  if (wcsncmp(absolute, prefix, 4) == 0 || wcsncmp(absolute, L"\\\\.\\", 4) == 0) {
    prefix = L"";
  } else if (*absolute == L'\\') {
    prefix = L"\\\\?\\UNC";
    ++absolute;
  }
  wchar_t *path = calloc(wcslen(prefix) + wcslen(absolute) + 1, sizeof *path);
  if (path)
    return wcscat(wcscat(path, prefix), absolute);
  errno = ENOMEM;
  return NULL;
}

static wchar_t *makeAbsolute(const wchar_t *path) {
  DWORD size = GetFullPathNameW(path, 0, NULL, NULL);
  wchar_t *absolute = size > 0 ? calloc(size, sizeof *absolute) : NULL;
  if (absolute)
    GetFullPathNameW(path, size, absolute, NULL);
  else
    errno = size > 0 ? ENOMEM : ENOENT;
  return absolute;
}

wchar_t *clc_wide_path(const char *path) {
  wchar_t *wide = widen(path);
  wchar_t *absolute = wide ? makeAbsolute(wide) : NULL;
  wchar_t *result = absolute ? withoutLimit(absolute) : NULL;
  free(absolute);
  free(wide);
  return result;
}

FILE *clc_open_to_read(const char *path) {
  wchar_t *wide = clc_wide_path(path);
  FILE *file = wide ? _wfopen(wide, L"rb") : NULL;
  free(wide);
  return file;
}

#else

FILE *clc_open_to_read(const char *path) { return fopen(path, "rb"); }

#endif
