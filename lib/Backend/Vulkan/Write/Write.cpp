#include "Backend/Vulkan/Write/Write.h"

#include "Backend/Vulkan/Write/Describe.h"
#include "Backend/Vulkan/Write/FunctionWriter.h"
#include "SPIRV/Binary.h"
#include "SPIRV/Tools.h"

#include <fmt/core.h>
#include <llvm/IR/InstIterator.h>

namespace clc::vulkan {
namespace {

using enum spv::Op;

/// That of Vulkan 1.2.
constexpr SpirvVersion version = {1, 5};

/// The validator's memory grows with the square of the kernels that share a builtin's variable.
constexpr std::size_t mostSharingKernels = 256;

std::uint64_t localBytesOf(llvm::ArrayRef<llvm::Function *> functions) {
  llvm::DenseSet<const llvm::Value *> arrays;
  std::uint64_t bytes = 0;
  for (llvm::Function *function : functions)
    for (llvm::Instruction &instruction : llvm::instructions(*function))
      for (const llvm::Value *operand : instruction.operands())
        if (const auto *array = llvm::dyn_cast<llvm::GlobalVariable>(operand);
            array && array->getAddressSpace() == LocalArraySpace && arrays.insert(array).second)
          bytes += function->getParent()->getDataLayout().getTypeAllocSize(array->getValueType());
  return bytes;
}

class ModuleWriter {
public:
  ModuleWriter(llvm::Module &module, const Target &target, const Reflection &reflection)
      : module(module), device(target.device), file(module.getModuleIdentifier()),
        interface(module, target, reflection, output) {
    for (const llvm::Function &function : module)
      ids[&function] = output.module.newId();
  }

  Result<std::string> write() {
    if (interface.kernels.empty())
      writeEmptyEntryPoint();
    for (std::size_t i = 0; i < interface.kernels.size(); ++i) {
      if (i % mostSharingKernels == 0)
        stopSharing();
      writeKernel(interface.kernels[i]);
    }
    if (!errors.empty())
      return errors;
    spirv::Module description;
    description.globals = describeInterface(module, interface, ids, output);
    writeHeader();
    return spirv::writeModule(output.module) +
           spirv::writeModule(description).substr(spirv::headerWords * sizeof(spirv::Word));
  }

private:
  /// An entry point may have only one variable for a builtin, so the functions that name the old
  /// ones are written again.
  void stopSharing() {
    interface.forgetBuiltins();
    for (const llvm::Function &function : module)
      if (usages.erase(&function) > 0 && !isKernel(function))
        ids[&function] = output.module.newId();
  }

  /// Vulkan has no module without one. The reflection does not name it.
  void writeEmptyEntryPoint() {
    Id none = output.declare(OpTypeVoid, {});
    spirv::Module &made = output.module;
    spirv::Instruction definition{
        OpFunction,
        none,
        made.newId(),
        {literal(0), idOperand(output.declare(OpTypeFunction, {idOperand(none)}))}};
    made.functions.push_back({definition, {}, {{made.newId(), {{OpReturn}}}}});
    addEntryPoint(definition.result, "__clc_no_kernel", {});
  }

  void addEntryPoint(Id function, const std::string &name, const std::set<Id> &variables) {
    spirv::Instruction entry{
        OpEntryPoint, 0, 0, {literal(spv::ExecutionModel::GLCompute), idOperand(function)}};
    entry.appendString(name);
    for (Id variable : variables)
      entry.operands.push_back(idOperand(variable));
    output.module.entryPoints.push_back(std::move(entry));
  }

  void writeKernel(KernelInterface &kernel) {
    Usage all{{NeedId::Addresses}};
    llvm::SmallVector<llvm::Function *> functions = functionsOf(*kernel.function);
    for (llvm::Function *function : functions) {
      auto [entry, isNew] = usages.try_emplace(function);
      output.usage = &entry->second;
      if (isNew)
        if (const llvm::Instruction *unknown =
                FunctionWriter(output, interface, kernel, ids).write(*function)) {
          std::string text;
          llvm::raw_string_ostream(text) << *unknown;
          return errors.push_back(internalError(file, "Vulkan has no instruction for" + text));
        }
      all.needs.insert(output.usage->needs.begin(), output.usage->needs.end());
      all.variables.insert(output.usage->variables.begin(), output.usage->variables.end());
    }
    kernel.localBytes = localBytesOf(functions);
    writeEntryPoint(kernel, all);
    checkLimits(kernel);
  }

  void writeEntryPoint(const KernelInterface &kernel, Usage &usage) {
    const std::string &name = kernel.info->name;
    Operand function = idOperand(ids.lookup(kernel.function));
    addEntryPoint(function.word, name, usage.variables);

    bool isFinite = hasOption(module, "-cl-fast-relaxed-math");
    for (auto [need, bits] :
         {std::pair(NeedId::ExactHalf, 16), {NeedId::ExactFloat, 32}, {NeedId::ExactDouble, 64}})
      if (isFinite)
        usage.needs.erase(need);
      else if (usage.needs.contains(need))
        output.module.executionModes.push_back(
            {OpExecutionMode,
             0,
             0,
             {function, literal(spv::ExecutionMode::SignedZeroInfNanPreserve), literal(bits)}});

    output.string(fmt::format("clc.vulkan.local\t{}\t{}", name, kernel.localBytes));
    for (NeedId id : usage.needs) {
      const Need &need = needOf(id);
      capabilities.insert(need.capability);
      if (!need.feature)
        continue;
      output.string(fmt::format("clc.vulkan.need\t{}\t{}\t{}", name, need.feature, need.reason));
      if (llvm::is_contained(device.missingFeatures, need.feature))
        refuse(kernel,
               fmt::format("needs {}, which the device lacks: {}", need.feature, need.reason));
    }
  }

  void refuse(const KernelInterface &kernel, const std::string &problem) {
    errors.push_back(
        inputError(file, fmt::format("kernel '{}' {}", printable(kernel.info->name), problem)));
  }

  void checkLimits(const KernelInterface &kernel) {
    auto check = [&](std::uint64_t amount, std::uint64_t limit, const char *what) {
      if (limit && amount > limit)
        refuse(kernel, fmt::format("needs {} {}, and the device has {}", amount, what, limit));
    };
    check(kernel.localBytes, device.localMemoryBytes, "bytes of local memory");
    check(kernel.pushedBytes, device.pushConstantBytes,
          "bytes of push constants for its range, images and samplers");
    if (kernel.hasArgumentBuffer)
      check(kernel.argumentsStart + kernel.argumentBytes, device.uniformBufferBytes,
            "bytes of a uniform buffer for its arguments");
    if (const auto &size = kernel.info->reqdWorkGroupSize)
      check(std::uint64_t((*size)[0]) * (*size)[1] * (*size)[2], device.workGroupItems,
            "work-items in a group");
  }

  void writeHeader() {
    spirv::Module &made = output.module;
    made.version = version;
    for (spv::Capability capability : capabilities)
      made.capabilities.push_back({OpCapability, 0, 0, {literal(capability)}});
    auto extend = [&](const char *name) {
      made.extensions.emplace_back(spirv::Instruction{OpExtension}).appendString(name);
    };
    extend("SPV_KHR_non_semantic_info");
    if (capabilities.contains(spv::Capability::ShaderClockKHR))
      extend("SPV_KHR_shader_clock");
    made.memoryModel = {{OpMemoryModel,
                         0,
                         0,
                         {literal(spv::AddressingModel::PhysicalStorageBuffer64),
                          literal(spv::MemoryModel::GLSL450)}}};
  }

  llvm::Module &module;
  const VulkanTarget &device;
  std::string file;
  Output output;
  Interface interface;
  llvm::DenseMap<const llvm::Function *, Id> ids;
  std::map<const llvm::Function *, Usage> usages;
  std::set<spv::Capability> capabilities = {spv::Capability::Shader,
                                            needOf(NeedId::Addresses).capability};
  Diagnostics errors;
};

} // namespace

Result<std::string> write(llvm::Module &module, const Target &target,
                          const Reflection &reflection) {
  Result<std::string> bytes = ModuleWriter(module, target, reflection).write();
  const std::string &file = module.getModuleIdentifier();
  if (bytes)
    if (Status valid = spirv::validateForVulkan(file, *bytes, target.device.minorVersion); !valid)
      return internalError(file, "compiling for Vulkan gave an " + valid.diagnostics()[0].message);
  return bytes;
}

} // namespace clc::vulkan
