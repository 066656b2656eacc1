#include "Text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void append(char **text, const char *ending, const char *format, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  int length = vsnprintf(NULL, 0, format, again);
  va_end(again);
  size_t used = *text ? strlen(*text) : 0, endingSize = strlen(ending) + 1;
  char *grown = length < 0 ? NULL : realloc(*text, used + (size_t)length + endingSize);
  if (!grown)
    return;
  vsnprintf(grown + used, (size_t)length + 1, format, arguments);
  memcpy(grown + used + length, ending, endingSize);
  *text = grown;
}

char *clc_format(const char *format, ...) {
  char *text = NULL;
  va_list arguments;
  va_start(arguments, format);
  append(&text, "", format, arguments);
  va_end(arguments);
  return text;
}

void clc_log(char **log, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  append(log, "\n", format, arguments);
  va_end(arguments);
}
