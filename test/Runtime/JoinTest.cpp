// Units are not joined where one text could mean something else. joined-sources.test runs those
// that are.

#include "runtime/opencl/Join.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <string>

namespace {

/// Empty if the text is not joined with a second unit.
std::string join(const char *text) {
  const char *units[] = {text, "static int own(void) { return 1; }\n"};
  char *joined = clc_join_units(units, 2);
  std::string copy = joined ? joined : "";
  std::free(joined);
  return copy;
}

TEST(Join, EndsAChoiceOfContractionWithItsUnit) {
  std::string text = join("#pragma OPENCL FP_CONTRACT OFF");
  EXPECT_LT(text.find("FP_CONTRACT OFF"), text.find("FP_CONTRACT DEFAULT"));
  EXPECT_LT(text.find("FP_CONTRACT DEFAULT"), text.find("return 1"));
}

TEST(Join, TakesOrdinaryUnits) {
  for (const char *text :
       {"", "static int own(void) { return 2; }", "#pragma OPENCL EXTENSION cl_khr_fp64 : enable",
        "#define HELPER static inline", "constant char text[] = \"#include { __func__\";"})
    EXPECT_NE(join(text), "") << text;
}

TEST(Join, RefusesWhatReachesPastAUnitOrSeesNames) {
  for (const char *text :
       {"#pragma pack(1)", "_Pragma(\"pack(1)\")", "#include <stdint.h>",
        "constant int n = __COUNTER__;", "#define TEXT(x) #x", "void f(void) { printf(__func__); }",
        "__attribute__((overloadable)) int f(int);", "#define DECLARE(name) static global int name",
        "#ifdef own\n#endif\nstatic int own(void);",
        "#if A\nvoid f(void) {\n#else\nvoid f(int x) {\n#endif\n}", "}", "%:define A 1"})
    EXPECT_EQ(join(text), "") << text;
}

} // namespace
