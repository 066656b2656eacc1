#include "Target/MathOptions.h"

#include <algorithm>

namespace clc {

std::span<const MathOption> allMathOptions() {
  using enum spv::FPFastMathModeMask;
  constexpr bool forClang = true, forLink = true;
  static const MathOption table[] = {
      {{"-cl-denorms-are-zero", "", "Allow denormals to be flushed to zero"}, !forClang, forLink},
      {{exactDivisionOption, "", "Round float division and sqrt correctly"}, forClang, forLink},
      {{madOption, "", "Allow a * b + c with reduced accuracy"}, forClang, !forLink},
      {{noSignedZerosOption, "", "Ignore the sign of zero"}, forClang, forLink, NSZ},
      {{unsafeMathOption, "", "Allow results that break IEEE 754"},
       forClang,
       forLink,
       NSZ | AllowRecip},
      {{"-cl-finite-math-only", "", "Assume that there is no NaN or infinity"},
       forClang,
       forLink,
       NotNaN | NotInf},
      {{fastMathOption, "", "Unsafe and finite math, and less accurate functions"},
       forClang,
       forLink,
       NotNaN | NotInf | NSZ | AllowRecip | Fast}};
  return table;
}

const MathOption *findMathOption(std::string_view name) {
  std::span<const MathOption> table = allMathOptions();
  auto found = std::ranges::find(table, name, [](const MathOption &row) { return row.spec.name; });
  return found == table.end() ? nullptr : &*found;
}

} // namespace clc
