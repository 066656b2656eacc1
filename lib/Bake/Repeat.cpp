#include "Bake/Repeat.h"

#include "Bake/Cubin.h"
#include "Bake/Devices.h"
#include "Support/File.h"
#include "Support/Text.h"
#include "layer/keys/Entry.h"
#include "runtime/format/Identity.h"

#include <fmt/core.h>
#include <unistd.h>

#include <chrono>

namespace clc {
namespace {

using namespace layer;

/// PoCL compiles one program of a context at a time, so each has its own.
Owned<cl_context, clReleaseContext> contextFor(cl_device_id device) {
  return Owned<cl_context, clReleaseContext>(
      clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr));
}

Entry withCubin(Entry entry, const Order &order, cl_device_id device) {
  if (order.makesExecutable())
    entry.binary =
        preferCubin(contextFor(device).get(), device, std::move(entry.binary), order.options);
  return entry;
}

Result<Entry> entryOf(const std::string &name, cl_device_id device, const FindOrder &find) {
  using namespace std::chrono;
  Result<Order> order = find(name);
  if (!order)
    return order.diagnostics();
  auto context = contextFor(device);
  auto start = steady_clock::now();
  Result<OwnedProgram> program = repeat(*order, context.get(), {device}, find);
  if (!program)
    return program.diagnostics();
  auto time = duration_cast<microseconds>(steady_clock::now() - start);
  Entry entry = takeEntry(*order, program->get(), device);
  if (entry.binary.empty())
    return inputError({}, "the driver gives no binary of it");
  entry.microseconds = time.count();
  prepareForRecording(entry, *order);
  return withCubin(std::move(entry), *order, device);
}

Result<Order> orderOf(const Container &container, const std::string &name) {
  const std::vector<ModuleInfo> &modules = container.reflection.modules;
  std::size_t index = std::ranges::find(modules, name, &ModuleInfo::name) - modules.begin();
  if (index == modules.size() || container.contents[index].sources.empty())
    return inputError({}, fmt::format("the recording has no source of '{}'", name));
  const SourceUnit &unit = container.contents[index].sources.back();
  const auto *kind = std::ranges::find(unitNames, unit.name);
  if (kind == std::end(unitNames))
    return inputError({}, "another version of clc-run has recorded it; record it again");
  Order order = {static_cast<layer::Step>(kind - std::begin(unitNames)), unit.options, {unit.text}};
  if (order.step == layer::Step::Link)
    for (std::string_view input : split(unit.text, "/ \n"))
      order.inputs.emplace_back(input);
  return order;
}

Result<Order> orderOf(const std::vector<RecordedBuild> &builds, const std::string &name) {
  auto build = std::ranges::find(builds, name, &RecordedBuild::name);
  if (build == builds.end())
    return inputError({}, "an input of the link is not recorded");
  std::ignore = chdir(build->workingDirectory.c_str());
  if (Result<std::string> now = nameOf(build->order); !now || *now != name)
    return inputError({}, "a header has changed or gone since the application built the program");
  return build->order;
}

Result<cl_device_id> deviceOf(const RecordedBinary &binary) {
  Result<std::vector<LocalDevice>> devices = findDevices({});
  if (!devices)
    return devices.diagnostics();
  const char *identity[IdentityFieldCount];
  std::ranges::transform(binary.identity, identity, &std::string::c_str);
  auto found =
      std::ranges::find(*devices, driverInfoOf(identity, binary.addressBits), &LocalDevice::driver);
  if (found == devices->end())
    return inputError({}, "the application's device is not found: " + binary.identity[DeviceName]);
  return found->id;
}

} // namespace

Result<Entry> repeatFromSource(const Container &container, std::uint32_t module,
                               cl_device_id device) {
  constexpr unsigned mostParts = 1000; // A damaged container could name a link as its own input.
  unsigned parts = 0;
  return entryOf(container.reflection.modules[module].name, device, [&](const std::string &name) {
    return ++parts > mostParts ? inputError({}, "its link has too many inputs")
                               : orderOf(container, name);
  });
}

Status finishRecordedBuild(const std::string &file) {
  Result<std::string> bytes = readFile(file, limits::containerSize);
  if (!bytes)
    return bytes.diagnostics();
  auto builds = deserialize<std::vector<RecordedBuild>>(*bytes);
  if (!builds || builds->empty() || std::ranges::any_of(builds->front().binaries, [](auto &binary) {
        return binary.identity.size() != IdentityFieldCount;
      }))
    return inputError(file, "this is no file that clc-run has written");
  RecordedBuild &build = builds->front();
  for (RecordedBinary &binary : build.binaries) {
    Result<cl_device_id> device = deviceOf(binary);
    if (!device)
      return device.diagnostics();
    Result<Entry> entry =
        binary.entry.binary.empty()
            ? entryOf(build.name, *device,
                      [&](const std::string &name) { return orderOf(*builds, name); })
            : withCubin(binary.entry, build.order, *device);
    if (!entry)
      return entry.diagnostics();
    entry->microseconds = binary.entry.microseconds;
    binary.entry = std::move(*entry);
    binary.isUnfinished = false;
  }
  return writeFile(file, serialize(build.binaries));
}

} // namespace clc
