// The state of one search for headers, and the memory and tables that its two files share.

#ifndef CLC_RUNTIME_OPENCL_SEARCH_H
#define CLC_RUNTIME_OPENCL_SEARCH_H

#include "runtime/base/Status.h"

#include <string.h>

typedef struct Span {
  const char *start;
  size_t size;
} Span;

static inline Span spanOf(const char *text) { return (Span){text, strlen(text)}; }

static inline bool spells(Span span, const char *text) {
  return span.size == strlen(text) && memcmp(span.start, text, span.size) == 0;
}

typedef struct Item {
  struct Item *next; ///< In the order of their arrival.
  struct Item *nextInBucket;
  Span key;
  const char *value;
} Item;

enum { BucketCount = 256 };

/// A list whose items can also be found by their keys. Zeros make an empty one.
typedef struct Table {
  Item *first, *last;
  size_t count;
  Item *buckets[BucketCount];
} Table;

typedef struct Search {
  void *blocks;       ///< All that was allocated, as a chain.
  size_t workLeft;    ///< In bytes that may still be allocated or looked through.
  bool hasGivenUp;    ///< After that, nothing that the search has found counts.
  clc_error *reason;  ///< May be null.
  Table *definitions; ///< What follows each macro's name, up to the end of its file.
} Search;

/// Only the first reason is kept.
CLC_PRINTF(2) void clc_give_up(Search *search, const char *format, ...);

// These give up, and return false or null, if the work or the memory runs out.

bool clc_spend(Search *search, size_t work);
/// Zeros, which last until clc_end_search.
void *clc_allocate(Search *search, size_t size);
char *clc_concatenate(Search *search, Span first, const char *middle, Span last);
/// Neither the key nor the value is copied.
bool clc_add_item(Search *search, Table *table, Span key, const char *value);

/// The next item with that key after `previous`, or the first if that is null.
const Item *clc_find_item(const Table *table, Span key, const Item *previous);

/// Whether the key was not there yet.
static inline bool addNewItem(Search *search, Table *table, Span key, const char *value) {
  return !clc_find_item(table, key, NULL) && clc_add_item(search, table, key, value);
}

void clc_end_search(Search *search);

static inline bool isWordCharacter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

/// Empty if no word starts there.
static inline Span wordAt(const char *text) {
  Span word = {text, 0};
  while (isWordCharacter(text[word.size]))
    ++word.size;
  return word;
}

#endif
