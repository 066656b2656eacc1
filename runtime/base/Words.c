#include "Words.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static bool groups(char c, unsigned reading) {
  return (c == '"' && reading & DoubleQuotesGroup) || (c == '\'' && reading & SingleQuotesGroup);
}

static bool escapes(const char *text, unsigned reading) {
  return text[0] == '\\' && text[1] &&
         (reading & BackslashEscapesAll ||
          (reading & BackslashEscapesMarks && strchr(" \t\"'\\", text[1])));
}

char *clc_split_options(const char *text, unsigned reading) {
  const char *separators = reading & OnlyBlanksSeparate ? " \t" : " \t\n\r\f\v";
  char *words = calloc(strlen(text) + 2, 1), *end = words, quote = '\0';
  for (; words && *text; ++text) {
    bool endsWord = false;
    if (escapes(text, reading) && quote != '\'') {
      *end++ = *++text;
    } else if (quote ? *text == quote : groups(*text, reading)) {
      quote = quote ? '\0' : *text;
      if (reading & QuotesStay)
        *end++ = *text;
      else
        endsWord = reading & QuotesEndWords;
    } else if (!quote && strchr(separators, *text)) {
      endsWord = true;
    } else {
      *end++ = *text;
    }
    if (endsWord && end > words && end[-1])
      ++end;
  }
  return words;
}
