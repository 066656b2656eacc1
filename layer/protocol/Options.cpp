#include "layer/protocol/Options.h"

#include "runtime/base/Words.h"

#include <cstdlib>
#include <memory>

namespace clc::layer {

Arguments wordsOf(const std::string &options) {
  std::unique_ptr<char, decltype(&std::free)> all(clc_split_options(options.c_str(), UsualReading),
                                                  std::free);
  if (!all)
    throw std::bad_alloc();
  Arguments words;
  for (const char *word = all.get(); *word;)
    word += words.emplace_back(word).size() + 1;
  return words;
}

} // namespace clc::layer
