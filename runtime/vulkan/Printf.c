#include "Printf.h"

#include "Calls.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Line {
  char *text;
  size_t size, room;
  bool hasFailed;
} Line;

static void add(Line *line, const char *format, ...) {
  while (!line->hasFailed) {
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(line->text ? line->text + line->size : NULL, line->room - line->size,
                         format, arguments);
    va_end(arguments);
    if (size < 0)
      return;
    if ((size_t)size < line->room - line->size) {
      line->size += (size_t)size;
      return;
    }
    line->room = 2 * (line->size + (size_t)size) + 64;
    char *larger = realloc(line->text, line->room);
    line->hasFailed = !larger;
    line->text = larger ? larger : line->text;
  }
}

typedef struct Conversion {
  const char *start;
  int optionsLength; ///< Of the %, the flags, the width and the precision.
  unsigned lanes;
  unsigned width; ///< In bytes, or 0 without a length modifier.
  char letter;
  const char *end;
} Conversion;

static const char *skipUpTo(const char *text, const char *set, size_t limit) {
  size_t length = strspn(text, set);
  return text + (length < limit ? length : limit);
}

static bool parseConversion(const char *text, Conversion *conversion) {
  static const struct {
    const char *spelling;
    unsigned width;
  } modifiers[] = {{"hh", 1}, {"hl", 4}, {"h", 2}, {"ll", 8},
                   {"l", 8},  {"z", 8},  {"t", 8}, {"", 0}};
  const char *digits = "0123456789";
  const char *next = skipUpTo(skipUpTo(text + 1, "-+ #0", 8), digits, 5);
  if (*next == '.')
    next = skipUpTo(next + 1, digits, 5);
  *conversion = (Conversion){text, (int)(next - text), 1};
  if (*next == 'v') {
    conversion->lanes = (unsigned)strtoul(next + 1, NULL, 10);
    next = skipUpTo(next + 1, digits, 2);
  }
  size_t row = 0;
  while (strncmp(next, modifiers[row].spelling, strlen(modifiers[row].spelling)) != 0)
    ++row;
  next += strlen(modifiers[row].spelling);
  conversion->width = modifiers[row].width;
  conversion->letter = *next;
  conversion->end = next + 1;
  return *next && strchr("diouxXcspaAeEfFgG", *next) && conversion->lanes - 1 < 16;
}

static double fromHalf(uint64_t bits) {
  uint64_t exponent = bits >> 10 & 31, fraction = bits & 1023;
  uint64_t wide = (exponent == 31 ? 2047 : exponent + 1008) << 52 | fraction << 42;
  double value = (double)fraction / (1 << 24);
  if (exponent)
    memcpy(&value, &wide, sizeof value);
  return bits >> 15 ? -value : value;
}

static double toReal(uint64_t bits, unsigned size) {
  float narrow;
  double wide;
  memcpy(&narrow, &bits, sizeof narrow);
  memcpy(&wide, &bits, sizeof wide);
  return size == 8 ? wide : size == 4 ? narrow : fromHalf(bits);
}

static void addLane(Line *line, const Module *module, const Conversion *conversion, uint64_t bits,
                    unsigned size) {
  char letter = conversion->letter, format[32];
  bool isInteger = strchr("diouxX", letter);
  // Windows and Linux spell pointers differently.
  snprintf(format, sizeof format, "%.*s%s%c", conversion->optionsLength, conversion->start,
           isInteger ? "ll" : "", letter == 'p' ? 's' : letter);
  if (isInteger) {
    unsigned width = conversion->width && conversion->width < size ? conversion->width : size;
    uint64_t sign = (uint64_t)1 << (8 * width - 1);
    bits &= 2 * sign - 1;
    add(line, format, (unsigned long long)(strchr("di", letter) ? (bits ^ sign) - sign : bits));
  } else if (letter == 'c') {
    add(line, format, (int)(unsigned char)bits);
  } else if (letter == 's') {
    const PrintFormat *string = clc_vk_find_format(module, (uint32_t)bits);
    add(line, format, string ? string->text : "(null)");
  } else if (letter == 'p') {
    char address[20];
    snprintf(address, sizeof address, "0x%llx", (unsigned long long)bits);
    add(line, format, address);
  } else {
    add(line, format, toReal(bits, size));
  }
}

static void addArgument(Line *line, const Module *module, const Conversion *conversion,
                        const unsigned char *bytes, uint32_t size) {
  unsigned lanes = conversion->lanes;
  unsigned each =
      lanes > 1 && conversion->width ? conversion->width : size / (lanes + (lanes == 3));
  if (each > sizeof(uint64_t))
    each = sizeof(uint64_t);
  for (unsigned lane = 0; each && lane < lanes && (lane + 1) * each <= size; ++lane) {
    uint64_t bits = 0;
    memcpy(&bits, bytes + lane * each, each);
    if (lane)
      add(line, ",");
    addLane(line, module, conversion, bits, each);
  }
}

/// A conversion that is malformed, or has no argument, is printed as it stands.
static void addRecord(Line *line, const Module *module, const PrintFormat *format,
                      const unsigned char *bytes) {
  uint32_t index = 0;
  for (const char *text = format->text; *text;) {
    size_t plain = strcspn(text, "%");
    Conversion conversion;
    if (plain) {
      add(line, "%.*s", (int)plain, text);
      text += plain;
    } else if (index < format->count && parseConversion(text, &conversion)) {
      addArgument(line, module, &conversion, bytes, format->sizes[index]);
      bytes += format->sizes[index++];
      text = conversion.end;
    } else {
      add(line, "%%");
      text += text[1] == '%' ? 2 : 1;
    }
  }
}

static uint32_t wordAt(const unsigned char *bytes) {
  uint32_t word;
  memcpy(&word, bytes, sizeof word);
  return word;
}

clc_status clc_vk_print_records(const Module *module, const unsigned char *buffer,
                                clc_vk_printer *printer, void *userData, clc_error *error) {
  uint64_t asked = 4 + (uint64_t)4 * wordAt(buffer), at = 4;
  uint64_t end = asked < module->printSize ? asked : module->printSize;
  Line line = {0};
  while (at + 4 <= end && !line.hasFailed) {
    const PrintFormat *format = clc_vk_find_format(module, wordAt(buffer + at));
    uint64_t size = 4;
    for (uint32_t i = 0; format && i < format->count; ++i)
      size += format->sizes[i];
    if (!format || at + size > end)
      break;
    line.size = 0;
    addRecord(&line, module, format, buffer + at + 4);
    if (line.size && !line.hasFailed)
      printer(line.text, line.size, userData);
    at += size;
  }
  free(line.text);
  if (line.hasFailed)
    return CLC_VK_NO_MEMORY(error);
  if (asked > end)
    return CLC_FAIL(CLC_TOO_LARGE, error, "printf needed %llu bytes, but its buffer has %u",
                    (unsigned long long)asked, (unsigned)module->printSize);
  return at == end ? CLC_OK
                   : CLC_FAIL(CLC_DAMAGED, error, "a kernel has overwritten the buffer of printf");
}
