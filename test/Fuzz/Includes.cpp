// The search for headers of the layer and the runtime. The first line is the options, and the rest
// the source.

#include "runtime/opencl/Includes.h"
#include "Fuzz.h"

#include <algorithm>

namespace clc::test {

void fuzzOne(std::string_view input) {
  std::size_t end = std::min(input.find('\n'), input.size());
  std::string options(input.substr(0, end));
  SourceText source = {"given/source.h", input.data() + end, input.size() - end};
  ::Digest first = {}, second = {};
  clc_error reason = {""};
  bool isKnown = clc_digest_includes(&source, 1, options.c_str(), &first, &reason);
  require(isKnown == !*reason.message, "a refusal, and only that, has a reason");
  require(isKnown == clc_digest_includes(&source, 1, options.c_str(), &second, nullptr),
          "a second search ends alike");
}

} // namespace clc::test
