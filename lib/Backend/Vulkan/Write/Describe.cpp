#include "Backend/Vulkan/Write/Describe.h"

#include <llvm/ADT/StringExtras.h>
#include <spirv/unified1/NonSemanticClspvReflection.h>

namespace clc::vulkan {
namespace {

#define REFLECTION(name) NonSemanticClspvReflection##name

/// Older headers don't name it.
constexpr unsigned normalizedSamplerMaskPushConstant = 41;

/// As clGetKernelArgInfo gives them.
std::array<unsigned, 3> qualifiersOf(const ArgumentInfo &argument) {
  constexpr unsigned addresses[] = {0x119E, 0x119B, 0x119D, 0x119C};
  constexpr unsigned accesses[] = {0x11A3, 0x11A0, 0x11A1, 0x11A2};
  TypeQualifiers type = argument.typeQualifiers.value_or(TypeQualifiers());
  return {addresses[static_cast<int>(argument.addressQualifier)],
          accesses[static_cast<int>(argument.accessQualifier)],
          (type.isConst ? 1U : 0U) | (type.isRestrict ? 2U : 0U) | (type.isVolatile ? 4U : 0U)};
}

unsigned instructionForHandle(unsigned kind) {
  if (kind == ArgumentSampler)
    return REFLECTION(ArgumentSampler);
  if (kind & BufferFlag)
    return kind & StorageFlag ? REFLECTION(ArgumentStorageTexelBuffer)
                              : REFLECTION(ArgumentUniformTexelBuffer);
  return kind & StorageFlag ? REFLECTION(ArgumentStorageImage) : REFLECTION(ArgumentSampledImage);
}

class Describer {
public:
  Describer(const llvm::Module &module, const Interface &interface, Output &output)
      : module(module), interface(interface), output(output) {}

  void describeKernel(const KernelInterface &kernel, Id function) {
    const KernelInfo &info = *kernel.info;
    Id self =
        add(REFLECTION(Kernel), {function, output.string(info.name), word(info.args.size()),
                                 word(kernel.prints), output.string(info.attributes.value_or(""))});
    for (unsigned ordinal = 0; ordinal < info.args.size(); ++ordinal)
      describeArgument(kernel, self, ordinal);
    if (const auto &size = info.reqdWorkGroupSize)
      add(REFLECTION(PropertyRequiredWorkgroupSize),
          {self, word((*size)[0]), word((*size)[1]), word((*size)[2])});
    for (auto [property, offset] : kernel.properties) {
      constexpr unsigned instructions[] = {REFLECTION(ImageArgumentInfoChannelOrderPushConstant),
                                           REFLECTION(ImageArgumentInfoChannelDataTypePushConstant),
                                           normalizedSamplerMaskPushConstant};
      add(instructions[static_cast<int>(property.first)],
          {self, word(property.second), word(offset), word(4)});
    }
  }

  void describeModule() {
    auto specId = [&](unsigned which) { return word(interface.specIdOf(which)); };
    add(REFLECTION(SpecConstantWorkgroupSize), {specId(0), specId(1), specId(2)});
    if (interface.usesConstant(Interface::WorkDim))
      add(REFLECTION(SpecConstantWorkDim), {specId(Interface::WorkDim)});
    for (unsigned binding = 0; binding < interface.samplerMasks.size(); ++binding)
      add(REFLECTION(LiteralSampler),
          {word(0), word(binding), word(interface.samplerMasks[binding])});
    for (auto [field, offset] : interface.launchOffsets)
      if (field->name == "Printf")
        describePrintf(offset);
      else if (field->name == constantsName || field->name == variablesName)
        describeData(*field, offset);
      else
        add(field->reflection, {word(offset), word(field->bytes)});
  }

  spirv::Instructions instructions;

private:
  Id word(unsigned value) { return output.word(value); }

  Id add(unsigned kind, llvm::ArrayRef<Id> ids) {
    Operands operands = {idOperand(output.import("NonSemantic.ClspvReflection.5")), literal(kind)};
    for (Id id : ids)
      operands.push_back(idOperand(id));
    instructions.push_back({spv::Op::OpExtInst, output.declare(spv::Op::OpTypeVoid, {}),
                            output.module.newId(), std::move(operands)});
    return instructions.back().result;
  }

  void describeArgument(const KernelInterface &kernel, Id self, unsigned ordinal) {
    const ArgumentInfo &argument = kernel.info->args[ordinal];
    const ArgumentPlace &place = (*kernel.arguments)[ordinal];
    auto [address, access, type] = qualifiersOf(argument);
    Id info = add(REFLECTION(ArgumentInfo), {output.string(argument.name.value_or("")),
                                             output.string(argument.typeName.value_or("")),
                                             word(address), word(access), word(type)});
    auto addArgument = [&](unsigned kind, std::initializer_list<unsigned> numbers) {
      llvm::SmallVector<Id> ids = {self, word(ordinal)};
      for (unsigned number : numbers)
        ids.push_back(word(number));
      ids.push_back(info);
      add(kind, ids);
    };
    bool isBuffer = argument.kind == ArgumentKind::Buffer;
    unsigned offset = kernel.argumentsStart + place.offset;
    if (argument.kind == ArgumentKind::Local)
      addArgument(REFLECTION(ArgumentWorkgroup),
                  {interface.specIdOf(Interface::FirstLocalArgument + ordinal), 1});
    else if (argument.kind == ArgumentKind::Image || argument.kind == ArgumentKind::Sampler)
      addArgument(instructionForHandle(place.handleKind), {interface.argumentSet(), ordinal});
    else if (kernel.hasArgumentBuffer)
      addArgument(isBuffer ? REFLECTION(ArgumentPointerUniform) : REFLECTION(ArgumentPodUniform),
                  {interface.argumentSet(), static_cast<unsigned>(kernel.arguments->size()), offset,
                   place.size});
    else
      addArgument(isBuffer ? REFLECTION(ArgumentPointerPushConstant)
                           : REFLECTION(ArgumentPodPushConstant),
                  {offset, place.size});
  }

  void describePrintf(unsigned offset) {
    add(REFLECTION(PrintfBufferPointerPushConstant),
        {word(offset), word(8), word(printfBufferBytes)});
    unsigned id = 0;
    for (const llvm::MDNode *record : module.getNamedMetadata(printfMetadata)->operands()) {
      llvm::SmallVector<Id> ids = {
          word(id++),
          output.string(llvm::cast<llvm::MDString>(record->getOperand(0))->getString())};
      for (const llvm::MDOperand &size :
           llvm::cast<llvm::MDNode>(record->getOperand(1))->operands())
        ids.push_back(word(numberIn(size)));
      add(REFLECTION(PrintfInfo), ids);
    }
  }

  void describeData(const LaunchField &field, unsigned offset) {
    const llvm::Constant *data =
        module.getNamedGlobal((dataPrefix + field.name).str())->getInitializer();
    std::string digits =
        data->isNullValue()
            ? std::string(2 * data->getType()->getArrayNumElements(), '0')
            : llvm::toHex(llvm::cast<llvm::ConstantDataArray>(data)->getRawDataValues(),
                          /*LowerCase=*/true);
    for (std::size_t start = 0; start < digits.size(); start += 2 * bytesInString)
      add(field.reflection,
          {word(offset), word(8), output.string(digits.substr(start, 2 * bytesInString))});
    if (const llvm::NamedMDNode *relocations = module.getNamedMetadata(relocationsMetadata);
        relocations && field.name == variablesName)
      for (const llvm::MDNode *each : relocations->operands())
        add(REFLECTION(ProgramScopeVariablePointerRelocation),
            {word(numberIn(each->getOperand(1))), word(numberIn(each->getOperand(0))), word(8)});
  }

  const llvm::Module &module;
  const Interface &interface;
  Output &output;
};

#undef REFLECTION

} // namespace

spirv::Instructions describeInterface(const llvm::Module &module, const Interface &interface,
                                      const llvm::DenseMap<const llvm::Function *, Id> &functionIds,
                                      Output &output) {
  Describer describer(module, interface, output);
  for (const KernelInterface &kernel : interface.kernels)
    describer.describeKernel(kernel, functionIds.lookup(kernel.function));
  describer.describeModule();
  return std::move(describer.instructions);
}

} // namespace clc::vulkan
