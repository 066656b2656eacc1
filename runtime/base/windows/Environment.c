#include "Convert.h"
#include "runtime/base/Paths.h"
#include "runtime/base/System.h"
#include "runtime/base/Text.h"

#include <string.h>
#include <wchar.h>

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
