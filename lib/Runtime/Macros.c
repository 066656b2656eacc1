#include "Macros.h"

#include "Text.h"

#include <stdlib.h>
#include <string.h>

static const char blanks[] = " \t\r\n";

typedef struct MacroOption {
  const char *start, *name, *end;
  size_t nameLength;
} MacroOption;

static const char *endOfWord(const char *word) {
  for (bool isQuoted = false; *word && (isQuoted || !strchr(blanks, *word)); ++word)
    isQuoted ^= *word == '"';
  return word;
}

/// Steps from `option->end` to the next -D or -U.
static bool nextMacroOption(MacroOption *option) {
  for (const char *word = option->end; *(word += strspn(word, blanks)); word = endOfWord(word))
    if (word[0] == '-' && (word[1] == 'D' || word[1] == 'U')) {
      const char *name = word + 2 + strspn(word + 2, blanks);
      *option = (MacroOption){word, name, endOfWord(name), strcspn(name, "=( \t\r\n")};
      return true;
    }
  return false;
}

/// What follows `start` and any blanks; null if the text starts otherwise.
static const char *after(const char *text, const char *start) {
  size_t length = strlen(start);
  return strncmp(text, start, length) == 0 ? text + length + strspn(text + length, " \t") : NULL;
}

/// Whether a directive outside all conditions has the last word, as those do that stand for the
/// options of clc-compile. Embedded source has no comments.
static bool overrides(const char *text, const MacroOption *option) {
  int depth = 0;
  for (const char *line = text; *(line += strspn(line, blanks)); line += strcspn(line, "\n")) {
    const char *directive = after(line, "#");
    if (!directive)
      continue;
    depth += (after(directive, "if") != NULL) - (after(directive, "endif") != NULL);
    const char *name = after(directive, *directive == 'u' ? "undef" : "define");
    if (depth == 0 && name && strcspn(name, "( \t\r\n") == option->nameLength &&
        memcmp(name, option->name, option->nameLength) == 0)
      return true;
  }
  return false;
}

static void warnOfOverrides(const Build *build, uint32_t unit) {
  clc_program *program = build->program;
  clc_source source;
  char *text;
  if (clc_unpack_unit(program->pack, &program->chosen, unit, &source, &text) != CLC_OK)
    return;
  for (MacroOption option = {.end = build->options}; nextMacroOption(&option);)
    if (overrides(text, &option))
      clc_log(&program->log,
              "warning: '%.*s' is overridden: %s, or an option that it was compiled with, sets "
              "that macro",
              (int)(option.end - option.start), option.start, source.name);
  free(text);
}

void clc_warn_of_ignored_macros(const Build *build) {
  clc_program *program = build->program;
  MacroOption option = {.end = build->options};
  if (program->chosen.form == SourceForm) {
    if (nextMacroOption(&option))
      for (uint32_t i = 0; i < program->chosen.sourceCount; ++i)
        warnOfOverrides(build, i);
    return;
  }
  while (nextMacroOption(&option))
    clc_log(&program->log,
            "warning: '%.*s' changes nothing: the %s is already compiled. Use a specialization "
            "constant or a variant",
            (int)(option.end - option.start), option.start,
            program->chosen.form == PtxForm ? "PTX" : "SPIR-V");
}
