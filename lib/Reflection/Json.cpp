#include "Reflection/Json.h"

#include "Reflection/Demangle.h"
#include "Reflection/Spelling.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <concepts>

namespace clc {
namespace {

constexpr unsigned schemaVersion = 1;

/// Writes as it goes: building nlohmann's tree first takes longer than all the rest of a run.
class JsonWriter {
public:
  std::string run(const Reflection &reflection, const BinariesByModule &binaries,
                  const std::vector<BuildSummary> &builds) {
    document(reflection, binaries, builds);
    return std::move(out) + '\n';
  }

private:
  void open(char bracket) {
    out += bracket;
    ++depth;
    isFirst = true;
  }
  void newLine() { (out += '\n').append(2 * depth, ' '); }
  void next() {
    if (!std::exchange(isFirst, false))
      out += ',';
    newLine();
  }
  void close(char bracket) {
    --depth;
    if (!std::exchange(isFirst, false))
      newLine();
    out += bracket;
  }
  void key(std::string_view name) {
    next();
    value(name);
    out += ": ";
  }
  void member(std::string_view name, const auto &content) {
    key(name);
    value(content);
  }

  void value(std::integral auto number) { out += std::to_string(number); }
  void value(std::string_view text);
  void value(const std::string &text) { value(std::string_view(text)); }
  template <typename T>
  void value(const std::optional<T> &content) {
    if (content)
      value(*content);
    else
      out += "null";
  }
  void value(const std::vector<std::string> &texts) { listOnOneLine(texts); }
  void value(const WorkGroupSize &size) { listOnOneLine(size); }
  template <typename Record>
  void value(const std::vector<Record> &records) {
    open('[');
    for (const Record &record : records) {
      next();
      value(record);
    }
    close(']');
  }
  void listOnOneLine(const auto &items) {
    out += '[';
    for (const auto &item : items) {
      if (&item != &items.front())
        out += ", ";
      value(item);
    }
    out += ']';
  }

  void value(const TypeQualifiers &qualifiers);
  void value(const FieldInfo &field);
  void value(const ArgumentInfo &arg);
  void value(const KernelInfo &kernel);
  void value(const SpecConstantInfo &constant);
  void value(const ModuleInfo &module);
  void value(const BuildSummary &build);
  void value(SpirvVersion version) { value(versionText(version)); }
  void binary(const BakedBinary &binary, std::uint32_t module, const Reflection &reflection);
  void document(const Reflection &reflection, const BinariesByModule &binaries,
                const std::vector<BuildSummary> &builds);
  void constantValue(const std::string &text);

  std::string out;
  std::size_t depth = 0;
  bool isFirst = true;
};

void JsonWriter::value(std::string_view text) {
  auto isPlain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::ranges::all_of(text, isPlain))
    (out += '"').append(text) += '"';
  else
    out += nlohmann::json(text).dump(-1, ' ', /*ensure_ascii=*/true,
                                     nlohmann::json::error_handler_t::replace);
}

void JsonWriter::value(const TypeQualifiers &qualifiers) {
  std::vector<std::string_view> words;
  for (auto [flag, word] : typeQualifierWords)
    if (qualifiers.*flag)
      words.push_back(word);
  listOnOneLine(words);
}

void JsonWriter::value(const FieldInfo &field) {
  open('{');
  member("name", field.name);
  member("type_name", field.typeName);
  member("base_type", field.baseType);
  member("offset", field.offset);
  member("size", field.size);
  member("alignment", field.alignment);
  member("fields", field.fields);
  close('}');
}

void JsonWriter::value(const ArgumentInfo &arg) {
  open('{');
  member("name", arg.name);
  member("kind", spelling(arg.kind));
  member("type_name", arg.typeName);
  member("base_type", arg.baseType);
  member("address_qualifier", spelling(arg.addressQualifier));
  member("access_qualifier", spelling(arg.accessQualifier));
  member("type_qualifiers", arg.typeQualifiers);
  member("size", arg.size);
  member("alignment", arg.alignment);
  member("pointee_size", arg.pointeeSize);
  member("pointee_alignment", arg.pointeeAlignment);
  member("fields", arg.fields);
  close('}');
}

void JsonWriter::value(const KernelInfo &kernel) {
  open('{');
  member("name", kernel.name);
  member("module", kernel.module);
  member("args", kernel.args);
  member("reqd_work_group_size", kernel.reqdWorkGroupSize);
  member("work_group_size_hint", kernel.workGroupSizeHint);
  member("reqd_sub_group_size", kernel.reqdSubGroupSize);
  member("vec_type_hint", kernel.vecTypeHint);
  member("attributes", kernel.attributes);
  member("local_memory_size", kernel.localMemorySize);
  member("requires", kernel.requiredFeatures);
  if (!kernel.featureReasons.empty()) {
    key("reasons");
    open('{');
    for (const auto &[feature, why] : kernel.featureReasons)
      member(feature, why);
    close('}');
  }
  member("calls", kernel.calls);
  member("globals", kernel.globals);
  member("private_memory_size", kernel.privateMemorySize);
  close('}');
}

void JsonWriter::constantValue(const std::string &text) {
  // JSON has no number for these.
  if (text == "nan" || text.ends_with("inf"))
    value(text);
  else
    out += text;
}

void JsonWriter::value(const SpecConstantInfo &constant) {
  open('{');
  member("id", constant.id);
  member("name", constant.name);
  member("module", constant.module);
  member("type", constant.type);
  member("size", constant.size);
  key("default");
  constantValue(defaultValueText(constant));
  close('}');
}

void JsonWriter::value(const ModuleInfo &module) {
  open('{');
  member("name", module.name);
  member("spirv_version", versionText(module.spirvVersion));
  member("address_bits", module.addressBits);
  member("capabilities", module.capabilities);
  member("spirv_extensions", module.spirvExtensions);
  member("exports", module.exports);
  member("imports", module.imports);
  member("demangled_exports", demangleAll(module.exports));
  member("demangled_imports", demangleAll(module.imports));
  close('}');
}

void JsonWriter::value(const BuildSummary &build) {
  open('{');
  member("module", build.module);
  member("device", build.device);
  member("vendor", build.vendor);
  member("form", build.form.key);
  member("spirv_version", build.spirvVersion);
  member("options", build.options);
  member("requires", build.requiredFeatures);
  close('}');
}

void JsonWriter::binary(const BakedBinary &binary, std::uint32_t module,
                        const Reflection &reflection) {
  const DriverInfo &driver = binary.driver;
  open('{');
  member("module", module);
  member("platform", driver.platform);
  member("platform_version", driver.platformVersion);
  member("vendor", driver.vendor);
  member("device", driver.device);
  member("device_version", driver.deviceVersion);
  member("driver_version", driver.driverVersion);
  member("address_bits", driver.addressBits);
  member("variables", variablesOf(driver));
  member("origin", std::string_view(binary.isFromSource ? "source" : "spirv"));
  member("options", binary.options);
  key("constants");
  open('[');
  for (const SpecConstantInfo &constant : constantsOf(binary, module, reflection)) {
    next();
    open('{');
    member("id", constant.id);
    member("name", constant.name);
    key("value");
    constantValue(defaultValueText(constant));
    close('}');
  }
  close(']');
  member("size", binary.bytes.size());
  close('}');
}

void JsonWriter::document(const Reflection &reflection, const BinariesByModule &binaries,
                          const std::vector<BuildSummary> &builds) {
  open('{');
  member("schema", schemaVersion);
  member("tag", reflection.tag);
  member("modules", reflection.modules);
  member("kernels", reflection.kernels);
  member("spec_constants", reflection.specConstants);
  member("builds", builds);
  key("binaries");
  open('[');
  for (std::uint32_t module = 0; module < binaries.size(); ++module)
    for (const BakedBinary &each : binaries[module]) {
      next();
      binary(each, module, reflection);
    }
  close(']');
  close('}');
}

} // namespace

std::string toJson(const Reflection &reflection, const BinariesByModule &binaries,
                   const std::vector<BuildSummary> &builds) {
  return JsonWriter().run(reflection, binaries, builds);
}

} // namespace clc
