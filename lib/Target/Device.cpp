#include "Target/Device.h"

#include "Support/File.h"
#include "Support/Limits.h"
#include "Support/Text.h"
#include "Target/StockDevices.h"
#include "Target/VulkanDevice.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

namespace clc {
namespace {

/// What every OpenCL 2 device has, and OpenCL 3 made optional.
constexpr std::string_view featuresOfOpenCL2[] = {
    "__opencl_c_atomic_order_acq_rel",
    "__opencl_c_atomic_order_seq_cst",
    "__opencl_c_atomic_scope_all_devices",
    "__opencl_c_atomic_scope_device",
    "__opencl_c_device_enqueue",
    "__opencl_c_generic_address_space",
    "__opencl_c_pipes",
    "__opencl_c_program_scope_global_variables",
    "__opencl_c_read_write_images",
    "__opencl_c_work_group_collective_functions",
};

constexpr std::string_view numericProperties[] = {"CL_DEVICE_ATOMIC_FENCE_CAPABILITIES",
                                                  "CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV",
                                                  "CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV",
                                                  "CL_DEVICE_LOCAL_MEM_SIZE",
                                                  "CL_DEVICE_MAX_CONSTANT_ARGS",
                                                  "CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE",
                                                  "CL_DEVICE_MAX_PARAMETER_SIZE",
                                                  "CL_DEVICE_MAX_PIPE_ARGS",
                                                  "CL_DEVICE_MAX_READ_IMAGE_ARGS",
                                                  "CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS",
                                                  "CL_DEVICE_MAX_SAMPLERS",
                                                  "CL_DEVICE_MAX_WORK_GROUP_SIZE",
                                                  "CL_DEVICE_MAX_WORK_ITEM_SIZES",
                                                  "CL_DEVICE_MAX_WRITE_IMAGE_ARGS",
                                                  "CL_DEVICE_SINGLE_FP_CONFIG",
                                                  "CL_DEVICE_SUB_GROUP_SIZES_INTEL"};

constexpr std::string_view blanks = " \t\r\n";

class DeviceReader {
public:
  DeviceReader(std::string_view file, const DeviceProperties &properties)
      : file(file), properties(properties) {}

  Result<Device> read() {
    readTarget();
    readFeatures();
    keepProperties();
    if (!errors.empty())
      return errors.front();
    return std::move(device);
  }

private:
  std::string_view text(std::string_view key) const {
    auto found = properties.find(key);
    return found == properties.end() ? "" : trim(found->second);
  }

  std::vector<std::string_view> words(std::string_view key) const {
    return split(text(key), blanks);
  }

  void refuse(std::string_view key, std::string_view expected) {
    errors.push_back(inputError(file, properties.contains(key)
                                          ? fmt::format("{} should be {}, not '{:.60}'", key,
                                                        expected, printable(text(key)))
                                          : fmt::format("the device description lacks {}", key)));
  }

  bool flag(std::string_view key) {
    std::string_view value = text(key);
    if (value == "1" || value == "true" || value == "CL_TRUE")
      return true;
    if (!value.empty() && value != "0" && value != "false" && value != "CL_FALSE")
      refuse(key, "0 or 1");
    return false;
  }

  void readTarget() {
    Target &target = device.target;
    target.deviceName = text("CL_DEVICE_NAME");
    // The name is part of cache keys, which no folder may enter.
    if (target.deviceName.empty())
      target.deviceName = file.substr(file.rfind('/') + 1);
    target.embeddedProfile = text("CL_DEVICE_PROFILE") == "EMBEDDED_PROFILE";

    std::string_view bits = text("CL_DEVICE_ADDRESS_BITS");
    if (bits != "32" && bits != "64")
      refuse("CL_DEVICE_ADDRESS_BITS", "32 or 64");
    target.addressBits = bits == "32" ? 32 : 64;

    std::vector<std::string_view> version = words("CL_DEVICE_VERSION");
    if (auto parsed = version.size() >= 2 ? parseVersion(version[1]) : std::nullopt)
      target.openclVersion = parsed->major * 100 + parsed->minor * 10;
    else
      refuse("CL_DEVICE_VERSION", "like 'OpenCL 3.0'");

    constexpr std::string_view prefix = "SPIR-V_";
    for (std::string_view language : words("CL_DEVICE_IL_VERSION"))
      if (language.starts_with(prefix))
        target.spirvCeiling =
            std::max(target.spirvCeiling, parseVersion(language.substr(prefix.size())));
  }

  void readFeatures() {
    FeatureSet &features = device.target.features;
    for (const char *key : {"CL_DEVICE_EXTENSIONS", "CL_DEVICE_OPENCL_C_FEATURES"})
      for (std::string_view name : words(key))
        if (isIdentifier(name))
          enableFeature(features, name);
    if (!device.target.embeddedProfile || features.contains("cles_khr_int64"))
      enableFeature(features, "__opencl_c_int64");

    // The conformance suite's files have no list of features, so there an absence says nothing.
    unsigned version = device.target.openclVersion;
    if (version >= 200 && (version < 300 || !properties.contains("CL_DEVICE_OPENCL_C_FEATURES"))) {
      for (std::string_view name : featuresOfOpenCL2)
        enableFeature(features, name);
      if (version >= 210)
        enableFeature(features, "__opencl_c_subgroups");
    }
    for (std::string_view extension : words("CL_DEVICE_EXTENSIONS"))
      enableParts(features, extension);

    if (flag("CL_DEVICE_IMAGE_SUPPORT"))
      enableFeature(features, "__opencl_c_images");
    else
      disableFeature(features, "__opencl_c_images");
  }

  void keepProperties() {
    // Where a query failed, clinfo writes the error in angle brackets.
    for (const auto &[key, value] : properties)
      if (!text(key).starts_with('<') && text(key) != "null")
        device.properties.emplace(key, text(key));
    for (std::string_view key : numericProperties)
      if (device.text(key) && device.numbers(key).size() != words(key).size())
        refuse(key, "a number");
  }

  std::string_view file;
  const DeviceProperties &properties;
  Device device;
  Diagnostics errors;
};

std::string listOf(const std::vector<DeviceProperties> &devices) {
  std::vector<std::string> names;
  for (const DeviceProperties &device : devices) {
    auto name = device.find(describesVulkanDevice(device) ? "deviceName" : "CL_DEVICE_NAME");
    names.push_back(fmt::format("{} '{}'", names.size(), name == device.end() ? "" : name->second));
  }
  return join(names, ", ");
}

} // namespace

const char *Device::text(std::string_view property) const {
  auto found = properties.find(property);
  return found == properties.end() ? nullptr : found->second.c_str();
}

std::vector<std::uint64_t> Device::numbers(std::string_view property) const {
  std::vector<std::uint64_t> values;
  if (auto found = properties.find(property); found != properties.end())
    for (std::string_view word : split(found->second, blanks))
      if (std::optional<std::uint64_t> value = parseUnsigned(word))
        values.push_back(*value);
  return values;
}

std::optional<SpirvVersion> parseVersion(std::string_view text) {
  auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
  if (text.size() != 3 || !isDigit(text[0]) || text[1] != '.' || !isDigit(text[2]))
    return std::nullopt;
  return SpirvVersion{static_cast<unsigned>(text[0] - '0'), static_cast<unsigned>(text[2] - '0')};
}

Result<Device> parseDevice(std::string_view name, std::string_view text,
                           std::optional<std::uint64_t> index) {
  Result<std::vector<DeviceProperties>> devices = parseDeviceProperties(name, text);
  if (!devices)
    return devices.diagnostics();
  if (index >= devices->size())
    return inputError(name, fmt::format("there is no device {}; the file describes {}", *index,
                                        listOf(*devices)));
  const DeviceProperties &properties = (*devices)[index.value_or(0)];
  Result<Device> device = describesVulkanDevice(properties) ? readVulkanDevice(name, properties)
                                                            : DeviceReader(name, properties).read();
  if (!device || index || devices->size() == 1)
    return device;
  return {std::move(*device),
          {warning(name, fmt::format("using the first of several devices ({}); choose with "
                                     "FILE:N",
                                     listOf(*devices)))}};
}

std::string deviceFileOf(const std::string &specification) {
  std::error_code error;
  if (findStockDevice(specification) && !std::filesystem::is_regular_file(specification, error))
    return "";
  std::size_t colon = specification.rfind(':');
  bool hasIndex = colon != std::string::npos && parseUnsigned(specification.substr(colon + 1)) &&
                  access(specification.c_str(), F_OK) != 0;
  return hasIndex ? specification.substr(0, colon) : specification;
}

Result<Device> loadDevice(const std::string &specification) {
  std::string path = deviceFileOf(specification);
  if (const StockDevice *stock = path.empty() ? findStockDevice(specification) : nullptr)
    return parseDevice(stock->name, stock->text);
  Result<std::string> text = readTextFile(path, limits::deviceFileSize);
  if (!text) {
    Diagnostics errors = text.diagnostics();
    if (path.find_first_of("./") == std::string::npos && access(path.c_str(), F_OK) != 0)
      errors.front().message += suggestStockDevice(path);
    return errors;
  }
  if (path == specification)
    return parseDevice(path, *text);
  return parseDevice(path, *text, parseUnsigned(specification.substr(path.size() + 1)));
}

} // namespace clc
