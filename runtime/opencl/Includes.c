#include "Includes.h"

#include "Expand.h"
#include "Variables.h"
#include "runtime/base/Paths.h"
#include "runtime/base/System.h"
#include "runtime/base/Words.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/// In bytes. It bounds the memory and the time of a search.
enum { MostWork = 256 << 20, WorkOfLookUp = 2048 };

typedef struct Includes {
  Search search;
  Digest key;
  Table definitions;
  Table folders;
  Table plain, computed; ///< A name or an operand, and the folder of its file.
  Table paths;           ///< That were tried. The value is null unless a file is there.
  Table files;           ///< By their FileId, with the first path that led to each.
  Table scanned;         ///< By the FileIds of a file and of the folder that it was found in.
  Table readings;        ///< Of the options.
} Includes;

static bool startsWith(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0;
}

static const char *copyOf(Includes *s, Span span) {
  const char *copy = clc_concatenate(&s->search, span, "", spanOf(""));
  return copy ? copy : "";
}

//===-- Texts -----------------------------------------------------------------------------===//

/// Clang also skips a byte-order mark and Unicode's spaces.
static bool mayBeBlank(char c) {
  return c && c != '\n' && c != '\r' && ((unsigned char)c <= ' ' || (unsigned char)c >= 0x7f);
}

static const char *skipBlanks(Includes *s, const char *text) {
  const char *start = text;
  for (const char *close; mayBeBlank(*text) || startsWith(text, "/*");)
    if (*text != '/')
      ++text;
    else
      text = (close = strstr(text + 2, "*/")) ? close + 2 : text + strlen(text);
  clc_spend(&s->search, (size_t)(text - start));
  return text;
}

/// Joins continued lines. Clang allows blanks after the backslash, and the standard doesn't, so
/// this says if that matters. The copy has two line ends before it, and no NUL in it.
static const char *joinLines(Includes *s, Span text, bool allowsBlanks, bool *hasBlanks) {
  char *copy = clc_allocate(&s->search, text.size + 3);
  if (!copy)
    return NULL;
  copy[0] = copy[1] = '\n';
  char *out = copy += 2;
  for (const char *in = text.start, *end = in + text.size; in < end;) {
    const char *slash = memchr(in, '\\', (size_t)(end - in)), *stop = slash ? slash + 1 : end;
    memcpy(out, in, (size_t)(stop - in));
    out += stop - in;
    for (in = stop; allowsBlanks && stop < end && *stop && strchr(" \t\f\v", *stop);)
      ++stop;
    if (stop == end || (*stop != '\n' && *stop != '\r'))
      continue;
    *hasBlanks |= stop > in;
    --out;
    in = stop + 1 + (stop + 1 < end && stop[1] == (*stop == '\n' ? '\r' : '\n'));
  }
  *out = '\0';
  for (char *nul = copy; (nul += strlen(nul)) < out;)
    *nul = '\1';
  return copy;
}

static void addInclude(Includes *s, const char *operand, const char *folder) {
  if (*operand == '"' || *operand == '<')
    clc_add_item(&s->search, &s->plain, clc_header_name(&s->search, operand), folder);
  else
    clc_add_item(&s->search, &s->computed, (Span){operand, 0}, folder);
}

static void readDirective(Includes *s, const char *rest, const char *folder) {
  static const char *const harmless[] = {"elif",  "elifdef", "elifndef", "else",   "endif",
                                         "error", "if",      "ifdef",    "ifndef", "line",
                                         "undef", "pragma",  "warning"};
  Span name = wordAt(skipBlanks(s, rest));
  rest = skipBlanks(s, name.start + name.size);
  if (spells(name, "define")) {
    Span macro = wordAt(rest);
    clc_add_item(&s->search, &s->definitions, macro, rest + macro.size);
  } else if (spells(name, "include") || spells(name, "include_next") || spells(name, "import")) {
    addInclude(s, rest, folder);
  } else {
    bool isKnown = name.size == 0 || isdigit((unsigned char)*name.start);
    for (size_t i = 0; i < COUNT_OF(harmless); ++i)
      isKnown |= spells(name, harmless[i]);
    if (!isKnown || (spells(name, "pragma") &&
                     startsWith(skipBlanks(s, rest + wordAt(rest).size), "dependency")))
      clc_give_up(&s->search, "the directive '#%.*s' is not understood",
                  (int)strcspn(name.start, "\n\r"), name.start);
  }
}

/// Comments and strings are not told from code, so a line may start wherever a comment may end.
static void readDirectives(Includes *s, const char *text, const char *sign, const char *folder) {
  for (const char *at = text; !s->search.hasGivenUp && (at = strstr(at, sign)); ++at) {
    const char *before = at - 1;
    while (mayBeBlank(*before))
      --before;
    if (*before == '\n' || *before == '\r' || startsWith(before - 1, "*/"))
      readDirective(s, at + strlen(sign), folder);
  }
}

static bool isInCondition(Includes *s, const char *at) {
  const char *line = at;
  while (line[-1] != '\n' && line[-1] != '\r')
    --line;
  clc_spend(&s->search, (size_t)(at - line));
  line = skipBlanks(s, line);
  return *line == '#' &&
         (startsWith(skipBlanks(s, line + 1), "if") || startsWith(skipBlanks(s, line + 1), "elif"));
}

/// In a macro, __has_include would look in the folder of whatever file used it.
static void readHasInclude(Includes *s, Span word, const char *folder) {
  const char *open = skipBlanks(s, word.start + word.size);
  const char *operand = *open == '(' ? skipBlanks(s, open + 1) : "";
  const char *end = word.start;
  while (mayBeBlank(end[-1]) || end[-1] == '(')
    --end;
  const char *previous = end;
  while (isWordCharacter(previous[-1]))
    --previous;
  Span test = {previous, (size_t)(end - previous)};
  if (spells(test, "defined") || spells(test, "ifdef") || spells(test, "ifndef") ||
      spells(test, "define"))
    return;
  if ((*operand == '"' || *operand == '<') && isInCondition(s, word.start))
    addInclude(s, operand, folder);
  else
    clc_give_up(&s->search, "it uses __has_include through a macro");
}

/// Also gives up on the start or the end of such a word, which ## could complete.
static void readBuiltinMacros(Includes *s, const char *text, const char *mark, const char *folder) {
  static const char *const names[] = {"__DATE__", "__TIME__", "__TIMESTAMP__", "__has_embed",
                                      "__has_include_next"};
  for (const char *at = text; !s->search.hasGivenUp && (at = strstr(at, mark));) {
    while (isWordCharacter(at[-1]))
      --at;
    Span word = wordAt(at);
    at += word.size;
    if (spells(word, "__has_include") || spells(word, "__has_include_next")) {
      readHasInclude(s, word, folder);
      continue;
    }
    bool isPart = spells(word, "has_include") || spells(word, "_has_include");
    for (size_t i = 0; i < COUNT_OF(names) && word.size > 2; ++i)
      isPart |= word.size <= strlen(names[i]) &&
                (memcmp(names[i], word.start, word.size) == 0 ||
                 memcmp(names[i] + strlen(names[i]) - word.size, word.start, word.size) == 0);
    if (isPart)
      clc_give_up(&s->search, "it names %.*s", (int)word.size, word.start);
  }
}

static void refuseHiddenDirectives(Includes *s, const char *text) {
  // Trigraphs for # and the backslash, a pragma that renames headers, and the assembler's includes.
  static const char *const marks[] = {"?\?=", "?\?/", "include_alias", ".incbin", ".include"};
  for (size_t i = 0; i < COUNT_OF(marks); ++i)
    if (strstr(text, marks[i]))
      clc_give_up(&s->search, "it has '%s'", marks[i]);
  // Such a character can be a blank.
  for (const char *at = text; (at = strchr(at, '\\')); ++at)
    if (at[1] && strchr("uUN", at[1]) && (isxdigit((unsigned char)at[2]) || at[2] == '{'))
      clc_give_up(&s->search, "it has a universal character name");
}

static void scan(Includes *s, Span raw, const char *folder) {
  bool hasBlanks = false;
  for (int round = 0; round < 1 + hasBlanks; ++round) {
    const char *text = joinLines(s, raw, round == 0, &hasBlanks);
    if (!text)
      return;
    refuseHiddenDirectives(s, text);
    readBuiltinMacros(s, text, "__", folder);
    readBuiltinMacros(s, text, "has_include", folder);
    readDirectives(s, text, "#", folder);
    readDirectives(s, text, "%:", folder);
  }
}

//===-- Options ---------------------------------------------------------------------------===//

static void addFolder(Includes *s, Span folder) {
  const char *path = folder.size > 0 ? copyOf(s, folder) : ".";
  FileStatus status;
  // Clang takes a file for a map of headers, and '=' and $SYSROOT for a folder of its own.
  if (addNewItem(&s->search, &s->folders, spanOf(path), NULL) &&
      (*path == '=' || *path == '$' || (clc_file_status(path, &status) == 0 && status.isRegular)))
    clc_give_up(&s->search, "'%s' is no plain folder of headers", path);
}

static void defineByOption(Includes *s, const char *definition) {
  size_t nameSize = strcspn(definition, "=");
  const char *head =
      clc_concatenate(&s->search, spanOf("#define"), " ", (Span){definition, nameSize});
  const char *value = definition[nameSize] ? definition + nameSize + 1 : "1";
  // What a wrong reading leaves of \"a.h\" names no header.
  const char *last = strrchr(value, '\\');
  if (*value == '\\' && (!last[1] || strcmp(last, "\\\"") == 0))
    return;
  const char *line = head ? clc_concatenate(&s->search, spanOf(head), " ", spanOf(value)) : NULL;
  if (line)
    scan(s, spanOf(line), ".");
}

/// Whether the option neither reads nor writes a file.
static bool isHarmless(const char *option) {
  static const char *const whole[] = {"-create-library", "-enable-link-options", "-g", "-w"};
  static const char *const starts[] = {"-O", "-W", "-cl-", "-fbin-", "-fno-", "-qcom-", "-ze-opt-"};
  for (size_t i = 0; i < COUNT_OF(whole); ++i)
    if (strcmp(option, whole[i]) == 0)
      return true;
  for (size_t i = 0; i < COUNT_OF(starts); ++i)
    if (startsWith(option, starts[i]))
      return option[1] != 'W' || !strchr(option, ','); // -Wp, passes any option on.
  return false;
}

static bool looksLikeOption(const char *word) {
  return *word == '@' || (*word == '-' && !isdigit((unsigned char)word[1]));
}

static void readWords(Includes *s, const char *word, bool isAmbiguous) {
  for (; *word && !s->search.hasGivenUp; word += strlen(word) + 1) {
    const char *option = word, *value = NULL;
    if (word[0] == '-' && word[1] && strchr("DIU", word[1]))
      value = word[2] || !word[3] ? word + 2 : (word += 3);
    // A wrong reading cuts values into words that are no options, and a driver refuses those.
    bool isKnown = value ? !looksLikeOption(value)
                         : isHarmless(option) || (isAmbiguous && !looksLikeOption(option));
    if (!isKnown)
      clc_give_up(&s->search, "the option '%s' is not understood", word);
    else if (value && option[1] == 'I')
      addFolder(s, spanOf(value));
    else if (value && option[1] == 'D')
      defineByOption(s, value);
  }
}

static void readOptions(Includes *s, const char *options) {
  bool isAmbiguous = strpbrk(options, "\"'\\\n\r\f\v");
  for (unsigned reading = 0; reading < (isAmbiguous ? ReadingCount : 1); ++reading) {
    char *words =
        clc_spend(&s->search, strlen(options)) ? clc_split_options(options, reading) : NULL;
    if (!words) {
      clc_give_up(&s->search, "there is no memory to read its options");
      return;
    }
    Span all = {words, 0};
    while (words[all.size])
      all.size += strlen(words + all.size) + 1;
    if (!clc_find_item(&s->readings, all, NULL)) {
      all.start = copyOf(s, all);
      if (!s->search.hasGivenUp && clc_add_item(&s->search, &s->readings, all, NULL))
        readWords(s, all.start, isAmbiguous);
    }
    free(words);
  }
}

/// Drivers take more options from variables such as POCL_EXTRA_BUILD_FLAGS.
static void readVariable(const char *name, const char *value, void *includes) {
  if (clc_is_driver_variable(name) && looksLikeOption(value + strspn(value, " \t\"'")))
    readOptions(includes, value);
}

static void addFoldersOfVariable(Includes *s, const char *name) {
  char *list = clc_copy_variable(name);
  for (const char *rest = list; rest && *list;) {
    Span folder = {rest, strcspn(rest, CLC_PATH_LIST_SEPARATOR)};
    addFolder(s, folder);
    rest = rest[folder.size] ? rest + folder.size + 1 : NULL;
  }
  free(list);
}

//===-- Files -----------------------------------------------------------------------------===//

static bool isSlash(char c) { return c && strchr(CLC_SLASHES, c); }

static const char *folderOf(Includes *s, const char *path) {
  Span folder = spanOf(path);
  while (folder.size > 0 && !isSlash(path[folder.size - 1]))
    --folder.size;
  return folder.size > 0 ? copyOf(s, folder) : ".";
}

static Span readFile(Includes *s, const char *path, uint64_t size) {
  char *bytes = clc_allocate(&s->search, size < MostWork ? (size_t)size + 1 : MostWork);
  FILE *file = bytes ? clc_open_to_read(path) : NULL;
  if (!file || fread(bytes, 1, (size_t)size + 1, file) != size)
    clc_give_up(&s->search, "the header '%s' can't be read", path);
  if (file)
    fclose(file);
  return s->search.hasGivenUp ? spanOf("") : (Span){bytes, (size_t)size};
}

/// Whether it was not there yet.
static bool addIds(Includes *s, Table *table, const FileId *ids, size_t count, const char *path) {
  Span key = {(const char *)ids, count * sizeof *ids};
  key.start = copyOf(s, key);
  return !s->search.hasGivenUp && addNewItem(&s->search, table, key, path);
}

static void addFile(Includes *s, const char *path, const FileStatus *status) {
  const char *folder = folderOf(s, path);
  FileStatus around = {0};
  clc_file_status(folder, &around);
  // `#pragma once` makes it matter which paths lead to one file.
  FileId ids[] = {status->id, around.id};
  addIds(s, &s->files, ids, 1, path);
  const Item *first = clc_find_item(&s->files, (Span){(const char *)ids, sizeof *ids}, NULL);
  s->key = digestText(digestText(s->key, path), first ? first->value : "");
  if (!addIds(s, &s->scanned, ids, 2, path))
    return;
  Span text = readFile(s, path, status->size);
  s->key = clc_digest(s->key, text.start, text.size);
  scan(s, text, folder);
}

static bool tryPath(Includes *s, const char *path) {
  const Item *known = clc_find_item(&s->paths, spanOf(path), NULL);
  if (known || !clc_spend(&s->search, WorkOfLookUp))
    return known && known->value;
  FileStatus status;
  int error = clc_file_status(path, &status);
  bool isThere = !error && !status.isFolder;
  clc_add_item(&s->search, &s->paths, spanOf(path), isThere ? path : NULL);
  if (isThere ? !status.isRegular : error && error != ENOENT && error != ENOTDIR)
    clc_give_up(&s->search, "the header '%s' can't be read", path);
  else if (isThere)
    addFile(s, path, &status);
  return isThere;
}

/// Turns backslashes into slashes and takes "folder/.." out. A driver that keeps the headers of
/// clCompileProgram in memory reads a path so, whether that folder exists or not.
static const char *simplified(Includes *s, const char *path) {
  char *result = clc_allocate(&s->search, strlen(path) + 2);
  size_t size = 0, fixed = 0;
  for (const char *part = path; result && *part;) {
    Span name = {part, strcspn(part, "/\\")};
    part += name.size + (part[name.size] != '\0');
    if (spells(name, "..") && size > fixed) {
      for (--size; size > fixed && result[size - 1] != '/';)
        --size;
    } else if (name.start == path || (name.size > 0 && !spells(name, "."))) {
      memcpy(result + size, name.start, name.size);
      size += name.size;
      result[size++] = '/';
      if (name.size == 0 || spells(name, ".") || spells(name, ".."))
        fixed = size;
    }
  }
  if (size > 0)
    result[size - 1] = '\0';
  return result ? result : "";
}

static bool tryFolder(Includes *s, Span folder, Span name) {
  bool isAbsolute =
      isSlash(*name.start) || (isSlash('\\') && name.size > 1 && name.start[1] == ':');
  const char *slash = isAbsolute || isSlash(folder.start[folder.size - 1]) ? "" : "/";
  const char *path = clc_concatenate(&s->search, isAbsolute ? spanOf("") : folder, slash, name);
  bool isFound = path && tryPath(s, path);
  if (path && (strstr(path, "..") || strchr(path, '\\')))
    isFound |= tryPath(s, simplified(s, path));
  return isFound;
}

static bool lookUp(Includes *s, Span name, const char *ownFolder) {
  bool isFound = tryFolder(s, spanOf(ownFolder), name);
  for (const Item *folder = s->folders.first; folder; folder = folder->next)
    isFound |= tryFolder(s, folder->key, name);
  return isFound;
}

/// Whether the directive is known to name a file, or can't be taken at all.
static bool followComputed(Includes *s, const Item *directive) {
  Table *names = clc_allocate(&s->search, sizeof *names);
  if (!names || !clc_expand_operand(&s->search, directive->key.start, names))
    return true;
  bool isFound = false;
  for (const Item *name = names->first; name; name = name->next)
    isFound |= lookUp(s, name->key, directive->value);
  return isFound;
}

/// A header can define a macro that an earlier directive uses, so this goes on until none is new.
static void followAll(Includes *s) {
  const Item *done = NULL, *dangling = NULL;
  for (size_t before = SIZE_MAX; before != s->scanned.count && !s->search.hasGivenUp;) {
    for (const Item *next; (next = done ? done->next : s->plain.first); done = next)
      lookUp(s, next->key, next->value);
    before = s->scanned.count;
    dangling = NULL;
    for (const Item *directive = s->computed.first; directive; directive = directive->next)
      if (!followComputed(s, directive))
        dangling = directive;
  }
  // If the build succeeds all the same, one of the driver's macros may have changed the name.
  if (dangling)
    clc_give_up(&s->search, "no file is found for '#include %.*s'",
                (int)strcspn(dangling->key.start, "\n\r"), dangling->key.start);
}

bool clc_digest_includes(const SourceText *texts, size_t count, const char *options, Digest *key,
                         clc_error *reason) {
  static const char *const usual[] = {".", "/usr/local/include", "/usr/include"};
  static const char *const lists[] = {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"};
  Search start = {.workLeft = MostWork, .reason = reason};
  Includes *s = clc_allocate(&start, sizeof *s);
  if (!s)
    return false;
  s->search = start;
  s->search.definitions = &s->definitions;
  s->key = *key;

  readOptions(s, options);
  clc_list_variables(readVariable, s);
  for (size_t i = 0; i < COUNT_OF(usual); ++i)
    clc_add_item(&s->search, &s->folders, spanOf(usual[i]), NULL);
  for (size_t i = 0; i < COUNT_OF(lists); ++i)
    addFoldersOfVariable(s, lists[i]);
  for (size_t i = 0; i < count; ++i)
    scan(s, (Span){texts[i].text, texts[i].size}, folderOf(s, texts[i].name));
  followAll(s);

  Search end = s->search;
  *key = s->key;
  clc_end_search(&end);
  return !end.hasGivenUp;
}
