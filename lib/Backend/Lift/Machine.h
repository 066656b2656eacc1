// The GPU for which LLVM optimises. NVPTX lays out data as OpenCL does, and its costs are those of
// any GPU, so it serves every back end.

#ifndef CLC_BACKEND_LIFT_MACHINE_H
#define CLC_BACKEND_LIFT_MACHINE_H

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace clc::lift {

llvm::TargetMachine &sharedMachine();

/// Sets the triple and the data layout.
void setMachine(llvm::Module &module);

} // namespace clc::lift

#endif
