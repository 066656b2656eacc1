// The last step of a compile or a link, for the forms that a back end makes.

#ifndef CLC_COMPILER_FORMS_BACKEND_H
#define CLC_COMPILER_FORMS_BACKEND_H

#include "Compiler/Forms/Forms.h"
#include "Compiler/Session.h"

namespace clc {

/// From the valid SPIR-V of `code`, which has no imports, and its options for a driver. `device`
/// has passed checkEmittable, and `generation` is one of generationsFor.
Result<std::string> runBackEnd(Session &session, const Form &form, std::string name,
                               const ModuleContents &code, const Device *device,
                               unsigned generation, bool strip);

/// Gives a container's builds what they lack from their back ends; other bytes come back as they
/// are. A library gets it only where it is complete.
Result<std::string> completeBuilds(Session &session, const std::string &name, std::string bytes,
                                   bool isLibrary);

/// Records the needs of a build that only the result of its back end shows.
void addBackEndNeeds(DeviceBuild &build);

} // namespace clc

#endif
