// Splits a text of options into words. OpenCL doesn't say how, and drivers differ in all of the
// points below.

#ifndef CLC_RUNTIME_BASE_WORDS_H
#define CLC_RUNTIME_BASE_WORDS_H

#ifdef __cplusplus
extern "C" {
#endif

/// A reading is any set of these.
enum {
  DoubleQuotesGroup = 1,
  SingleQuotesGroup = 2,
  QuotesStay = 4,
  QuotesEndWords = 8,
  BackslashEscapesMarks = 16, ///< Blanks, quotes and backslashes.
  BackslashEscapesAll = 32,
  OnlyBlanksSeparate = 64,
  ReadingCount = 128,

  /// That of Intel's drivers. Without backslashes it is also PoCL's.
  UsualReading = DoubleQuotesGroup | BackslashEscapesMarks
};

/// The words, each with a NUL after it, and then an empty one. The caller frees the result, which
/// is null without the memory.
char *clc_split_options(const char *text, unsigned reading);

#ifdef __cplusplus
}
#endif

#endif
