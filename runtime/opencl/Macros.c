#include "Macros.h"

#include "Loaders.h"
#include "Patch.h"
#include "runtime/base/Text.h"
#include "runtime/base/Words.h"
#include "runtime/format/MacroMark.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct MacroOption {
  char letter;      ///< 'D' or 'U'.
  const char *text; ///< NAME, NAME=VALUE or NAME(PARAMETERS)=VALUE.
  size_t nameLength;
} MacroOption;

/// Steps through the result of clc_split_options to the next -D or -U.
static bool nextMacroOption(const char **words, MacroOption *option) {
  while (**words) {
    const char *word = *words;
    *words += strlen(word) + 1;
    if (word[0] != '-' || (word[1] != 'D' && word[1] != 'U') || (!word[2] && !**words))
      continue;
    const char *text = word[2] ? word + 2 : *words;
    if (!word[2])
      *words += strlen(text) + 1;
    *option = (MacroOption){word[1], text, strcspn(text, "=(")};
    return true;
  }
  return false;
}

//===-- Compiled forms --------------------------------------------------------------------===//

static bool hasMark(const char *marks, const char *text, size_t size) {
  char mark[MacroMarkLength];
  clc_macro_mark(text, size, mark);
  for (size_t left = strlen(marks); left >= sizeof mark; left -= sizeof mark, marks += sizeof mark)
    if (memcmp(marks, mark, sizeof mark) == 0)
      return true;
  return false;
}

/// Why the option can't have its effect, or null. The words are the candidate's SPIR-V.
static const char *objectionOfModule(const uint32_t *words, size_t size,
                                     const MacroOption *option) {
  char *definition = clc_format("%s%s", option->text, strchr(option->text, '=') ? "" : "=1");
  const char *objection = "the code is compiled, and has no record of the names that it uses";
  size_t position = 0;
  for (const char *marks;
       definition &&
       (marks = clc_next_string(words, size / sizeof *words, CLC_MACRO_MARKS_PREFIX, &position));) {
    objection = NULL;
    if (hasMark(marks, option->text, option->nameLength) &&
        (option->letter == 'U' || !hasMark(marks, definition, strlen(definition)))) {
      objection = "the code uses that name, and is compiled already";
      break;
    }
  }
  free(definition);
  return objection;
}

//===-- Source ----------------------------------------------------------------------------===//

/// What follows `start` and any blanks; null if the text starts otherwise.
static const char *after(const char *text, const char *start) {
  size_t length = strlen(start);
  return strncmp(text, start, length) == 0 ? text + length + strspn(text + length, " \t") : NULL;
}

static bool isInName(char c) { return isalnum((unsigned char)c) || c == '_'; }

static bool startsWithName(const char *text, const MacroOption *option) {
  return strncmp(text, option->text, option->nameLength) == 0 &&
         !isInName(text[option->nameLength]);
}

static bool mentions(const char *line, const MacroOption *option) {
  for (const char *at = line; *at && *at != '\n'; ++at)
    if ((at == line || !isInName(at[-1])) && startsWithName(at, option))
      return true;
  return false;
}

/// `definition` is what follows #define.
static bool isSameDefinition(const char *definition, const MacroOption *option) {
  size_t headLength = strcspn(option->text, "=");
  const char *value = option->text[headLength] ? option->text + headLength + 1 : "1";
  if (option->letter == 'U' || strncmp(definition, option->text, headLength) != 0)
    return false;
  const char *rest = after(after(definition + headLength, ""), value);
  return rest && (!*rest || *rest == '\n');
}

/// A directive outside all conditions has the last word, as those do that stand for the options of
/// clc-compile. Embedded source has no comments.
static const char *objectionOfSource(const char *text, const MacroOption *option) {
  bool isOverridden = false, isUsed = false;
  int depth = 0;
  for (const char *line = text; *(line += strspn(line, " \t\r\n")); line += strcspn(line, "\n")) {
    const char *directive = after(line, "#");
    const char *defined = directive ? after(directive, "define") : NULL;
    const char *name = defined || !directive ? defined : after(directive, "undef");
    if (directive)
      depth += (after(directive, "if") != NULL) - (after(directive, "endif") != NULL);
    if (depth == 0 && name && startsWithName(name, option))
      isOverridden = defined ? !isSameDefinition(defined, option) : option->letter == 'D';
    else if (mentions(line, option))
      isUsed = true;
    if (isOverridden && isUsed)
      return "the source, or an option that it was compiled with, sets that macro";
  }
  return NULL;
}

//===-- Both ------------------------------------------------------------------------------===//

static clc_status checkUnit(const Build *build, const Candidate *candidate, uint32_t unit,
                            const char *words) {
  clc_program *program = build->program;
  bool isSource = candidate->form == SourceForm;
  clc_source source;
  char *text = NULL;
  void *spirv = NULL;
  clc_status status = isSource ? clc_unpack_unit(program->pack, candidate, unit, &source, &text)
                               : clc_unpack_spirv(program->pack, candidate, &spirv);
  for (MacroOption option; status == CLC_OK && nextMacroOption(&words, &option);) {
    const char *objection = isSource ? objectionOfSource(text, &option)
                                     : objectionOfModule(spirv, candidate->spirvSize, &option);
    if (!objection)
      continue;
    clc_log(&program->log, "cannot use the %s: '-%c%s' would change nothing, as %s",
            clc_loader_of(candidate)->name, option.letter, option.text, objection);
    status = CLC_INVALID_ARGUMENT;
  }
  free(text);
  free(spirv);
  return status;
}

clc_status clc_check_macros(const Build *build, const Candidate *candidate) {
  char *words = clc_split_options(build->options, UsualReading);
  if (!words)
    return CLC_OUT_OF_MEMORY;
  clc_status status = CLC_OK;
  const char *rest = words;
  MacroOption first;
  if (nextMacroOption(&rest, &first))
    for (uint32_t i = 0;
         status == CLC_OK && i < (candidate->form == SourceForm ? candidate->sourceCount : 1); ++i)
      status = checkUnit(build, candidate, i, words);
  free(words);
  return status;
}
