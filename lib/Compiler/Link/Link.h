// One link job, from the bytes of the inputs to those of the output.

#ifndef CLC_COMPILER_LINK_LINK_H
#define CLC_COMPILER_LINK_LINK_H

#include "Compiler/Link/LinkBuilds.h"

namespace clc {

struct LinkFile {
  std::string path;
  std::string bytes; ///< A module or a container.
};

struct LinkJob {
  std::vector<LinkFile> files; ///< At least one.
  /// Decides whether the result is a container. Nothing is written to it.
  std::string outputPath;
  LinkOptions options;
  Target target;
  PackOptions pack; ///< Its `strip` holds for a module too.
  /// Each input stays a module of its own.
  bool bundle = false;
  /// Otherwise a module keeps its driver binaries if it comes out unchanged.
  bool dropBinaries = false;
};

/// Links the files into one module, for a back end.
Result<PackModule> linkFiles(LinkJob job);

/// Returns the bytes of the output.
Result<std::string> runLinkJob(LinkJob job);

} // namespace clc

#endif
