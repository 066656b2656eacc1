#include "Backend/SPIRV/Legalize/Order.h"

#include "Backend/SPIRV/Legalize/Passes.h"
#include "Transforms/Apply.h"

namespace clc::transforms {
namespace {

constexpr Pass passes[] = {
#define PASS(stage, name, function, Signature, reason)                                             \
  {Stage::stage, name, reason, apply<function>},
#include "Backend/SPIRV/Legalize/Passes.def"
};

} // namespace

std::span<const Pass> allPasses() { return passes; }

} // namespace clc::transforms
