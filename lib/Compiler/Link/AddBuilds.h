// clc-link --for: gives a finished container, such as a recording, builds for more devices.

#ifndef CLC_COMPILER_LINK_ADDBUILDS_H
#define CLC_COMPILER_LINK_ADDBUILDS_H

#include "Compiler/Link/LinkArguments.h"
#include "Compiler/Session.h"

namespace clc {

/// The builds are made from each module's generic one. All else stays, and so does a build that the
/// module has for that device already.
Result<std::string> addBuilds(Session &session, const LinkRequest &request,
                              const LinkArguments &arguments);

} // namespace clc

#endif
