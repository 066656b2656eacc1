// NOLINTNEXTLINE(bugprone-reserved-identifier)
#define _GNU_SOURCE // For secure_getenv.

#include "runtime/base/System.h"
#include "runtime/base/Text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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
