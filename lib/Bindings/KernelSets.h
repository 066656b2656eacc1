// The structs of launchers that clc::load fills.

#ifndef CLC_BINDINGS_KERNELSETS_H
#define CLC_BINDINGS_KERNELSETS_H

#include "Bindings/Names.h"

namespace clc::bindings {

struct KernelSet {
  struct Member {
    std::string kernel;
    std::string launcher; ///< The class, with its namespace.
    std::size_t ordinal;  ///< In the first module that has it.
  };

  std::string name;
  std::optional<std::string> variant; ///< Empty if it serves every module.
  std::vector<Member> members;
};

/// Whether the author wrote the kernel. Those for blocks and constructors are not for a host.
bool isAuthored(const KernelInfo &kernel);

/// `space` has the embedded bytes, and `launcherSpace` the launchers.
std::string emitKernelSet(const KernelSet &set, std::string_view space,
                          std::string_view launcherSpace, std::set<std::string> &macroLike);

} // namespace clc::bindings

#endif
