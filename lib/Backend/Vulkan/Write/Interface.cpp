#include "Backend/Vulkan/Write/Interface.h"

#include "SPIRV/ReservedNames.h"

#include <llvm/IR/InstIterator.h>
#include <spirv/unified1/NonSemanticClspvReflection.h>

namespace clc::vulkan {
namespace {

using enum spv::Op;

/// Addresses come first, which aligns them.
constexpr LaunchField launchFields[] = {
    {constantsName, 8, NonSemanticClspvReflectionConstantDataPointerPushConstant},
    {variablesName, 8, NonSemanticClspvReflectionProgramScopeVariablePointerPushConstant},
    {"Printf", 8, NonSemanticClspvReflectionPrintfBufferPointerPushConstant},
    {"RegionOffset", 12, NonSemanticClspvReflectionPushConstantRegionOffset},
    {"RegionGroupOffset", 12, NonSemanticClspvReflectionPushConstantRegionGroupOffset},
    {"GlobalSize", 12, NonSemanticClspvReflectionPushConstantGlobalSize},
    {"GroupCount", 12, NonSemanticClspvReflectionPushConstantNumWorkgroups},
    {"GlobalOffset", 12, NonSemanticClspvReflectionPushConstantGlobalOffset},
    {"EnqueuedLocalSize", 12, NonSemanticClspvReflectionPushConstantEnqueuedLocalSize}};

/// The largest alignment of a local argument, so that no array starts out empty.
constexpr unsigned presetLocalBytes = 128;

} // namespace

Interface::Interface(llvm::Module &module, const Target &target, const Reflection &reflection,
                     Output &output)
    : reflection(reflection), output(output) {
  std::set<llvm::StringRef> fields;
  for (const KernelInfo &info : reflection.kernels)
    if (llvm::Function *function = module.getFunction(info.name); function && isKernel(*function))
      survey(kernels.emplace_back(
                 KernelInterface{function, &info, &target.arguments.find(info.name)->second}),
             fields);
  unsigned end = 0;
  for (const LaunchField &field : launchFields)
    if (fields.contains(field.name))
      launchOffsets.emplace_back(&field, std::exchange(end, end + field.bytes));
  for (KernelInterface &kernel : kernels)
    layOut(kernel, end, target.device.pushConstantBytes);

  Operands sides;
  for (unsigned lane = 0; lane < 3; ++lane)
    sides.push_back(idOperand(ownConstant(lane)));
  output.decorate(output.add(OpSpecConstantComposite, sides, output.vectorOf(output.wordType(), 3)),
                  spv::Decoration::BuiltIn, {literal(spv::BuiltIn::WorkgroupSize)});
}

void Interface::survey(KernelInterface &kernel, std::set<llvm::StringRef> &fields) {
  for (llvm::Function *function : functionsOf(*kernel.function))
    for (llvm::Instruction &instruction : llvm::instructions(*function)) {
      Spelling spelling(instruction);
      if (spelling.name() == "Launch") {
        fields.insert(spelling.words[1]);
        kernel.prints |= spelling.words[1] == "Printf";
      } else if (spelling.name() == "Property") {
        kernel.properties[{spelling.number<Property>(1), spelling.number(2)}];
      } else if (spelling.name().contains("Barrier")) {
        kernel.sharesBuffers |= spelling.number(spelling.words.size() - 1) &
                                static_cast<unsigned>(spv::MemorySemanticsMask::UniformMemory);
      } else if (spelling.name() == "Image" && spelling.number<ImageUse>(1) != ImageUse::Size) {
        kernel.channels[spelling.number(2)] = spelling.number<Channel>(4);
        if (spelling.number<ImageUse>(1) == ImageUse::Sample && spelling.number(5) &&
            !llvm::is_contained(samplerMasks, spelling.number(6)))
          samplerMasks.push_back(spelling.number(6));
      }
    }
}

void Interface::layOut(KernelInterface &kernel, unsigned start, unsigned limit) {
  for (auto &[property, offset] : kernel.properties)
    offset = std::exchange(start, start + 4);
  for (const ArgumentPlace &place : *kernel.arguments)
    kernel.argumentBytes += llvm::alignTo(place.size, 4);
  kernel.hasArgumentBuffer = start + kernel.argumentBytes > limit;
  // clvk keeps both kinds of offset in one array.
  kernel.argumentsStart = llvm::alignTo(start, kernel.hasArgumentBuffer ? 16 : 4);
  kernel.pushedBytes = start + (kernel.hasArgumentBuffer ? 0 : kernel.argumentBytes);
}

unsigned Interface::launchOffset(llvm::StringRef field) const {
  return llvm::find_if(launchOffsets, [&](auto row) { return row.first->name == field; })->second;
}

Id Interface::wordsOf(unsigned lanes, unsigned bytes) {
  Id element = lanes == 1 ? output.wordType() : output.vectorOf(output.wordType(), lanes);
  Id type = output.add(OpTypeArray, {idOperand(element),
                                     idOperand(output.word(llvm::divideCeil(bytes, 4 * lanes)))});
  output.decorate(type, spv::Decoration::ArrayStride, {literal(4 * lanes)});
  return output.blockOf(type);
}

Id Interface::bound(Id type, spv::StorageClass storage, unsigned set, unsigned binding) {
  Id variable = output.variable(type, storage);
  output.decorate(variable, spv::Decoration::DescriptorSet, {literal(set)});
  output.decorate(variable, spv::Decoration::Binding, {literal(binding)});
  return variable;
}

Id Interface::pushConstants(KernelInterface &kernel) {
  if (!kernel.pushed)
    kernel.pushed =
        output.variable(wordsOf(1, kernel.pushedBytes), spv::StorageClass::PushConstant);
  return output.use(kernel.pushed);
}

Id Interface::argumentBuffer(KernelInterface &kernel) {
  if (!kernel.argumentBuffer)
    kernel.argumentBuffer =
        bound(wordsOf(4, kernel.argumentsStart + kernel.argumentBytes), spv::StorageClass::Uniform,
              argumentSet(), kernel.arguments->size());
  return output.use(kernel.argumentBuffer);
}

Id Interface::argumentHandle(KernelInterface &kernel, unsigned ordinal, Id type, Channel channel) {
  Id &variable = kernel.handles[{ordinal, channel}];
  if (variable)
    return output.use(variable);
  variable = bound(type, spv::StorageClass::UniformConstant, argumentSet(), ordinal);
  if (AccessQualifier access = kernel.info->args[ordinal].accessQualifier;
      access == AccessQualifier::WriteOnly)
    output.decorate(variable, spv::Decoration::NonReadable);
  else if (access == AccessQualifier::ReadWrite)
    output.decorate(variable, spv::Decoration::Coherent);
  return output.use(variable);
}

Id Interface::literalSampler(unsigned mask) {
  Id &variable = samplers[mask];
  if (!variable)
    variable = bound(output.declare(OpTypeSampler, {}), spv::StorageClass::UniformConstant, 0,
                     llvm::find(samplerMasks, mask) - samplerMasks.begin());
  return output.use(variable);
}

Id Interface::builtin(spv::BuiltIn which, Id type) {
  Id &variable = builtins[which];
  if (!variable) {
    variable = output.variable(type, spv::StorageClass::Input);
    output.decorate(variable, spv::Decoration::BuiltIn, {literal(which)});
  }
  return output.use(variable);
}

Id Interface::arrayType(const llvm::GlobalVariable &array) {
  llvm::Type *element = array.getValueType()->getArrayElementType();
  Id length = output.word(array.getValueType()->getArrayNumElements());
  if (const llvm::MDNode *arguments = array.getMetadata(localArgumentsMetadata)) {
    auto compute = [&](spv::Op opcode, Id left, Id right) {
      return output.declare(OpSpecConstantOp, {literal(opcode), idOperand(left), idOperand(right)},
                            output.wordType());
    };
    unsigned alignment = numberIn(arguments->getOperand(0));
    for (const llvm::MDOperand &ordinal : llvm::drop_begin(arguments->operands())) {
      Id bytes = ownConstant(FirstLocalArgument + numberIn(ordinal));
      bytes = compute(OpIAdd, bytes, output.word(alignment - 1));
      bytes = compute(OpBitwiseAnd, bytes, output.word(-alignment));
      length = compute(OpIAdd, length,
                       compute(OpUDiv, bytes, output.word(element->getIntegerBitWidth() / 8)));
    }
  }
  // Not one that wordsOf has given a stride.
  return output.declare(OpTypeArray, {idOperand(output.typeOf(element)), idOperand(length)});
}

Id Interface::array(const llvm::GlobalVariable &array) {
  Id &variable = arrays[&array];
  if (!variable)
    variable = output.variable(arrayType(array), array.getAddressSpace() == LocalArraySpace
                                                     ? spv::StorageClass::Workgroup
                                                     : spv::StorageClass::Private);
  return output.use(variable);
}

unsigned Interface::specIdOf(unsigned which) const {
  for (unsigned id = 0;; ++id)
    if (llvm::none_of(reflection.specConstants,
                      [&](const SpecConstantInfo &each) { return each.id == id; }) &&
        which-- == 0)
      return id;
}

Id Interface::ownConstant(unsigned which) {
  Id &constant = ownConstants[which];
  if (constant)
    return constant;
  unsigned preset = which >= FirstLocalArgument ? presetLocalBytes : which != Fuses;
  if (which < WorkDim && !kernels.empty() && kernels.front().info->reqdWorkGroupSize)
    preset = (*kernels.front().info->reqdWorkGroupSize)[which];
  constant = output.add(OpSpecConstant, {literal(preset)}, output.wordType());
  output.decorate(constant, spv::Decoration::SpecId, {literal(specIdOf(which))});
  if (which == Fuses)
    output.name(constant, spirv::vulkanFusesName);
  return constant;
}

std::pair<Id, Id> Interface::programConstant(unsigned specId, llvm::Type *integer) {
  const SpecConstantInfo &info =
      *std::ranges::find(reflection.specConstants, specId, &SpecConstantInfo::id);
  unsigned bits = integer->getIntegerBitWidth();
  std::string name = info.type.value_or("u");
  // One that the device lacks stays a plain word, and a half must not make it need halves.
  bool isOwnType = bits == 8 * info.size && name != "half";
  bool isFloat = isOwnType && (name == "float" || name == "double");
  bool isSigned = isOwnType && !isFloat && name.front() != 'u';
  Builder builder(integer->getContext());
  Id type = output.typeOf(!isFloat     ? integer
                          : bits == 32 ? builder.getFloatTy()
                                       : builder.getDoubleTy(),
                          isSigned);
  Id &constant = programConstants[specId];
  if (!constant) {
    constant =
        bits == 1
            ? output.add(info.defaultBits ? OpSpecConstantTrue : OpSpecConstantFalse, {}, type)
            : output.add(OpSpecConstant, literalsOf(llvm::APInt(bits, info.defaultBits), isSigned),
                         type);
    output.decorate(constant, spv::Decoration::SpecId, {literal(specId)});
    if (info.name)
      output.name(constant, *info.name);
  }
  return {constant, type};
}

} // namespace clc::vulkan
