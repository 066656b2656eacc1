// Where Clang 15 forgets an address space, as in a cast to a derived class, it writes a bitcast
// that changes one. That is not valid IR, so no pass may see it.

#ifndef CLC_FRONTEND_MENDCASTS_H
#define CLC_FRONTEND_MENDCASTS_H

namespace llvm {
class Module;
}

namespace clc::frontend {

/// Makes each such bitcast an addrspacecast.
void mendCasts(llvm::Module &module);

} // namespace clc::frontend

#endif
