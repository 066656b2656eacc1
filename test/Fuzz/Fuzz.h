// What the fuzz targets share. Each defines `fuzzOne`; libFuzzer or Replay.cpp calls it.

#ifndef CLC_TEST_FUZZ_FUZZ_H
#define CLC_TEST_FUZZ_FUZZ_H

#include "Support/Diagnostics.h"

#include <cstdio>
#include <cstdlib>

namespace clc::test {

void fuzzOne(std::string_view input);

inline void require(bool holds, const char *property) {
  if (holds)
    return;
  std::fprintf(stderr, "property broken: %s\n", property);
  std::abort();
}

/// Whether there is a value. A refusal must come with an error that blames the user's input.
template <typename T>
bool accepted(const Result<T> &result) {
  require(result || hasErrors(result.diagnostics()), "a refusal has an error");
  for (const Diagnostic &diagnostic : result.diagnostics())
    require(diagnostic.fault != Fault::Internal, "bad input is no internal failure");
  return static_cast<bool>(result);
}

} // namespace clc::test

#endif
