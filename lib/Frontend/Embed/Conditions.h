// Tells the branches that no build can take from those that depend on the device, or on the options
// that an application gives its driver.

#ifndef CLC_FRONTEND_EMBED_CONDITIONS_H
#define CLC_FRONTEND_EMBED_CONDITIONS_H

#include "Frontend/Embed/Macros.h"

namespace clc::embed {

/// The value of an #if's expression in every build, if that is one value and is easily told. A
/// macro that `macros` doesn't define may have any value, unless it is among the `undefined`.
std::optional<bool> evaluate(const Tokens &condition, const Macros &macros,
                             const std::set<std::string> &undefined);

} // namespace clc::embed

#endif
