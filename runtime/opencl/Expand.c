// Which branches the driver takes is not known, so a macro may have any of its definitions, or
// none. This replaces any one macro by any one definition, again and again, and keeps every text
// that it gets. The preprocessor's result is one of them, whatever order it works in.

#include "Expand.h"

enum { MostTexts = 256, LongestText = 4096, MostParameters = 8 };

/// Stands on both sides of a replacement, whose words must not join their neighbours.
#define SEAM "\2"

static const char *const blanks = " " SEAM;

typedef struct Text {
  char bytes[LongestText + 1];
  size_t size;
} Text;

typedef struct List {
  Span items[MostParameters];
  size_t count;
} List;

static void append(Search *search, Text *text, Span more) {
  if (more.size > LongestText - text->size)
    clc_give_up(search, "the macros of an #include are too long");
  for (size_t i = 0; i < more.size && !search->hasGivenUp; ++i)
    if (more.start[i] != *SEAM || text->size == 0 || text->bytes[text->size - 1] != *SEAM)
      text->bytes[text->size++] = more.start[i];
  text->bytes[text->size] = '\0';
}

static Span trimmed(Span span) {
  while (span.size > 0 && strchr(blanks, *span.start))
    span = (Span){span.start + 1, span.size - 1};
  while (span.size > 0 && strchr(blanks, span.start[span.size - 1]))
    --span.size;
  return span;
}

/// A word, a string or one character. Strings have no escapes here.
static Span tokenAt(const char *text) {
  Span word = wordAt(text);
  const char *close = *text == '"' ? strchr(text + 1, '"') : NULL;
  return word.size > 0 ? word : (Span){text, close ? (size_t)(close + 1 - text) : 1};
}

/// Anything else could be lexed in more than one way, or pastes tokens.
static bool isPlain(Span token) {
  const char *start = token.start;
  if (*start == '"')
    return token.size > 1 && strcspn(start, "\\\n\r" SEAM) >= token.size;
  if (isWordCharacter(*start))
    return start[token.size] != '"';
  return strchr("#()+,-./<>=@~", *start) && strncmp(start, "##", 2) != 0 &&
         strncmp(start, "...", 3) != 0;
}

/// Copies the rest of a directive, with a space for each comment.
static const char *readLine(Search *search, const char *rest, Text *line) {
  line->bytes[line->size = 0] = '\0';
  while (*rest && !strchr("\n\r", *rest) && strncmp(rest, "//", 2) != 0 && !search->hasGivenUp) {
    Span token = tokenAt(rest);
    const char *close = strncmp(rest, "/*", 2) == 0 ? strstr(rest + 2, "*/") : NULL;
    bool isBlank = close || strchr(" \t", *rest);
    if (!isBlank && !isPlain(token))
      clc_give_up(search, "an #include goes through a macro with '%.*s'",
                  (int)strcspn(rest, " \n\r"), rest);
    append(search, line, isBlank ? spanOf(" ") : token);
    token.size = close ? (size_t)(close + 2 - rest) : token.size;
    clc_spend(search, token.size);
    rest += token.size;
  }
  return line->bytes;
}

/// Reads "(a, b)", and returns what follows; null if that is not there.
static const char *readList(Search *search, const char *text, List *list) {
  text += strspn(text, blanks);
  list->count = 0;
  if (*text != '(')
    return NULL;
  const char *start = ++text;
  for (int depth = 1; *text; text += tokenAt(text).size) {
    depth += (*text == '(') - (*text == ')');
    if (depth > 1 || (depth == 1 && *text != ','))
      continue;
    if (list->count == MostParameters) {
      clc_give_up(search, "an #include goes through a macro with many parameters");
      break;
    }
    list->items[list->count++] = trimmed((Span){start, (size_t)(text - start)});
    start = text + 1;
    if (depth == 0)
      return start;
  }
  return NULL;
}

static const Span *argumentFor(Span word, const List *parameters, const List *arguments) {
  for (size_t i = 0; i < parameters->count && word.size > 0; ++i)
    if (parameters->items[i].size == word.size &&
        memcmp(parameters->items[i].start, word.start, word.size) == 0)
      return &arguments->items[i];
  return NULL;
}

/// Appends tokens as the part of a name that they spell.
static void appendSpelling(Search *search, Text *text, Span tokens) {
  for (const char *c = tokens.start; c < tokens.start + tokens.size; ++c)
    if (*c == ' ' || *c == '"')
      clc_give_up(search, "macros spell a header's name with blanks or quotes in it");
    else if (*c != *SEAM)
      append(search, text, (Span){c, 1});
}

/// Appends the macro's replacement. `rest` follows its name. Returns what follows the call, or null
/// if this definition doesn't fit.
static const char *replace(Search *search, const char *body, const char *rest, Text *result) {
  List parameters = {0}, arguments = {0};
  if (*body == '(') {
    body = readList(search, body, &parameters);
    rest = readList(search, rest, &arguments);
    if (!body || !rest || parameters.count != arguments.count)
      return NULL;
  }
  Span all = trimmed(spanOf(body));
  for (const char *next = all.start; next < all.start + all.size;) {
    bool isQuoted = *next == '#';
    Span word = wordAt(isQuoted ? next + 1 + strspn(next + 1, blanks) : next);
    const Span *argument = argumentFor(word, &parameters, &arguments);
    Span token = argument ? word : tokenAt(next);
    next = token.start + token.size;
    if (!argument) {
      append(search, result, token);
      continue;
    }
    append(search, result, spanOf(isQuoted ? "\"" : SEAM));
    (isQuoted ? appendSpelling : append)(search, result, *argument);
    append(search, result, spanOf(isQuoted ? "\"" : SEAM));
  }
  return rest;
}

/// Whether it is spelled like a macro that a driver defines, whose value is not known.
static bool mayBePredefined(Span word) {
  bool hasUnderscore = memchr(word.start, '_', word.size), hasLowerCase = false;
  for (size_t i = 0; i < word.size; ++i)
    hasLowerCase |= word.start[i] >= 'a' && word.start[i] <= 'z';
  return (*word.start > '9' && hasUnderscore && !hasLowerCase) || *word.start == '_' ||
         strncmp(word.start, "cl_", 3) == 0 || strncmp(word.start, "cles_", 5) == 0;
}

typedef struct Expansion {
  Table texts;
  Text definition, result;
} Expansion;

static void keep(Search *search, Table *table, const Text *text) {
  Span span = {text->bytes, text->size};
  const char *copy =
      clc_find_item(table, span, NULL) ? NULL : clc_concatenate(search, span, "", spanOf(""));
  if (copy)
    clc_add_item(search, table, spanOf(copy), NULL);
  if (table->count > MostTexts)
    clc_give_up(search, "the macros of an #include have too many expansions");
}

static void replaceWord(Search *search, Expansion *expansion, const char *text, Span word) {
  const Item *macro = clc_find_item(search->definitions, word, NULL);
  if (mayBePredefined(word) && (!macro || word.start[word.size - 1] == '_'))
    clc_give_up(search, "an #include goes through '%.*s', which the driver may define",
                (int)word.size, word.start);
  for (; macro && clc_spend(search, LongestText);
       macro = clc_find_item(search->definitions, word, macro)) {
    Text *result = &expansion->result;
    result->size = 0;
    append(search, result, (Span){text, (size_t)(word.start - text)});
    append(search, result, spanOf(SEAM));
    const char *rest = replace(search, readLine(search, macro->value, &expansion->definition),
                               word.start + word.size, result);
    if (!rest)
      continue;
    append(search, result, spanOf(SEAM));
    append(search, result, spanOf(rest));
    keep(search, &expansion->texts, result);
  }
}

Span clc_header_name(Search *search, const char *operand) {
  char close = *operand == '<' ? '>' : '"';
  Span name = {operand + 1, 0};
  while ((unsigned char)name.start[name.size] >= ' ' && name.start[name.size] != close &&
         strncmp(name.start + name.size, "??", 2) != 0)
    ++name.size;
  if (name.start[name.size] != close || (name.size > 0 && name.start[name.size - 1] == '\\'))
    clc_give_up(search, "the name of the header '%.*s' is not understood", (int)name.size,
                name.start);
  clc_spend(search, name.size);
  return name;
}

static void addName(Search *search, const char *text, Text *spelling, Table *names) {
  text += strspn(text, blanks);
  spelling->size = 0;
  if (*text == '"')
    append(search, spelling, clc_header_name(search, text));
  else if (*text == '<' && strchr(text, '>'))
    appendSpelling(search, spelling, (Span){text + 1, strcspn(text + 1, ">")});
  if (spelling->size > 0)
    keep(search, names, spelling);
}

bool clc_expand_operand(Search *search, const char *operand, Table *names) {
  Expansion *expansion = clc_allocate(search, sizeof *expansion);
  if (!expansion)
    return false;
  Span line = trimmed(spanOf(readLine(search, operand, &expansion->result)));
  if (line.size == wordAt(line.start).size && *line.start != '_' &&
      !clc_find_item(search->definitions, line, NULL))
    return false;
  keep(search, &expansion->texts, &expansion->result);
  for (const Item *item = expansion->texts.first; item && !search->hasGivenUp; item = item->next) {
    const char *text = item->key.start;
    addName(search, text, &expansion->result, names);
    for (const char *next = text; *next; next += tokenAt(next).size)
      if (isWordCharacter(*next))
        replaceWord(search, expansion, text, wordAt(next));
  }
  return true;
}
