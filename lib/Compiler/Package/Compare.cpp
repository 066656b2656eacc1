#include "Compiler/Package/Compare.h"

#include "Compiler/Forms/Forms.h"
#include "Compiler/Package/Agreement.h"
#include "Compiler/Package/Inspect.h"
#include "Reflection/Spelling.h"

#include <fmt/core.h>

#include <algorithm>

namespace clc {
namespace {

using Name = std::optional<std::string>;

/// A stripped or foreign module does not say all, and what it leaves out is not held against it.
template <typename T>
bool differ(const std::optional<T> &before, const std::optional<T> &now) {
  return before && now && before != now;
}

template <typename Record>
const Record *findNamed(const std::vector<Record> &records, const Name &name) {
  auto found = std::ranges::find(records, name, &Record::name);
  return name && !name->empty() && found != records.end() ? &*found : nullptr;
}

std::string sizeText(const std::optional<WorkGroupSize> &size) {
  return size ? fmt::format("({}, {}, {})", (*size)[0], (*size)[1], (*size)[2]) : "none";
}

/// For an empty name, or a device without a build, that of the tables.
KernelShape shapeOn(std::string_view device, const KernelInfo &kernel, const Container &container) {
  for (const DeviceBuild &build : container.contents[kernel.module].builds)
    if (auto own = std::ranges::find(build.shapes, kernel.name, &KernelShape::kernel);
        build.device == device && own != build.shapes.end())
      return *own;
  return {kernel.name, kernel.reqdWorkGroupSize, kernel.workGroupSizeHint, kernel.reqdSubGroupSize};
}

struct File {
  std::string name;
  Container container;
  bool isContainer;
};

class Comparison {
public:
  Comparison(const File &oldFile, const File &newFile)
      : oldFile(oldFile), newFile(newFile), oldTables(oldFile.container.reflection),
        newTables(newFile.container.reflection) {}

  Diagnostics run() {
    if (oldFile.isContainer != newFile.isContainer)
      breaks("the file", newFile.isContainer ? "was a module, and is a container"
                                             : "was a container, and is a module");
    for (std::uint32_t index = 0; index < oldTables.modules.size(); ++index) {
      const ModuleInfo &module = oldTables.modules[index];
      std::string subject = fmt::format("module '{}'", module.name);
      where = oldTables.modules.size() > 1 ? " of " + subject : "";
      auto counterpart = std::ranges::find(newTables.modules, module.name, &ModuleInfo::name);
      // A lone module is named after its file.
      if (oldTables.modules.size() == 1 && newTables.modules.size() == 1)
        compareModules(subject, 0, 0);
      else if (counterpart == newTables.modules.end())
        breaks(subject, "is gone");
      else
        compareModules(subject, index, counterpart - newTables.modules.begin());
    }
    return std::move(differences);
  }

private:
  void breaks(std::string_view subject, std::string_view change) {
    differences.push_back(
        inputError(newFile.name, printable(fmt::format("{} {}", subject, change))));
  }
  void mayMatter(std::string_view subject, std::string_view change) {
    breaks(subject, change);
    differences.back().severity = Severity::Warning;
  }
  template <typename T>
  bool changed(std::string_view subject, std::string_view what, const T &before, const T &now) {
    if (before != now)
      breaks(subject, fmt::format("changes its {} from {} to {}", what, before, now));
    return before != now;
  }
  template <typename T>
  bool changed(std::string_view subject, std::string_view what, const std::optional<T> &before,
               const std::optional<T> &now) {
    return before && now && changed(subject, what, *before, *now);
  }

  void compareModules(const std::string &subject, std::uint32_t oldIndex, std::uint32_t newIndex) {
    const ModuleInfo &before = oldTables.modules[oldIndex], &now = newTables.modules[newIndex];
    changed(subject, "index", oldIndex, newIndex);
    changed(subject, "address bits", before.addressBits, now.addressBits);
    if (now.spirvVersion > before.spirvVersion)
      mayMatter(subject, "now needs SPIR-V " + versionText(now.spirvVersion));
    compareBuilds(subject, oldFile.container.contents[oldIndex],
                  newFile.container.contents[newIndex]);

    for (const KernelInfo &kernel : oldTables.kernels)
      if (kernel.module == oldIndex)
        compareKernel(kernel, newIndex);
    std::vector<SpecConstantInfo> constants = newTables.specConstants;
    std::erase_if(constants, [&](const SpecConstantInfo &each) { return each.module != newIndex; });
    for (const SpecConstantInfo &constant : oldTables.specConstants)
      if (constant.module == oldIndex)
        compareConstant(constant, constants);
  }

  void compareBuilds(const std::string &subject, const ModuleContents &before,
                     const ModuleContents &now) {
    if (now.lacksGeneric && !before.lacksGeneric)
      mayMatter(subject, "loses the generic build");
    if (now.sources.empty() && !before.sources.empty())
      mayMatter(subject, "loses its embedded source");
    for (const DeviceBuild &build : before.builds)
      if (!build.device.empty() && std::ranges::none_of(now.builds, [&](const DeviceBuild &other) {
            return other.device == build.device && other.form == build.form;
          }))
        mayMatter(subject, fmt::format("loses {} as {}", describeBuild(build.device),
                                       formOf(build.form).name.title));
  }

  void compareConstant(const SpecConstantInfo &before, const std::vector<SpecConstantInfo> &all) {
    std::string subject =
        fmt::format("constant '{}'{}", before.name.value_or(std::to_string(before.id)), where);
    auto byId = std::ranges::find(all, before.id, &SpecConstantInfo::id);
    const SpecConstantInfo *now = byId != all.end() ? &*byId : nullptr;
    if (!now || now->name != before.name)
      if (const SpecConstantInfo *named = findNamed(all, before.name))
        now = named;
    if (!now)
      return breaks(subject, "is gone");
    changed(subject, "id", before.id, now->id);
    changed(subject, "name", before.name, now->name);
    if (!changed(subject, "type", before.type, now->type) &&
        !changed(subject, "size", before.size, now->size) && before.defaultBits != now->defaultBits)
      mayMatter(subject, fmt::format("changes its default from {} to {}", defaultValueText(before),
                                     defaultValueText(*now)));
  }

  void compareKernel(const KernelInfo &before, std::uint32_t module) {
    std::string subject = fmt::format("kernel '{}'{}", before.name, where);
    auto now = std::ranges::find_if(newTables.kernels, [&](const KernelInfo &each) {
      return each.module == module && each.name == before.name;
    });
    if (now == newTables.kernels.end())
      return breaks(subject, "is gone");
    // Only the runtime takes a kernel by its ordinal.
    if (oldFile.isContainer && newFile.isContainer)
      changed(subject, "ordinal", &before - oldTables.kernels.data(),
              now - newTables.kernels.begin());
    if (!changed(subject, "number of arguments", before.args.size(), now->args.size()))
      for (std::size_t i = 0; i < before.args.size(); ++i)
        compareArgument(subject, i, before.args[i], now->args);
    compareShapes(subject, before, *now);
    for (const std::string &feature : now->requiredFeatures)
      if (std::ranges::count(before.requiredFeatures, feature) == 0)
        mayMatter(subject, "now requires " + feature);
  }

  void compareShapes(const std::string &subject, const KernelInfo &before, const KernelInfo &now) {
    std::vector<std::string> devices = {""};
    for (const DeviceBuild &build : newFile.container.contents[now.module].builds)
      if (std::ranges::count(devices, build.device) == 0)
        devices.push_back(build.device);
    auto shapesOn = [&](std::string_view device) {
      return std::pair(shapeOn(device, before, oldFile.container),
                       shapeOn(device, now, newFile.container));
    };
    for (const std::string &device : devices) {
      if (!device.empty() && shapesOn(device) == shapesOn(""))
        continue;
      auto [was, is] = shapesOn(device);
      std::string build = device.empty() ? subject : subject + " in " + describeBuild(device);
      // A kernel that no longer requires a size takes the one that the host gives.
      if (is.reqdWorkGroupSize)
        changed(build, "required work-group size", sizeText(was.reqdWorkGroupSize),
                sizeText(is.reqdWorkGroupSize));
      changed(build, "required sub-group size", was.reqdSubGroupSize, is.reqdSubGroupSize);
    }
  }

  void compareArgument(const std::string &kernel, std::size_t index, const ArgumentInfo &before,
                       const std::vector<ArgumentInfo> &all) {
    const ArgumentInfo &now = all[index];
    std::string subject = before.name
                              ? fmt::format("argument {} ('{}') of {}", index, *before.name, kernel)
                              : fmt::format("argument {} of {}", index, kernel);
    if (differ(before.name, now.name)) {
      if (const ArgumentInfo *moved = findNamed(all, before.name))
        return breaks(subject, fmt::format("moves to index {}", moved - all.data()));
      mayMatter(subject, fmt::format("is renamed to '{}'", *now.name));
    }
    if (changed(subject, "kind", spelling(before.kind), spelling(now.kind)) ||
        changed(subject, "access", spelling(before.accessQualifier), spelling(now.accessQualifier)))
      return;
    // Without the source's types, a pointee and a struct's members are the optimiser's doing.
    bool isDescribed = before.typeName && now.typeName;
    if (isDescribed && changed(subject, "type", before.baseType, now.baseType))
      return;
    if (before.kind == ArgumentKind::Value && !changed(subject, "size", before.size, now.size) &&
        !isDescribed)
      changed(subject, "type", before.baseType, now.baseType);
    if (!isDescribed)
      return;
    changed(subject, "element's size", before.pointeeSize, now.pointeeSize);
    if (before.fields && now.fields)
      compareFields(subject, "", *before.fields, *now.fields);
  }

  void compareFields(const std::string &argument, const std::string &path,
                     const std::vector<FieldInfo> &before, const std::vector<FieldInfo> &now) {
    auto subjectOf = [&](const FieldInfo &field) {
      return fmt::format("field '{}{}' in {}", path, field.name.value_or(""), argument);
    };
    std::vector<bool> isMatched(now.size());
    for (const FieldInfo &field : before) {
      const FieldInfo *same = findNamed(now, field.name);
      for (std::size_t i = 0; i < now.size() && !same; ++i)
        if (!isMatched[i] && now[i].offset == field.offset && !findNamed(before, now[i].name))
          same = &now[i];
      if (!same) {
        breaks(subjectOf(field), "is gone");
        continue;
      }
      isMatched[same - now.data()] = true;
      compareField(subjectOf(field), field, *same);
      if (field.fields && same->fields)
        compareFields(argument, field.name.value_or("").empty() ? path : path + *field.name + '.',
                      *field.fields, *same->fields);
    }
    for (std::size_t i = 0; i < now.size(); ++i)
      if (!isMatched[i])
        breaks(subjectOf(now[i]), "is new");
  }

  void compareField(const std::string &subject, const FieldInfo &before, const FieldInfo &now) {
    if (differ(before.name, now.name))
      mayMatter(subject, fmt::format("is renamed to '{}'", *now.name));
    changed(subject, "offset", before.offset, now.offset);
    // A bit-field has no base type, and its width is in its name.
    bool haveBases = before.baseType && now.baseType;
    if (!changed(subject, "type", haveBases ? before.baseType : before.typeName,
                 haveBases ? now.baseType : now.typeName))
      changed(subject, "size", before.size, now.size);
  }

  const File &oldFile, &newFile;
  const Reflection &oldTables, &newTables;
  std::string where; ///< Names the module, if there are several.
  Diagnostics differences;
};

Result<File> readForComparison(const Input &input) {
  Result<Container> container = readAsContainer(input.name, input.bytes);
  if (!container)
    return container.diagnostics();
  return {{input.name, std::move(*container), isContainer(input.bytes)}, container.diagnostics()};
}

} // namespace

Status compareInterfaces(const Input &before, const Input &now) {
  Result<File> oldFile = readForComparison(before), newFile = readForComparison(now);
  Diagnostics messages = oldFile.diagnostics();
  append(messages, newFile.diagnostics());
  if (oldFile && newFile)
    append(messages, Comparison(*oldFile, *newFile).run());
  return hasErrors(messages) ? messages : ok(messages);
}

} // namespace clc
