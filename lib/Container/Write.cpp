// Lays records out as the tables and frames of a container.

#include "Container/Container.h"

#include "Support/Limits.h"
#include "clc-tools/reader.h"
#include "runtime/format/Format.h"

#include <fmt/core.h>
#include <zstd.h>

#include <algorithm>
#include <cstring>
#include <tuple>
#include <unordered_map>

namespace clc {
namespace {

using namespace format;

// The file holds the values of the C enumerations.
static_assert(static_cast<int>(ArgumentKind::BufferOrImage) == CLC_ARGUMENT_BUFFER_OR_IMAGE);
static_assert(static_cast<int>(AddressQualifier::Local) == CLC_ADDRESS_LOCAL);
static_assert(static_cast<int>(AccessQualifier::ReadWrite) == CLC_ACCESS_READ_WRITE);

/// Higher levels take several times as long and save a few per cent.
constexpr int compressionLevel = 9;

/// The size is checked at the end, so a value that doesn't fit never reaches a file.
std::uint32_t word(auto value) { return static_cast<std::uint32_t>(value); }

Wide wide(std::uint64_t value) { return {word(value), word(value >> 32)}; }

std::uint32_t flag(const auto &present, std::uint32_t bit) { return present ? bit : 0; }

template <typename Record>
void appendWords(std::string &bytes, const Record &record) {
  std::uint32_t words[sizeof record / 4];
  std::memcpy(words, &record, sizeof record);
  for (std::uint32_t value : words)
    for (int shift = 0; shift < 32; shift += 8)
      bytes.push_back(static_cast<char>(value >> shift));
}

class Table {
public:
  template <typename Record>
  Run append(const std::vector<Record> &records) {
    return appendEncoded(encode(records, sizeof(Record)), sizeof(Record));
  }

  /// Gives equal runs the same place. Only the first `size` bytes of each record are kept.
  template <typename Record>
  Run share(const std::vector<Record> &records, std::size_t size = sizeof(Record)) {
    auto [entry, isNew] = shared.try_emplace(encode(records, size));
    if (isNew)
      entry->second = appendEncoded(entry->first, size);
    return entry->second;
  }

  Run appendEncoded(std::string_view encoded, std::size_t recordSize) {
    stride = recordSize;
    if (encoded.empty())
      return {};
    Run run = {word(bytes.size() / stride), word(encoded.size() / stride)};
    bytes += encoded;
    return run;
  }

  std::string bytes;
  std::size_t stride = 1;

private:
  static std::string encode(const auto &records, std::size_t size) {
    std::string encoded;
    for (const auto &record : records) {
      appendWords(encoded, record);
      encoded.resize(encoded.size() - sizeof record + size);
    }
    return encoded;
  }

  std::unordered_map<std::string, Run> shared;
};

class Writer {
public:
  Writer(std::string_view name, const Container &container)
      : name(name), container(container), reflection(container.reflection),
        contents(container.contents) {}

  Result<std::string> run() {
    tables[StringsPart].appendEncoded(std::string(1, '\0'), 1);
    tables[RootPart].append(std::vector{root()});
    for (const KernelInfo &info : reflection.kernels)
      tables[KernelsPart].append(std::vector{kernel(info)});
    for (const SpecConstantInfo &info : reflection.specConstants)
      tables[ConstantsPart].append(std::vector{constant(info)});
    addModules();
    addExtras();
    addAbsences();
    for (std::size_t i = 0; i < contents.size(); ++i)
      for (const BakedBinary &baked : contents[i].binaries)
        tables[BinariesPart].append(std::vector{binary(word(i), baked)});
    if (problem)
      return *problem;
    return assemble();
  }

private:
  StringRef string(const std::string &text) {
    if (text.find('\0') != std::string::npos)
      problem =
          inputError(name, fmt::format("a container cannot hold the NUL in '{}'", printable(text)));
    auto [entry, isNew] = strings.try_emplace(text);
    if (isNew)
      entry->second = tables[StringsPart].appendEncoded({text.c_str(), text.size() + 1}, 1).first;
    return entry->second;
  }

  StringRef string(const std::optional<std::string> &text) { return text ? string(*text) : 0; }

  Run names(const auto &list) {
    std::vector<StringRef> refs;
    refs.reserve(list.size());
    for (const std::string &text : list)
      refs.push_back(string(text));
    return tables[NamesPart].share(refs);
  }

  /// The indices of the items that have a key, in the keys' order.
  Run order(const auto &items, auto keyOf) {
    std::vector<std::uint32_t> indices;
    for (std::uint32_t i = 0; i < items.size(); ++i)
      if (keyOf(items[i]))
        indices.push_back(i);
    std::ranges::sort(indices, {}, [&](std::uint32_t i) { return std::pair(*keyOf(items[i]), i); });
    return tables[IndicesPart].append(indices);
  }

  RootRecord root() {
    auto constantName = [](const SpecConstantInfo &c) {
      return c.name ? std::optional(std::tie(c.module, *c.name)) : std::nullopt;
    };
    return {string(reflection.tag),
            order(reflection.modules, [](auto &m) { return std::optional(std::tie(m.name)); }),
            order(reflection.kernels,
                  [](auto &k) { return std::optional(std::tie(k.name, k.module)); }),
            order(reflection.specConstants, constantName),
            order(reflection.specConstants,
                  [](auto &c) { return std::optional(std::tie(c.module, c.id)); })};
  }

  Run fields(const std::optional<std::vector<FieldInfo>> &list) {
    if (!list)
      return {};
    std::vector<FieldRecord> members;
    for (const FieldInfo &f : *list)
      members.push_back({string(f.name), string(f.typeName), string(f.baseType),
                         flag(f.fields, HasFields), wide(f.offset), wide(f.size), wide(f.alignment),
                         fields(f.fields)});
    return tables[FieldsPart].share(members);
  }

  std::uint32_t type(const ArgumentInfo &a) {
    TypeQualifiers q = a.typeQualifiers.value_or(TypeQualifiers{});
    TypeRecord record = {
        .typeName = string(a.typeName),
        .baseType = string(a.baseType),
        .flags = flag(a.fields, HasFields) | flag(a.typeQualifiers, HasTypeQualifiers) |
                 flag(a.size, HasSize) | flag(a.alignment, HasAlignment) |
                 flag(a.pointeeSize, HasPointeeSize) |
                 flag(a.pointeeAlignment, HasPointeeAlignment),
        .kind = word(a.kind),
        .addressQualifier = word(a.addressQualifier),
        .accessQualifier = word(a.accessQualifier),
        .typeQualifiers = flag(q.isConst, CLC_TYPE_CONST) | flag(q.isRestrict, CLC_TYPE_RESTRICT) |
                          flag(q.isVolatile, CLC_TYPE_VOLATILE) | flag(q.isPipe, CLC_TYPE_PIPE),
        .size = wide(a.size.value_or(0)),
        .alignment = wide(a.alignment.value_or(0)),
        .pointeeSize = wide(a.pointeeSize.value_or(0)),
        .pointeeAlignment = wide(a.pointeeAlignment.value_or(0)),
        .fields = fields(a.fields)};
    return tables[TypesPart].share(std::vector{record}).first;
  }

  KernelRecord kernel(const KernelInfo &k) {
    std::vector<ArgumentRecord> arguments;
    std::vector<std::uint32_t> buffers;
    for (const ArgumentInfo &argument : k.args) {
      if (argument.kind == ArgumentKind::Buffer)
        buffers.push_back(word(arguments.size()));
      arguments.push_back({string(argument.name), type(argument)});
    }
    WorkGroupSize required = k.reqdWorkGroupSize.value_or(WorkGroupSize{});
    WorkGroupSize hint = k.workGroupSizeHint.value_or(WorkGroupSize{});
    return {.name = string(k.name),
            .module = k.module,
            .flags = flag(k.reqdWorkGroupSize, HasReqdWorkGroupSize) |
                     flag(k.workGroupSizeHint, HasWorkGroupSizeHint) |
                     flag(k.reqdSubGroupSize, HasReqdSubGroupSize) |
                     flag(k.localMemorySize, HasLocalMemorySize) | flag(k.calls, HasCalls) |
                     flag(k.globals, HasGlobals),
            .arguments = tables[ArgumentsPart].share(arguments),
            .argumentsByName =
                order(k.args, [](auto &a) { return std::optional<std::string_view>(a.name); }),
            .buffers = tables[IndicesPart].append(buffers),
            .reqdWorkGroupSize = {required[0], required[1], required[2]},
            .workGroupSizeHint = {hint[0], hint[1], hint[2]},
            .reqdSubGroupSize = k.reqdSubGroupSize.value_or(0),
            .vecTypeHint = string(k.vecTypeHint),
            .attributes = string(k.attributes),
            .localMemorySize = wide(k.localMemorySize.value_or(0)),
            .requiredFeatures = names(k.requiredFeatures),
            .calls = k.calls ? names(*k.calls) : Run{},
            .globals = k.globals ? names(*k.globals) : Run{}};
  }

  ConstantRecord constant(const SpecConstantInfo &c) {
    if (!isConstantSize(c.size))
      problem = inputError(name, fmt::format("a container cannot hold the specialization constant "
                                             "{}, which has {} bytes",
                                             c.id, c.size));
    return {c.id, c.module, string(c.name), string(c.type), c.size, wide(c.defaultBits)};
  }

  /// Equal bytes are stored once.
  Frame frame(std::string_view bytes) {
    auto [entry, isNew] = knownFrames.try_emplace(bytes);
    if (isNew)
      entry->second = compress(bytes);
    return entry->second;
  }

  Frame compress(std::string_view bytes) {
    if (bytes.size() > limits::moduleSize) {
      problem = inputError(name, fmt::format("a module is larger than the limit of {} MiB",
                                             limits::moduleSize / limits::mebibyte));
      return {};
    }
    std::string stored(ZSTD_compressBound(bytes.size()), '\0');
    std::size_t size =
        ZSTD_compress(stored.data(), stored.size(), bytes.data(), bytes.size(), compressionLevel);
    if (ZSTD_isError(size)) {
      problem = internalError(name, fmt::format("cannot compress: {}", ZSTD_getErrorName(size)));
      return {};
    }
    Frame added = {word(frames.size()), word(size), word(bytes.size()),
                   wide(clc_checksum(stored.data(), size, 0))};
    frames.append(stored, 0, size);
    return added;
  }

  Run sources(const ModuleContents &module) {
    std::vector<SourceRecord> records;
    records.reserve(module.sources.size());
    for (const SourceUnit &unit : module.sources)
      records.push_back({string(unit.name), string(unit.options), frame(unit.text)});
    return tables[SourcesPart].share(records);
  }

  void addModules() {
    std::vector<std::vector<std::string>> features = genericFeaturesOf(container);
    for (std::size_t i = 0; i < contents.size(); ++i) {
      const ModuleInfo &m = reflection.modules.at(i);
      tables[ModulesPart].append(std::vector<ModuleRecord>{
          {string(m.name), string(contents[i].buildOptions), m.spirvVersion.major,
           m.spirvVersion.minor, m.addressBits, frame(contents[i].spirv), sources(contents[i]),
           names(features[i]), names(m.capabilities), names(m.spirvExtensions), names(m.exports),
           names(m.imports)}});
    }
  }

  Run limitsOf(const Limits &amounts) {
    std::vector<LimitRecord> records;
    for (std::size_t kind = 0; kind < amounts.size(); ++kind)
      if (amounts[kind] != 0)
        records.push_back({word(kind), wide(amounts[kind])});
    return tables[LimitsPart].share(records);
  }

  Run shapes(const std::vector<KernelShape> &list) {
    std::vector<ShapeRecord> records;
    for (const KernelShape &shape : list) {
      auto [x, y, z] = shape.reqdWorkGroupSize.value_or(WorkGroupSize{});
      WorkGroupSize hint = shape.workGroupSizeHint.value_or(WorkGroupSize{});
      records.push_back({string(shape.kernel),
                         {x, y, z},
                         {hint[0], hint[1], hint[2]},
                         shape.reqdSubGroupSize.value_or(0)});
    }
    return tables[ShapesPart].share(records);
  }

  BuildRecord build(const DeviceBuild &b) {
    CodeRecord code = {.form = b.form,
                       .flags = flag(b.hasOwnDefaults, HasOwnDefaults),
                       .buildOptions = string(b.code.buildOptions),
                       .conditionalOptions = string(b.code.conditionalOptions),
                       .spirvMajor = b.needs.spirvVersion.major,
                       .spirvMinor = b.needs.spirvVersion.minor,
                       .addressBits = b.needs.addressBits,
                       .spirv = frame(b.code.spirv),
                       .sources = sources(b.code),
                       .requiredFeatures = names(b.needs.features),
                       .limits = limitsOf(b.needs.limits),
                       .shapes = shapes(b.shapes)};
    SpirvVersion ceiling = b.spirvCeiling.value_or(SpirvVersion{0, 0});
    return {string(b.device), string(b.vendor), ceiling.major | ceiling.minor << 16,
            tables[CodePart].share(std::vector{code}).first,
            b.description.empty() ? 0 : string(b.description)};
  }

  bool hasBuild(auto isWanted) const {
    return std::ranges::any_of(contents, [&](const ModuleContents &module) {
      return std::ranges::any_of(module.builds, isWanted);
    });
  }

  bool hasDescriptions() const {
    return hasBuild([](const DeviceBuild &b) { return !b.description.empty(); });
  }

  /// A reader that does not know the part must refuse the file.
  bool isRequired(int part) const {
    // It would take an empty frame for the generic build.
    if (part == ExtrasPart)
      return std::ranges::any_of(contents, &ModuleContents::lacksGeneric);
    // It would not know that kind of argument, which came with this part.
    if (part == AbsencesPart)
      return std::ranges::any_of(reflection.kernels, [](const KernelInfo &info) {
        return std::ranges::count(info.args, ArgumentKind::BufferOrImage, &ArgumentInfo::kind) > 0;
      });
    return part < BinariesPart && !tables[part].bytes.empty();
  }

  bool isWritten(int part) const { return !tables[part].bytes.empty() || isRequired(part); }

  std::uint32_t minorVersion() const {
    if (hasDescriptions() || hasBuild(&DeviceBuild::generation) || isWritten(AbsencesPart))
      return MinorVersionOfDescriptions;
    return !tables[ExtrasPart].bytes.empty()     ? MinorVersionOfBuilds
           : !tables[BinariesPart].bytes.empty() ? MinorVersionOfBinaries
                                                 : FirstMinorVersion;
  }

  void addAbsences() {
    std::vector<AbsenceRecord> records;
    for (std::size_t ordinal = 0; ordinal < reflection.kernels.size(); ++ordinal) {
      const KernelInfo &info = reflection.kernels[ordinal];
      const ModuleContents &module = contents.at(info.module);
      for (std::size_t number = 0; number <= module.builds.size(); ++number)
        if ((number == 0 ? module : module.builds[number - 1].code)
                .absentKernels.contains(info.name))
          records.push_back({word(ordinal), word(number)});
    }
    tables[AbsencesPart].append(records);
  }

  void addExtras() {
    if (std::ranges::all_of(contents, [](const ModuleContents &module) {
          return module.conditionalOptions.empty() && module.builds.empty();
        }))
      return;
    std::size_t stride = hasDescriptions() ? sizeof(BuildRecord) : std::size_t{ShortestBuildRecord};
    for (const ModuleContents &module : contents) {
      if (module.builds.size() > MostBuilds)
        problem = inputError(
            name, fmt::format("a module has more than the limit of {} builds", word(MostBuilds)));
      std::vector<BuildRecord> builds;
      builds.reserve(module.builds.size());
      for (const DeviceBuild &each : module.builds)
        builds.push_back(build(each));
      tables[ExtrasPart].append(std::vector<ExtraRecord>{
          {flag(module.lacksGeneric, LacksGenericBuild), string(module.conditionalOptions),
           tables[BuildsPart].share(builds, stride)}});
    }
  }

  BinaryRecord binary(std::uint32_t module, const BakedBinary &b) {
    std::vector<SettingRecord> settings;
    settings.reserve(b.constants.size());
    for (auto [id, bits] : b.constants)
      settings.push_back({id, wide(bits)});
    const DriverInfo &d = b.driver;
    return {.module = module,
            .flags = flag(b.isFromSource, BuiltFromSource) | b.build << BuildNumberShift,
            .identity = {string(d.platform), string(d.platformVersion), string(d.vendor),
                         string(d.device), string(d.deviceVersion), string(d.driverVersion),
                         string(d.variables)},
            .addressBits = d.addressBits,
            .storedOptions = string(b.storedOptions),
            .options = string(b.options),
            .settings = tables[SettingsPart].share(settings),
            .binary = frame(b.bytes)};
  }

  Result<std::string> assemble() const {
    constexpr const char *ids[] = CLC_PACK_PART_IDS;
    std::size_t partCount = 0;
    for (int kind = 0; kind < PartKindCount; ++kind)
      partCount += isWritten(kind);
    std::size_t partsStart = PartTableStart + partCount * sizeof(Part);
    std::string file(PartTableStart, '\0');
    std::string parts;
    for (int kind = 0; kind < PartKindCount; ++kind) {
      const Table &table = tables[kind];
      if (!isWritten(kind))
        continue;
      file += ids[kind];
      appendWords(file, std::array{flag(isRequired(kind), PartIsRequired),
                                   word(partsStart + parts.size()),
                                   word(table.bytes.size() / table.stride), word(table.stride)});
      parts += table.bytes;
      parts.append(-parts.size() % 4, '\0');
    }
    file += parts;
    Header header = {.version = MajorVersion | minorVersion() << 16,
                     .totalSize = word(file.size() + frames.size()),
                     .tablesEnd = word(file.size()),
                     .partCount = word(partCount)};
    if (file.size() + frames.size() > limits::containerSize)
      return inputError(name, fmt::format("the container would be larger than the limit of {} MiB",
                                          limits::containerSize / limits::mebibyte));
    // The checksum covers the end of the header.
    storeHeader(file, header);
    header.checksum = wide(tablesChecksum(&header, file.data()));
    storeHeader(file, header);
    return file + frames;
  }

  static void storeHeader(std::string &file, const Header &header) {
    std::string bytes = CLC_PACK_MAGIC;
    appendWords(bytes, header);
    file.replace(0, bytes.size(), bytes);
  }

  std::string_view name;
  const Container &container;
  const Reflection &reflection;
  const std::vector<ModuleContents> &contents;
  std::array<Table, PartKindCount> tables;
  std::unordered_map<std::string, StringRef> strings;
  std::string frames;
  std::unordered_map<std::string_view, Frame> knownFrames;
  std::optional<Diagnostic> problem;
};

} // namespace

Result<std::string> writeContainer(std::string_view name, const Container &container) {
  return Writer(name, container).run();
}

} // namespace clc
