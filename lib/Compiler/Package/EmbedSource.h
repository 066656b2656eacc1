// Makes a job's source stand on its own in a driver's compiler, for --embed-source.

#ifndef CLC_COMPILER_PACKAGE_EMBEDSOURCE_H
#define CLC_COMPILER_PACKAGE_EMBEDSOURCE_H

#include "Container/Container.h"
#include "Worker/Job.h"

namespace clc {

SourceUnit embedSource(const Job &job, FlatSource flat);

/// The text of a unit without our own definition of `inline`.
std::string withoutInlineRules(std::string text);

/// Tells embedded source that the driver will link it with other units.
void markAsLinked(SourceUnit &unit);

/// Gives a specialization constant in embedded source the value that it was frozen to.
void freezeInSource(ModuleContents &contents, std::uint32_t id, std::uint64_t bits);

} // namespace clc

#endif
