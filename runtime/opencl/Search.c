#include "Search.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void clc_give_up(Search *search, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  if (!search->hasGivenUp && search->reason)
    vsnprintf(search->reason->message, sizeof search->reason->message, format, arguments);
  va_end(arguments);
  search->hasGivenUp = true;
}

bool clc_spend(Search *search, size_t work) {
  if (work > search->workLeft)
    clc_give_up(search, "its headers are too many or too large to search");
  else
    search->workLeft -= work;
  return !search->hasGivenUp;
}

void *clc_allocate(Search *search, size_t size) {
  if (!clc_spend(search, size + 64))
    return NULL;
  void **block = (void **)calloc(2 * sizeof(void *) + size, 1);
  if (!block) {
    clc_give_up(search, "there is no memory to search its headers");
    return NULL;
  }
  *block = search->blocks;
  search->blocks = (void *)block;
  return (void *)(block + 2);
}

void clc_end_search(Search *search) {
  while (search->blocks) {
    void *block = search->blocks;
    search->blocks = *(void **)block;
    free(block);
  }
}

char *clc_concatenate(Search *search, Span first, const char *middle, Span last) {
  size_t middleSize = strlen(middle);
  char *text = clc_allocate(search, first.size + middleSize + last.size + 1);
  if (text) {
    memcpy(text, first.start, first.size);
    memcpy(text + first.size, middle, middleSize + 1);
    memcpy(text + first.size + middleSize, last.start, last.size);
  }
  return text;
}

static size_t bucketOf(Span key) {
  size_t hash = 0;
  for (size_t i = 0; i < key.size; ++i)
    hash = 31 * hash + (unsigned char)key.start[i];
  return hash % BucketCount;
}

bool clc_add_item(Search *search, Table *table, Span key, const char *value) {
  // The second term stands for the look-ups, which get slower as the buckets fill.
  Item *item = clc_spend(search, key.size + table->count / BucketCount)
                   ? clc_allocate(search, sizeof *item)
                   : NULL;
  if (!item)
    return false;
  Item **bucket = &table->buckets[bucketOf(key)];
  *item = (Item){NULL, *bucket, key, value};
  *(table->last ? &table->last->next : &table->first) = item;
  table->last = *bucket = item;
  ++table->count;
  return true;
}

const Item *clc_find_item(const Table *table, Span key, const Item *previous) {
  const Item *item = previous ? previous->nextInBucket : table->buckets[bucketOf(key)];
  while (item && (item->key.size != key.size || memcmp(item->key.start, key.start, key.size) != 0))
    item = item->nextInBucket;
  return item;
}
