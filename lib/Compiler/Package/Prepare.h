// Works out all that a container says of a module from the SPIR-V of its builds.

#ifndef CLC_COMPILER_PACKAGE_PREPARE_H
#define CLC_COMPILER_PACKAGE_PREPARE_H

#include "Compiler/Package/Pack.h"

namespace clc {

/// Reflects the module unless that was done before, checks that its builds agree, records their
/// needs, and then strips them if asked to. Doing it again changes nothing.
Status prepareForContainer(std::string_view path, PackModule &module, bool strip);

} // namespace clc

#endif
