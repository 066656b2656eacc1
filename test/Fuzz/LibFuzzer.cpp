#include "Fuzz.h"

extern "C" int LLVMFuzzerTestOneInput(const char *data, std::size_t size) {
  clc::test::fuzzOne({data, size});
  return 0;
}
