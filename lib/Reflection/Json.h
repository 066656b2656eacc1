// The records as JSON. reflection.schema.json states the form.

#ifndef CLC_REFLECTION_JSON_H
#define CLC_REFLECTION_JSON_H

#include "Reflection/BakedBinary.h"
#include "Reflection/BuildSummary.h"
#include "clc-tools/reflection.hpp"

namespace clc {

/// Printable ASCII and newlines only. Invalid UTF-8 in a name becomes U+FFFD.
std::string toJson(const Reflection &reflection, const BinariesByModule &binaries = {},
                   const std::vector<BuildSummary> &builds = {});

} // namespace clc

#endif
