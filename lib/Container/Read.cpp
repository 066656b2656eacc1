// Copies a container into records, through the reader that applications use.

#include "Container/Container.h"

#include "Support/Limits.h"
#include "clc-tools/reader.hpp"
#include "runtime/format/Baked.h"
#include "runtime/format/Format.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <set>

namespace clc {
namespace {

static_assert(limits::containerSize == CLC_MAX_CONTAINER_SIZE);
static_assert(limits::moduleSize == CLC_MAX_UNPACKED_SIZE);

template <typename T>
std::optional<T> when(bool present, T value) {
  return present ? std::optional(std::move(value)) : std::nullopt;
}

WorkGroupSize workGroupSize(const std::uint32_t (&size)[3]) { return std::to_array(size); }

/// Records share strings and fields, and frames are compressed, so a small file can stand for far
/// more than fits in memory. This adds it all up before anything is copied.
class SizeCheck {
public:
  explicit SizeCheck(const Pack &pack) : pack(pack) {}

  void run() {
    for (clc_module module : pack.modules()) {
      add(sizeof(ModuleInfo), {module.name});
      add({module.capabilities, module.spirv_extensions, module.exports, module.imports});
      for (std::uint32_t i = 0; i <= clc_pack_build_count(pack.get(), module.index); ++i)
        add(clc_pack_build(pack.get(), module.index, i, false));
    }
    for (clc_kernel kernel : pack.kernels()) {
      add(sizeof(KernelInfo), {kernel.name, kernel.vec_type_hint, kernel.attributes});
      add({kernel.required_features, kernel.calls, kernel.globals});
      for (clc_argument argument : pack.arguments(kernel)) {
        add(sizeof(ArgumentInfo), {argument.name, argument.type_name, argument.base_type});
        add(argument.fields, 1);
      }
    }
    for (std::uint32_t i = 0; i < clc_pack_absence_count(pack.get()); ++i)
      if (clc_kernel kernel;
          clc_pack_kernel(pack.get(), clc_pack_absence(pack.get(), i).ordinal, &kernel) == CLC_OK)
        add(2 * sizeof(std::string), {kernel.name});
    for (clc_constant constant : pack.constants())
      add(sizeof(SpecConstantInfo), {constant.name, constant.type});
    for (std::uint32_t i = 0; i < clc_pack_binary_count(pack.get()); ++i) {
      BakedEntry entry = clc_pack_binary(pack.get(), i);
      add(sizeof(BakedBinary) + entry.size + entry.settingCount * settingSize,
          {entry.storedOptions, entry.options});
      for (const char *text : entry.identity)
        add(0, {text});
    }
  }

private:
  static constexpr std::size_t settingSize = 64; ///< Of a node of ConstantBits.

  void add(std::size_t size, std::initializer_list<const char *> strings) {
    total += size;
    for (const char *string : strings)
      total += string ? std::strlen(string) : 0;
    if (total > limits::containerSize)
      throw PackError(CLC_TOO_LARGE,
                      fmt::format("the container unpacks to more than the limit of {} MiB",
                                  limits::containerSize / limits::mebibyte));
  }

  void add(std::initializer_list<clc_strings> lists) {
    for (clc_strings list : lists)
      for (const char *string : pack.strings(list))
        add(sizeof(std::string), {string});
  }

  void add(const Candidate &build) {
    add(sizeof(DeviceBuild) + build.spirvSize + build.limitCount * sizeof(BuildLimit),
        {build.device, build.vendor, build.description, build.buildOptions,
         build.conditionalOptions});
    add({build.requiredFeatures});
    for (std::uint32_t i = 0; i < build.sourceCount; ++i) {
      clc_source source = clc_build_source(pack.get(), &build, i);
      add(sizeof(SourceUnit) + source.size, {source.name, source.options});
    }
    for (std::uint32_t i = 0; i < build.shapeCount; ++i)
      add(sizeof(KernelShape), {clc_build_shape(pack.get(), &build, i).kernel});
  }

  void add(clc_fields fields, unsigned depth) {
    if (fields.count > 0 && depth > limits::typeNesting)
      throw PackError(CLC_TOO_LARGE,
                      fmt::format("types nest deeper than the limit of {}", limits::typeNesting));
    for (clc_field field : pack.fields(fields)) {
      add(sizeof(FieldInfo), {field.name, field.type_name, field.base_type});
      add(field.fields, depth + 1);
    }
  }

  const Pack &pack;
  std::uint64_t total = 0;
};

class Copier {
public:
  explicit Copier(const Pack &pack) : pack(pack) {}

  Container run() const {
    Container container{{copy(pack.tag()), copyAll<ModuleInfo>(pack.modules()),
                         copyAll<KernelInfo>(pack.kernels()),
                         copyAll<SpecConstantInfo>(pack.constants())}};
    for (clc_module module : pack.modules())
      container.contents.push_back(unpack(module));
    for (std::uint32_t i = 0; i < clc_pack_absence_count(pack.get()); ++i) {
      auto [ordinal, number] = clc_pack_absence(pack.get(), i);
      const KernelInfo &kernel = container.reflection.kernels[ordinal];
      ModuleContents &module = container.contents[kernel.module];
      (number == 0 ? module : module.builds[number - 1].code).absentKernels.insert(kernel.name);
    }
    for (const KernelInfo &kernel : container.reflection.kernels)
      if (ModuleContents &module = container.contents[kernel.module];
          !module.absentKernels.contains(kernel.name))
        for (const std::string &feature : kernel.requiredFeatures)
          std::erase(module.otherFeatures, feature);
    return container;
  }

private:
  template <typename T>
  std::vector<T> copyAll(const auto &range) const {
    std::vector<T> copies;
    copies.reserve(range.size());
    for (auto record : range)
      copies.push_back(copy(record));
    return copies;
  }

  static std::optional<std::string> copy(const char *string) {
    return string ? std::optional<std::string>(string) : std::nullopt;
  }

  std::vector<std::string> copy(clc_strings list) const {
    auto strings = pack.strings(list);
    return {strings.begin(), strings.end()};
  }

  std::optional<std::vector<FieldInfo>> copy(clc_fields list) const {
    return when(list.known, copyAll<FieldInfo>(pack.fields(list)));
  }

  FieldInfo copy(const clc_field &f) const {
    return {.name = copy(f.name),
            .typeName = copy(f.type_name),
            .baseType = copy(f.base_type),
            .offset = f.offset,
            .size = f.size,
            .alignment = f.alignment,
            .fields = copy(f.fields)};
  }

  ArgumentInfo copy(const clc_argument &a) const {
    auto has = [&](unsigned bit) { return (a.type_qualifiers & bit) != 0; };
    return {.name = copy(a.name),
            .kind = static_cast<ArgumentKind>(a.kind),
            .typeName = copy(a.type_name),
            .baseType = copy(a.base_type),
            .addressQualifier = static_cast<AddressQualifier>(a.address_qualifier),
            .accessQualifier = static_cast<AccessQualifier>(a.access_qualifier),
            .typeQualifiers = when(a.has_type_qualifiers,
                                   TypeQualifiers{has(CLC_TYPE_CONST), has(CLC_TYPE_RESTRICT),
                                                  has(CLC_TYPE_VOLATILE), has(CLC_TYPE_PIPE)}),
            .size = when(a.has_size, a.size),
            .alignment = when(a.has_alignment, a.alignment),
            .pointeeSize = when(a.has_pointee_size, a.pointee_size),
            .pointeeAlignment = when(a.has_pointee_alignment, a.pointee_alignment),
            .fields = copy(a.fields)};
  }

  KernelInfo copy(const clc_kernel &k) const {
    return {.name = k.name,
            .module = k.module,
            .args = copyAll<ArgumentInfo>(pack.arguments(k)),
            .reqdWorkGroupSize =
                when(k.has_reqd_work_group_size, workGroupSize(k.reqd_work_group_size)),
            .workGroupSizeHint =
                when(k.has_work_group_size_hint, workGroupSize(k.work_group_size_hint)),
            .reqdSubGroupSize = when(k.has_reqd_sub_group_size, k.reqd_sub_group_size),
            .vecTypeHint = copy(k.vec_type_hint),
            .attributes = copy(k.attributes),
            .localMemorySize = when(k.has_local_memory_size, k.local_memory_size),
            .requiredFeatures = copy(k.required_features),
            .calls = when(k.calls.known, copy(k.calls)),
            .globals = when(k.globals.known, copy(k.globals))};
  }

  static SpecConstantInfo copy(const clc_constant &c) {
    return {c.id, copy(c.name), c.module, copy(c.type), c.size, c.default_bits};
  }

  ModuleInfo copy(const clc_module &m) const {
    return {.name = m.name,
            .spirvVersion = {m.spirv_major, m.spirv_minor},
            .addressBits = m.address_bits,
            .capabilities = copy(m.capabilities),
            .spirvExtensions = copy(m.spirv_extensions),
            .exports = copy(m.exports),
            .imports = copy(m.imports)};
  }

  static void check(clc_status status) {
    if (status != CLC_OK)
      throw PackError(status, clc_status_string(status));
  }

  ModuleContents unpackCode(const Candidate &build) const {
    ModuleContents code{.spirv = std::string(build.spirvSize, '\0'),
                        .buildOptions = build.buildOptions,
                        .conditionalOptions = build.conditionalOptions};
    check(clc_build_unpack_spirv(pack.get(), &build, code.spirv.data()));
    for (std::uint32_t i = 0; i < build.sourceCount; ++i) {
      clc_source source = clc_build_source(pack.get(), &build, i);
      code.sources.push_back({source.name, source.options, std::string(source.size, '\0')});
      check(clc_build_unpack_source(pack.get(), &build, i, code.sources.back().text.data()));
    }
    return code;
  }

  static KernelShape copy(const BuildShape &s) {
    return {s.kernel, when(s.reqdWorkGroupSize[0] != 0, workGroupSize(s.reqdWorkGroupSize)),
            when(s.workGroupSizeHint[0] != 0, workGroupSize(s.workGroupSizeHint)),
            when(s.reqdSubGroupSize != 0, s.reqdSubGroupSize)};
  }

  DeviceBuild copy(const Candidate &c) const {
    check(c.form < BuildFormCount ? CLC_OK : CLC_TOO_NEW);
    DeviceBuild build = {
        .device = c.device,
        .vendor = c.vendor,
        .spirvCeiling =
            when(c.spirvCeiling != 0, SpirvVersion{c.spirvCeiling & 0xffff, c.spirvCeiling >> 16}),
        .form = static_cast<BuildForm>(c.form),
        .code = unpackCode(c),
        .needs = {{c.spirvMajor, c.spirvMinor}, c.addressBits, copy(c.requiredFeatures)},
        .hasOwnDefaults = c.hasOwnDefaults,
        .description = c.description};
    for (std::uint32_t i = 0; i < c.limitCount; ++i) {
      BuildLimit limit = clc_build_limit(pack.get(), &c, i);
      check(limit.kind < LimitKindCount ? CLC_OK : CLC_TOO_NEW);
      build.needs.limits[limit.kind] = limit.amount;
    }
    build.generation = static_cast<unsigned>(build.needs.limits[Generation]);
    for (std::uint32_t i = 0; i < c.shapeCount; ++i)
      build.shapes.push_back(copy(clc_build_shape(pack.get(), &c, i)));
    return build;
  }

  /// Its otherFeatures still have those of the kernels.
  ModuleContents unpack(const clc_module &module) const try {
    ModuleContents contents = unpackCode(clc_pack_build(pack.get(), module.index, 0, false));
    auto listed = pack.strings(module.required_features);
    std::set<std::string> features(listed.begin(), listed.end());
    features.erase("clc_device_builds"); // Older files mark the lack of a generic build so.
    contents.otherFeatures.assign(features.begin(), features.end());
    contents.lacksGeneric = !clc_pack_has_generic(pack.get(), module.index);
    for (std::uint32_t i = 1; i <= clc_pack_build_count(pack.get(), module.index); ++i)
      contents.builds.push_back(copy(clc_pack_build(pack.get(), module.index, i, false)));
    return contents;
  } catch (const PackError &error) {
    throw PackError(error.status(), fmt::format("cannot unpack the module '{}': {}",
                                                printable(module.name), error.what()));
  }

  const Pack &pack;
};

/// Returns a warning for each that is damaged. The runtime passes over those too.
Diagnostics copyBinaries(std::string_view name, const clc_pack *pack, Container &container) {
  Diagnostics warnings;
  for (std::uint32_t i = 0; i < clc_pack_binary_count(pack); ++i) {
    BakedEntry entry = clc_pack_binary(pack, i);
    BakedBinary binary = {.driver = driverInfoOf(entry.identity, entry.addressBits),
                          .options = entry.options,
                          .isFromSource = entry.isFromSource,
                          .storedOptions = entry.storedOptions,
                          .bytes = std::string(entry.size, '\0'),
                          .build = entry.build};
    for (std::uint32_t j = 0; j < entry.settingCount; ++j) {
      BakedSetting setting = clc_pack_binary_setting(pack, i, j);
      binary.constants[setting.id] = setting.bits;
    }
    clc_status status = clc_pack_unpack_binary(pack, i, binary.bytes.data(), entry.size);
    if (status == CLC_OK)
      container.contents[entry.module].binaries.push_back(std::move(binary));
    else
      warnings.push_back(
          warning(name, fmt::format("the binary of the module '{}' for {} is left out: {}",
                                    printable(container.reflection.modules[entry.module].name),
                                    printable(binary.driver.device), clc_status_string(status))));
  }
  return warnings;
}

} // namespace

DriverInfo driverInfoOf(const char *const *identity, std::uint32_t addressBits) {
  return {identity[PlatformName],    identity[PlatformVersion],
          identity[DeviceVendor],    identity[DeviceName],
          identity[DeviceVersion],   identity[DriverVersion],
          identity[DriverVariables], addressBits};
}

bool isContainer(std::string_view bytes) { return bytes.starts_with(CLC_PACK_MAGIC); }

Result<Container> readContainer(std::string_view name, std::string_view bytes) {
  try {
    Pack pack = Pack::openMemory(bytes.data(), bytes.size());
    SizeCheck(pack).run();
    Container container = Copier(pack).run();
    Diagnostics warnings = copyBinaries(name, pack.get(), container);
    return {std::move(container), std::move(warnings)};
  } catch (const PackError &error) {
    return inputError(name, error.what());
  }
}

} // namespace clc
