#include "Names.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

//===-- Tokens ----------------------------------------------------------------------------===//

static bool isWordCharacter(char c) {
  return isalnum((unsigned char)c) || c == '_' || c == '$' || c & 0x80;
}

static bool isIdentifier(Name token) {
  return isWordCharacter(*token.text) && !isdigit((unsigned char)*token.text);
}

static bool is(Name token, const char *text) {
  return strncmp(token.text, text, token.length) == 0 && text[token.length] == '\0';
}

static bool startsWith(Name token, const char *text) {
  return strncmp(token.text, text, strlen(text)) == 0;
}

/// `words` has a space after each.
static bool isAmong(Name token, const char *words) {
  for (; *words; words = strchr(words, ' ') + 1)
    if (strncmp(words, token.text, token.length) == 0 && words[token.length] == ' ')
      return true;
  return false;
}

static const char *skipBlanks(const char *text) {
  for (;; text += 2) {
    text += strspn(text, " \t\r\f\v");
    if (text[0] != '\\' || text[1] != '\n')
      return text;
  }
}

/// A word, a literal, ## or one other character. At the end of a line it is empty, and stays there.
static Name takeToken(const char **cursor) {
  const char *start = skipBlanks(*cursor), *end = start;
  if (*start == '"' || *start == '\'') {
    for (++end; *end && *end != '\n' && *end != *start; ++end)
      end += *end == '\\' && end[1];
    end += *end == *start;
  } else if (isWordCharacter(*start)) {
    while (isWordCharacter(*end))
      ++end;
  } else if (*start && *start != '\n') {
    end += start[0] == '#' && start[1] == '#' ? 2 : 1;
  }
  *cursor = end;
  return (Name){start, (int)(end - start)};
}

//===-- Scanning --------------------------------------------------------------------------===//

typedef struct Scanner {
  Names names;
  size_t capacity;
  bool givesUp;

  // Of the declaration at file scope that is being read.
  int depth; ///< Of brackets of all kinds.
  unsigned role;
  bool isInInitialiser, isEnum, isInFunction;
  Name previous, beforePrevious;
  int commasToConstant; ///< Before the name in a CLC_SPEC_CONSTANT; negative outside one.
} Scanner;

static void add(Scanner *s, Name name, unsigned roles) {
  if (!isIdentifier(name))
    return;
  if (s->names.count == s->capacity) {
    size_t capacity = 2 * s->capacity + 1024;
    Name *grown = realloc(s->names.items, capacity * sizeof *grown);
    if (!grown) {
      s->givesUp = true;
      return;
    }
    s->names.items = grown;
    s->capacity = capacity;
  }
  // Embedding declares this one through a macro.
  name.roles = roles | (is(name, "__spirv_SpecConstant") ? IsStatic : 0);
  s->names.items[s->names.count++] = name;
}

/// These see a name's spelling, keep state from one unit to the next, or let one unit's functions
/// compete for another's calls.
static bool defeatsRenaming(Name token) {
  return isAmong(token, "__func__ __FUNCTION__ __PRETTY_FUNCTION__ __COUNTER__ _Pragma "
                        "overloadable __overloadable__ # ");
}

static bool isDigraphOrTrigraph(Name token) {
  return startsWith(token, "%:") || startsWith(token, "<%") || startsWith(token, "<:") ||
         startsWith(token, "??");
}

static void scanMacro(Scanner *s, const char **cursor) {
  Name macro = takeToken(cursor);
  add(s, macro, IsMacro);
  bool isOurs = startsWith(macro, "__CLC_") || is(macro, "CLC_SPEC_CONSTANT");
  bool hasStatic = false, hasInline = false, hasSemicolon = false;
  for (Name token; (token = takeToken(cursor)).length > 0;) {
    add(s, token, 0);
    hasStatic |= is(token, "static");
    hasInline |= isAmong(token, "inline __inline __inline__ ");
    hasSemicolon |= is(token, ";");
    s->givesUp |= !isOurs && defeatsRenaming(token);
  }
  // It may declare a static variable, which C would silently merge with another unit's.
  s->givesUp |= !isOurs && hasStatic && (hasSemicolon || !hasInline);
}

/// Whether its effect ends with the next statement, does no harm to a later unit, or is undone by
/// joining.
static bool isHarmlessPragma(const char **cursor) {
  Name first = takeToken(cursor), second = takeToken(cursor);
  return isAmong(first, "unroll nounroll ") ||
         (is(first, "OPENCL") && isAmong(second, "EXTENSION FP_CONTRACT ")) ||
         (is(first, "clang") && isAmong(second, "diagnostic loop "));
}

static void scanDirective(Scanner *s, const char **cursor) {
  Name directive = takeToken(cursor);
  if (isAmong(directive, "define undef "))
    scanMacro(s, cursor);
  else if (is(directive, "pragma"))
    s->givesUp |= !isHarmlessPragma(cursor);
  else
    s->givesUp |= isAmong(directive, "include include_next import ");
  bool isCondition = startsWith(directive, "if") || startsWith(directive, "elif");
  for (Name token; (token = takeToken(cursor)).length > 0;)
    add(s, token, isCondition ? IsInCondition : 0);
}

static bool canBeDeclared(Name name) {
  bool isReserved =
      name.text[0] == '_' && (name.text[1] == '_' || isupper((unsigned char)name.text[1]));
  return isReserved ? startsWith(name, "__clc_") : !isAmong(name, "struct union enum typeof asm ");
}

/// The role that the token before `next` is declared in, or 0.
static unsigned roleOfPrevious(const Scanner *s, Name next) {
  if (s->isInFunction || !canBeDeclared(s->previous))
    return 0;
  if (isAmong(s->beforePrevious, "struct union enum "))
    return IsType;
  if (s->depth == 1 && s->isEnum)
    return isAmong(s->beforePrevious, "{ , ") ? IsType : 0;
  if (s->depth > 0 || s->isInInitialiser)
    return 0;
  return is(next, "{") ? IsType : isAmong(next, "( [ = ; , ") ? s->role : 0;
}

static void endDeclaration(Scanner *s) {
  s->role = IsExternal;
  s->isInInitialiser = s->isEnum = s->isInFunction = false;
}

static void scanAtFileScope(Scanner *s, Name token) {
  if (is(token, "typedef"))
    s->role = IsType;
  else if (isAmong(token, "static inline __inline __inline__ "))
    s->role = IsStatic;
  else if (isAmong(token, "kernel __kernel "))
    s->role = IsKernel;
  else if (is(token, "enum") || is(token, "("))
    s->isEnum = is(token, "enum");
  else if (is(token, "=") || is(token, ","))
    s->isInInitialiser = is(token, "=");
  else if (is(token, "{"))
    s->isInFunction = is(s->previous, ")") && !s->isInInitialiser && s->role != IsType;
  else if (is(token, ";"))
    endDeclaration(s);
}

static void scanCode(Scanner *s, Name token) {
  s->givesUp |= defeatsRenaming(token) || isDigraphOrTrigraph(token);
  add(s, s->previous, roleOfPrevious(s, token));
  if (is(token, "CLC_SPEC_CONSTANT"))
    s->commasToConstant = 1;
  else if (s->commasToConstant > 0)
    s->commasToConstant -= is(token, ",");
  else if (s->commasToConstant == 0) {
    token.isSpecConstant = true;
    add(s, token, IsStatic);
    s->commasToConstant = -1;
  }

  if (s->depth == 0)
    scanAtFileScope(s, token);
  s->depth += isAmong(token, "( [ { ") - isAmong(token, ") ] } ");
  s->givesUp |= s->depth < 0;
  if (s->depth == 0 && s->isInFunction)
    endDeclaration(s);
  s->beforePrevious = s->previous;
  s->previous = token;
}

//===-- The list --------------------------------------------------------------------------===//

static int compareNames(const void *first, const void *second) {
  const Name *a = first, *b = second;
  return a->length == b->length ? memcmp(a->text, b->text, a->length) : a->length - b->length;
}

static void mergeEqualNames(Names *names) {
  qsort(names->items, names->count, sizeof *names->items, compareNames);
  Name *last = names->items;
  for (const Name *name = last + 1; name < names->items + names->count; ++name) {
    if (compareNames(last, name) != 0)
      *++last = *name;
    last->roles |= name->roles;
    last->isSpecConstant |= name->isSpecConstant;
  }
  names->count = (size_t)(last - names->items) + 1;
}

bool clc_find_names(const char *text, Names *names) {
  Name start = {";", 1};
  Scanner s = {
      .role = IsExternal, .previous = start, .beforePrevious = start, .commasToConstant = -1};
  for (; *text && !s.givesUp; text += *text == '\n') {
    Name token = takeToken(&text);
    if (is(token, "#"))
      scanDirective(&s, &text);
    else
      for (; token.length > 0; token = takeToken(&text))
        scanCode(&s, token);
  }
  *names = s.names;
  if (names->count > 0)
    mergeEqualNames(names);
  // The branches of an #if may each open a bracket.
  return !s.givesUp && s.depth == 0;
}

bool clc_has_name(const Names *names, const Name *name) {
  return names->count > 0 && bsearch(name, names->items, names->count, sizeof *name, compareNames);
}
