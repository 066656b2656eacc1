#include "Reflection/Table.h"

#include "Reflection/Demangle.h"
#include "Reflection/Spelling.h"
#include "Support/Diagnostics.h"

#include <fmt/core.h>

#include <algorithm>

namespace clc {
namespace {

constexpr std::size_t lineWidth = 100;
constexpr std::string_view unknown = "?";

std::size_t widthOf(std::string_view utf8) {
  return std::ranges::count_if(utf8, [](char c) { return (c & 0xc0) != 0x80; });
}

std::string numberText(std::optional<std::uint64_t> number) {
  return number ? std::to_string(*number) : std::string(unknown);
}

class Columns {
public:
  /// A '<' or '>' for each column says to which side it is aligned.
  explicit Columns(std::string_view alignments)
      : alignments(alignments), widths(alignments.size()) {}

  void addRow(std::initializer_list<std::string_view> row) {
    for (std::string_view cell : row) {
      std::size_t &width = widths[cells.size() % widths.size()];
      // One very long name should not push all the other rows apart.
      width = std::max(width, std::min(widthOf(cells.emplace_back(printable(cell))), lineWidth));
    }
  }

  void appendTo(std::string &out) const {
    for (std::size_t i = 0; i < cells.size(); ++i) {
      std::size_t column = i % widths.size();
      std::size_t padding = widths[column] - std::min(widthOf(cells[i]), widths[column]);
      bool toRight = alignments[column] == '>';
      out.append(2 + (toRight ? padding : 0), ' ').append(cells[i]);
      out.append(toRight ? 0 : padding, ' ');
      if (column + 1 == widths.size())
        out.erase(out.find_last_not_of(' ') + 1) += '\n';
    }
  }

private:
  std::string_view alignments;
  std::vector<std::size_t> widths;
  std::vector<std::string> cells;
};

/// Appends the items with commas between them, in lines that go on at the column of the first.
void appendWrapped(std::string &out, const std::vector<std::string> &items, bool onePerLine) {
  std::size_t indent = widthOf(std::string_view(out).substr(out.rfind('\n') + 1));
  std::size_t column = indent;
  for (const std::string &item : items) {
    std::string text = printable(item) + (&item == &items.back() ? "" : ",");
    if (column > indent && (onePerLine || column + 1 + widthOf(text) > lineWidth)) {
      (out += '\n').append(std::min(indent, lineWidth), ' ');
      column = indent;
    } else if (column > indent) {
      out += ' ';
      ++column;
    }
    out += text;
    column += widthOf(text);
  }
}

void appendProperty(std::string &out, std::string_view label,
                    const std::vector<std::string> &values) {
  if (values.empty())
    return;
  out += fmt::format("  {:<13} ", label);
  appendWrapped(out, values, /*onePerLine=*/false);
  out += '\n';
}

void appendSignature(std::string &out, const KernelInfo &kernel) {
  std::string opening = "kernel void " + printable(kernel.name) + '(';
  std::size_t width = widthOf(opening);
  std::vector<std::string> parameters;
  for (const ArgumentInfo &arg : kernel.args)
    width += widthOf(parameters.emplace_back(declarationText(arg))) + 2;
  out += opening;
  appendWrapped(out, parameters, /*onePerLine=*/width > lineWidth);
  out += ")\n";
}

void addFields(Columns &table, const std::optional<std::vector<FieldInfo>> &fields,
               const std::string &indent, std::string_view access) {
  if (!fields)
    return;
  for (const FieldInfo &field : *fields) {
    std::string name = field.name.value_or(std::string(unknown));
    table.addRow({"", indent + (name.empty() ? "(anonymous)" : std::string(access) + name), "",
                  field.typeName.value_or(field.baseType.value_or(std::string(unknown))),
                  numberText(field.size), numberText(field.alignment), numberText(field.offset)});
    addFields(table, field.fields, indent + "  ", ".");
  }
}

void appendArguments(std::string &out, const std::vector<ArgumentInfo> &args) {
  if (args.empty())
    return;
  bool hasFields =
      std::ranges::any_of(args, [](const auto &arg) { return arg.fields.has_value(); });
  Columns table("><<<>>>");
  table.addRow({"#", "name", "kind", "type", "size", "align", hasFields ? "offset" : ""});
  for (const ArgumentInfo &arg : args) {
    table.addRow({std::to_string(&arg - args.data()), arg.name.value_or(std::string(unknown)),
                  spelling(arg.kind), typeText(arg), numberText(arg.size),
                  numberText(arg.alignment), ""});
    addFields(table, arg.fields, "  ", isPointer(arg) ? "->" : ".");
  }
  table.appendTo(out);
}

/// As declared, or else those that the module says in full.
std::vector<std::string> attributesOf(const KernelInfo &kernel) {
  if (kernel.attributes)
    return kernel.attributes->empty() ? std::vector<std::string>()
                                      : std::vector{*kernel.attributes};
  std::string text;
  for (auto [name, size] : {std::pair("reqd_work_group_size", kernel.reqdWorkGroupSize),
                            {"work_group_size_hint", kernel.workGroupSizeHint}})
    if (size)
      text += fmt::format("{}({},{},{}) ", name, (*size)[0], (*size)[1], (*size)[2]);
  if (kernel.vecTypeHint)
    text += fmt::format("vec_type_hint({}) ", *kernel.vecTypeHint);
  if (kernel.reqdSubGroupSize)
    text += fmt::format("intel_reqd_sub_group_size({}) ", *kernel.reqdSubGroupSize);
  return {text.append(unknown)};
}

void appendKernel(std::string &out, const KernelInfo &kernel, std::size_t ordinal) {
  out += '\n';
  appendSignature(out, kernel);
  appendProperty(out, "ordinal", {std::to_string(ordinal)});
  appendProperty(out, "attributes", attributesOf(kernel));
  if (kernel.localMemorySize != 0)
    appendProperty(out, "local memory", {numberText(kernel.localMemorySize) + " bytes"});
  if (kernel.privateMemorySize.value_or(0) != 0)
    appendProperty(out, "private memory", {numberText(kernel.privateMemorySize) + " bytes"});
  if (kernel.featureReasons.empty())
    appendProperty(out, "requires", kernel.requiredFeatures);
  for (const auto &[feature, why] : kernel.featureReasons)
    appendProperty(out, "requires", {feature + ": " + why});
  const std::vector<std::string> unknownNames = {std::string(unknown)};
  appendProperty(out, "calls", demangleAll(kernel.calls.value_or(unknownNames)));
  appendProperty(out, "globals", demangleAll(kernel.globals.value_or(unknownNames)));
  appendArguments(out, kernel.args);
}

void appendConstants(std::string &out, const std::vector<const SpecConstantInfo *> &constants) {
  if (constants.empty())
    return;
  out += "\nspecialization constants\n";
  Columns table("><<><");
  table.addRow({"id", "name", "type", "size", "default"});
  for (const SpecConstantInfo *constant : constants)
    table.addRow({numberText(constant->id), constant->name.value_or(std::string(unknown)),
                  constant->type.value_or(std::string(unknown)), numberText(constant->size),
                  defaultValueText(*constant)});
  table.appendTo(out);
}

/// Only where there are builds for devices.
void appendBuilds(std::string &out, const std::vector<const BuildSummary *> &builds) {
  if (std::ranges::none_of(builds, [](auto *build) { return build->device.has_value(); }))
    return;
  out += "\nbuilds\n";
  Columns table("<<<<");
  table.addRow({"device", "vendor", "form", "options"});
  for (const BuildSummary *build : builds) {
    std::string form(build->form.title);
    if (build->spirvVersion)
      form += ' ' + versionText(*build->spirvVersion);
    table.addRow(
        {build->device.value_or("generic"), build->vendor.value_or("any"), form, build->options});
  }
  table.appendTo(out);
}

void appendBinary(std::string &out, const BakedBinary &binary, std::uint32_t module,
                  const Reflection &reflection) {
  const DriverInfo &driver = binary.driver;
  out += fmt::format("\nbinary for {}: {} bytes, from {}\n", printable(driver.device),
                     binary.bytes.size(), binary.isFromSource ? "source" : "SPIR-V");
  appendProperty(out, "platform", {driver.platform + ", " + driver.platformVersion});
  appendProperty(out, "driver", {driver.driverVersion});
  appendProperty(out, "variables", variablesOf(driver));
  if (!binary.options.empty())
    appendProperty(out, "options", {binary.options});
  std::vector<std::string> settings;
  for (const SpecConstantInfo &constant : constantsOf(binary, module, reflection))
    settings.push_back(constant.name.value_or(numberText(constant.id)) + '=' +
                       defaultValueText(constant));
  appendProperty(out, "constants", settings);
}

void appendModule(std::string &out, const ModuleInfo &module, bool withSymbols) {
  out += fmt::format("{}module {}: SPIR-V {}, {}-bit addresses\n", out.empty() ? "" : "\n",
                     printable(module.name), versionText(module.spirvVersion), module.addressBits);
  appendProperty(out, "capabilities", module.capabilities);
  appendProperty(out, "extensions", module.spirvExtensions);
  if (withSymbols) {
    appendProperty(out, "exports", demangleAll(module.exports));
    appendProperty(out, "imports", demangleAll(module.imports));
  }
}

} // namespace

std::string toTable(const Reflection &reflection, const std::optional<std::string> &kernel,
                    const BinariesByModule &binaries, const std::vector<BuildSummary> &builds) {
  std::vector<std::vector<std::size_t>> ordinals(reflection.modules.size());
  for (std::size_t i = 0; i < reflection.kernels.size(); ++i)
    if (!kernel || reflection.kernels[i].name == *kernel)
      ordinals.at(reflection.kernels[i].module).push_back(i);
  std::vector<std::vector<const SpecConstantInfo *>> constants(reflection.modules.size());
  for (const SpecConstantInfo &constant : reflection.specConstants)
    constants.at(constant.module).push_back(&constant);
  std::vector<std::vector<const BuildSummary *>> ownBuilds(reflection.modules.size());
  for (const BuildSummary &build : builds)
    ownBuilds.at(build.module).push_back(&build);

  std::string out = reflection.tag ? "tag: " + printable(*reflection.tag) + '\n' : "";
  for (std::size_t i = 0; i < reflection.modules.size(); ++i) {
    if (kernel && ordinals[i].empty())
      continue;
    appendModule(out, reflection.modules[i], /*withSymbols=*/!kernel);
    for (std::size_t ordinal : ordinals[i])
      appendKernel(out, reflection.kernels[ordinal], ordinal);
    appendConstants(out, constants[i]);
    appendBuilds(out, ownBuilds[i]);
    if (!binaries.empty())
      for (const BakedBinary &binary : binaries.at(i))
        appendBinary(out, binary, i, reflection);
  }
  return out;
}

} // namespace clc
