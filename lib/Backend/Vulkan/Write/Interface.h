// Where a kernel finds what the host gives it, and the variables that stand for that.

#ifndef CLC_BACKEND_VULKAN_WRITE_INTERFACE_H
#define CLC_BACKEND_VULKAN_WRITE_INTERFACE_H

#include "Backend/Vulkan/Target.h"
#include "Backend/Vulkan/Write/Output.h"

namespace clc::vulkan {

/// What the host pushes for every kernel of a module, if one of them needs it.
struct LaunchField {
  llvm::StringLiteral name;
  unsigned bytes;
  /// Its instruction in NonSemantic.ClspvReflection.
  unsigned reflection;
};

struct KernelInterface {
  llvm::Function *function;
  const KernelInfo *info;
  const std::vector<ArgumentPlace> *arguments;
  /// Among the push constants, by the argument's ordinal.
  std::map<std::pair<Property, unsigned>, unsigned> properties = {};
  /// For the images that it reads or writes, so that a query can use the same variable.
  std::map<unsigned, Channel> channels = {};
  unsigned argumentsStart = 0;
  unsigned argumentBytes = 0;
  unsigned pushedBytes = 0;
  bool hasArgumentBuffer = false;
  bool prints = false;
  /// A barrier or a fence orders its accesses to buffers, so they must pass the caches.
  bool sharesBuffers = false;
  std::uint64_t localBytes = 0;
  Id pushed = 0;
  Id argumentBuffer = 0;
  std::map<std::pair<unsigned, Channel>, Id> handles = {};
};

class Interface {
public:
  Interface(llvm::Module &module, const Target &target, const Reflection &reflection,
            Output &output);

  /// Each of these variables counts as used.
  Id pushConstants(KernelInterface &kernel);
  Id argumentBuffer(KernelInterface &kernel);
  Id argumentHandle(KernelInterface &kernel, unsigned ordinal, Id type, Channel channel);
  Id literalSampler(unsigned mask);
  Id builtin(spv::BuiltIn which, Id type);
  Id array(const llvm::GlobalVariable &array);
  /// Of an array in private memory.
  Id arrayType(const llvm::GlobalVariable &array);

  /// Later functions get variables of their own for the builtins.
  void forgetBuiltins() { builtins.clear(); }

  /// Our own specialization constants. The first three are the local size.
  enum OwnConstant : unsigned { WorkDim = 3, Fuses, FirstLocalArgument };
  Id ownConstant(unsigned which);
  unsigned specIdOf(unsigned which) const;
  bool usesConstant(unsigned which) const { return ownConstants.contains(which); }
  /// With its type, which may differ from the integer's.
  std::pair<Id, Id> programConstant(unsigned specId, llvm::Type *integer);

  unsigned launchOffset(llvm::StringRef field) const;
  unsigned argumentSet() const { return !samplerMasks.empty(); }

  std::vector<KernelInterface> kernels;
  std::vector<std::pair<const LaunchField *, unsigned>> launchOffsets;
  /// By binding.
  std::vector<unsigned> samplerMasks;

private:
  void survey(KernelInterface &kernel, std::set<llvm::StringRef> &fields);
  void layOut(KernelInterface &kernel, unsigned start, unsigned limit);
  Id bound(Id type, spv::StorageClass storage, unsigned set, unsigned binding);
  Id wordsOf(unsigned lanes, unsigned bytes);

  const Reflection &reflection;
  Output &output;
  std::map<unsigned, Id> samplers;
  std::map<spv::BuiltIn, Id> builtins;
  std::map<const llvm::GlobalVariable *, Id> arrays;
  std::map<unsigned, Id> ownConstants;
  std::map<unsigned, Id> programConstants;
};

} // namespace clc::vulkan

#endif
