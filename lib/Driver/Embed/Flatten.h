// Turns a source, its headers and its -D options into one text that means the same to any
// device's preprocessor: each include is replaced by the header, and every condition stays.

#ifndef CLC_DRIVER_EMBED_FLATTEN_H
#define CLC_DRIVER_EMBED_FLATTEN_H

#include "Protocol/Job.h"
#include "Support/Diagnostics.h"

#include <set>

namespace clc::embed {

struct FlatSource {
  std::string text;                  ///< Without comments, and without the name of any folder.
  std::set<std::string> identifiers; ///< Those that its code may use.
  std::vector<std::string> files;    ///< The headers that were read from disk.
};

Result<FlatSource> flatten(const Job &job);

} // namespace clc::embed

#endif
