#include "Convert.h"
#include "runtime/base/System.h"

#include <wchar.h>

void *clc_load_library(const char *name) {
  // The current folder is not searched.
  return LoadLibraryExA(name, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
}

AnyFunction *clc_find_function(void *library, const char *name) {
  return library ? (AnyFunction *)GetProcAddress(library, name) : NULL;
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
