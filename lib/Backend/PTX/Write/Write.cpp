#include "Backend/PTX/Write/Write.h"

#include "Backend/PTX/Targets/Targets.h"
#include "Backend/PTX/Write/FunctionWriter.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>

namespace clc::ptx {
namespace {

std::string headerOf(const llvm::Module &module, unsigned generation) {
  // Only Volta and later GPUs take more, and only they report that they do.
  constexpr std::uint64_t maxwellArgumentBytes = 4352;
  bool needsVolta = llvm::any_of(module, [&](const llvm::Function &function) {
    return isKernel(function) && argumentBytes(function) > maxwellArgumentBytes;
  });
  unsigned version = std::max(ptxVersionFor(generation), needsVolta ? 81U : 0U);
  return fmt::format("// Made by clc-tools for NVIDIA's OpenCL driver.\n"
                     ".version {}.{}\n.target sm_{}, texmode_independent\n.address_size 64\n",
                     version / 10, version % 10, std::max(generation, needsVolta ? 70U : 0U));
}

/// No kernel's name starts with the prefix.
void makeIdentifier(llvm::GlobalValue &symbol) {
  std::string name = symbol.getName().str();
  std::ranges::replace_if(
      name, [](char c) { return !llvm::isAlnum(c); }, '_');
  if (!name.starts_with(reservedPrefix))
    name.insert(0, reservedPrefix);
  while (symbol.getName() != name && symbol.getParent()->getNamedValue(name))
    name += '_';
  symbol.setName(name);
}

/// As ptx-flatten-variables has left it: bytes, or words and addresses.
class VariableWriter {
public:
  explicit VariableWriter(std::string &text) : text(text) {}

  /// After those whose addresses it holds.
  void write(const llvm::GlobalVariable &variable) {
    if (!written.insert(&variable).second)
      return;
    const llvm::DataLayout &layout = variable.getParent()->getDataLayout();
    const llvm::Constant *initializer = variable.getInitializer();
    std::string list;
    if (const auto *bytes = llvm::dyn_cast<llvm::ConstantDataArray>(initializer))
      for (unsigned char byte : bytes->getRawDataValues().rtrim('\0'))
        (list += std::to_string(byte)) += ", ";
    for (const llvm::Value *word : initializer->operands())
      list += spell(*word, layout) + ", ";
    unsigned unit = initializer->getNumOperands() > 0 ? 8 : 1;
    text += fmt::format(
        "{} .align {} {} {}[{}]", spaceName(variable.getAddressSpace()).data(),
        variable.getAlign().valueOrOne().value(), unit == 8 ? ".u64" : ".b8",
        std::string_view(variable.getName()),
        std::max<std::uint64_t>(layout.getTypeAllocSize(variable.getValueType()) / unit, 1));
    text += list.empty() ? ";\n" : " = {" + list.erase(list.size() - 2) + "};\n";
  }

private:
  std::string spell(const llvm::Value &word, const llvm::DataLayout &layout) {
    if (const auto *number = llvm::dyn_cast<llvm::ConstantInt>(&word))
      return std::to_string(number->getSExtValue());
    llvm::APInt offset(64, 0);
    const auto *base = llvm::cast<llvm::GlobalVariable>(
        word.stripAndAccumulateConstantOffsets(layout, offset, /*AllowNonInbounds=*/true));
    write(*base);
    return base->getName().str() +
           (offset.isZero() ? "" : "+" + std::to_string(offset.getSExtValue()));
  }

  std::string &text;
  llvm::DenseSet<const llvm::GlobalVariable *> written;
};

} // namespace

std::string write(llvm::Module &module, unsigned generation) {
  for (llvm::GlobalValue &symbol : module.global_values())
    if (!symbol.hasExternalLinkage())
      makeIdentifier(symbol);

  std::string text = headerOf(module, generation) + module.getModuleInlineAsm();
  for (const llvm::Function &function : module)
    if (!isKernel(function) && !function.isIntrinsic() && !function.use_empty())
      text += signatureOf(function) + ";\n";
  VariableWriter variables(text);
  for (const llvm::GlobalVariable &variable : module.globals())
    variables.write(variable);
  for (llvm::Function &function : module)
    if (!function.isDeclaration())
      text += signatureOf(function) + FunctionWriter(function).writeBody();
  return text;
}

} // namespace clc::ptx
