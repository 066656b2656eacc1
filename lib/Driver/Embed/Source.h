// Makes a job's source stand on its own in a driver's compiler, for --embed-source.

#ifndef CLC_DRIVER_EMBED_SOURCE_H
#define CLC_DRIVER_EMBED_SOURCE_H

#include "Container/Container.h"
#include "Protocol/Job.h"

namespace clc {

struct EmbeddedSource {
  SourceUnit unit;
  /// For the depfile: the headers read, those of branches that the job does not take included.
  std::vector<std::string> files;
};

/// Reads the headers itself, and needs no worker.
Result<EmbeddedSource> embedSource(const Job &job);

/// Tells embedded source that the driver will link it with other units.
void markAsLinked(SourceUnit &unit);

/// Gives a specialization constant in embedded source the value that it was frozen to.
void freezeInSource(ModuleContents &contents, std::uint32_t id, std::uint64_t bits);

} // namespace clc

#endif
