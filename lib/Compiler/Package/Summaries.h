// The builds of a container, as clc-reflect lists them.

#ifndef CLC_COMPILER_PACKAGE_SUMMARIES_H
#define CLC_COMPILER_PACKAGE_SUMMARIES_H

#include "Container/Container.h"
#include "Reflection/BuildSummary.h"

namespace clc {

/// By module: the builds for devices, and then the generic one in each of its forms.
std::vector<BuildSummary> buildsOf(const Container &container);

} // namespace clc

#endif
