// Turns a source, its headers and its -D options into one text that means the same to any
// device's preprocessor: each include is replaced by the header, and every condition stays. A
// header that no build can reach is left out.

#ifndef CLC_FRONTEND_EMBED_FLATTEN_H
#define CLC_FRONTEND_EMBED_FLATTEN_H

#include "Frontend/Embed/Headers.h"
#include "Support/Diagnostics.h"

namespace clc::embed {

Result<FlatSource> flatten(const Job &job, Headers &headers);

} // namespace clc::embed

#endif
