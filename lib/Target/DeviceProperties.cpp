#include "Target/DeviceProperties.h"

#include "Support/Text.h"
#include "Target/VulkanDevice.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace clc {
namespace {

using nlohmann::json;

constexpr std::string_view howToDescribe =
    "a device is described by the output of 'clinfo --json' or 'vulkaninfo --json'";

std::string scalarText(const json &value) {
  if (value.is_string())
    return value.get<std::string>();
  return value.is_primitive() ? value.dump() : "";
}

/// clinfo writes a set of bits, and a list of names with versions, as an object.
std::string textOf(const json &value) {
  if (value.is_primitive())
    return scalarText(value);
  if (auto bits = value.find("raw"); bits != value.end())
    return scalarText(*bits);
  std::vector<std::string> pieces;
  for (const auto &item : value.items())
    pieces.push_back(value.is_object() ? item.key() : scalarText(item.value()));
  return join(pieces, " ");
}

std::span<const json> arrayAt(const json &object, const char *key) {
  auto found = object.find(key);
  if (found == object.end() || !found->is_array())
    return {};
  return found->get_ref<const json::array_t &>();
}

/// clinfo's JSON is not always valid: it writes handles as bare hexadecimal numbers, and with -d a
/// comma for what it skips. Lines keep their numbers.
std::string mendJson(std::string_view text) {
  std::string mended;
  char previous = '['; // The last that was no white space.
  for (std::size_t at = 0, end = 1; at < text.size(); at = end++) {
    char c = text[at];
    if (c == '"') {
      while (end < text.size() && text[end] != '"')
        end += text[end] == '\\' ? 2 : 1;
      mended += text.substr(at, ++end - at);
    } else if (text.substr(at).starts_with("0x")) {
      end = std::min(text.find_first_not_of("0123456789abcdefABCDEF", at + 2), text.size());
      mended += fmt::format("\"{}\"", text.substr(at, end - at));
    } else if (c != ',' || (previous != '[' && previous != ',')) {
      mended += c;
    }
    if (!trim({&c, 1}).empty())
      previous = c;
  }
  return mended;
}

/// The versions of the language all have the key "OpenCL C", of which an object keeps only the
/// last.
class LanguageCollector {
public:
  bool operator()(int depth, json::parse_event_t event, json &parsed) {
    if (event == json::parse_event_t::key && parsed == "CL_DEVICE_OPENCL_C_ALL_VERSIONS") {
      listDepth = depth;
      versions = json::array();
    } else if (event == json::parse_event_t::object_end && listDepth) {
      if (depth > *listDepth && parsed.contains("version"))
        versions.push_back(scalarText(parsed["version"]));
      else if (depth == *listDepth)
        parsed = versions;
    } else if (event == json::parse_event_t::key && depth <= listDepth) {
      listDepth.reset();
    }
    return true;
  }

private:
  std::optional<int> listDepth;
  json versions;
};

const json &objectAt(const json &object, const char *key) {
  static const json none = json::object();
  auto found = object.find(key);
  return found != object.end() && found->is_object() ? *found : none;
}

/// vulkaninfo writes each of Vulkan's structs as an object, and leaves out those that the device
/// does not know.
DeviceProperties flattenVulkanStructs(const json &device) {
  DeviceProperties properties;
  for (std::string_view name : vulkanFeatureNames())
    properties.emplace(name, "false");
  auto addMembers = [&](const json &members) {
    if (!members.is_object())
      return;
    for (const auto &item : members.items())
      if (std::string &value = properties[item.key()]; value != "true")
        value = textOf(item.value());
  };
  for (const char *group : {"features", "properties"})
    for (const auto &item : objectAt(device, group).items())
      // This older extension has a member of the same name as Vulkan 1.2's, but another meaning.
      if (item.key() != "VkPhysicalDeviceBufferDeviceAddressFeaturesEXT") {
        addMembers(item.value());
        addMembers(objectAt(item.value(), "limits"));
      }
  std::string operations =
      properties["subgroupSupportedOperations"] + ' ' + properties["supportedOperations"];
  for (std::string_view bit : split(operations, " "))
    properties[std::string(bit)] = "true";
  return properties;
}

Result<std::vector<DeviceProperties>> parseJson(std::string_view name, std::string_view text) {
  json root;
  try {
    root = json::parse(mendJson(text), LanguageCollector());
  } catch (const json::exception &error) {
    std::string_view reason = error.what();
    reason.remove_prefix(reason.find("] ") + 2);
    return inputError(name, fmt::format("invalid JSON: {:.200}", printable(reason)));
  }
  std::vector<DeviceProperties> devices;
  std::span<const json> platforms = arrayAt(root, "platforms"), lists = arrayAt(root, "devices");
  for (std::size_t i = 0; i < lists.size(); ++i)
    for (const json &device : arrayAt(lists[i], "online")) {
      DeviceProperties &properties = devices.emplace_back();
      for (const char *key : {"CL_PLATFORM_NAME", "CL_PLATFORM_VERSION"})
        if (platforms.size() == lists.size() && platforms[i].contains(key))
          properties[key] = scalarText(platforms[i][key]);
      for (const auto &item : device.items())
        properties[item.key()] = textOf(item.value());
    }
  for (const json &device : objectAt(root, "capabilities"))
    if (DeviceProperties flat = flattenVulkanStructs(device); describesVulkanDevice(flat))
      devices.push_back(std::move(flat));
  if (devices.empty())
    return inputError(name, fmt::format("this JSON lists no device; {}", howToDescribe));
  return devices;
}

/// Without its quotes or a comment after it; nothing if a quote is left open.
std::optional<std::string_view> bareValue(std::string_view value) {
  if (!value.starts_with('"'))
    return trim(value.substr(0, value.find('#')));
  std::size_t end = value.rfind('"');
  if (std::size_t next = value.find('"', 1); trim(value.substr(next + 1)).starts_with('#'))
    end = next;
  return end == 0 ? std::nullopt : std::optional(value.substr(1, end - 1));
}

Result<std::vector<DeviceProperties>> parseLines(std::string_view name, std::string_view text) {
  DeviceProperties properties;
  for (unsigned number = 1; !text.empty(); ++number) {
    std::size_t length = std::min(text.find_first_of("\r\n"), text.size());
    std::string_view line = trim(text.substr(0, length));
    text.remove_prefix(length);
    text.remove_prefix(std::min<std::size_t>(text.starts_with("\r\n") ? 2 : 1, text.size()));
    if (line.empty() || line.starts_with('#'))
      continue;
    std::size_t equals = line.find('=');
    std::string_view key = trim(line.substr(0, equals));
    auto value = equals == line.npos ? std::nullopt : bareValue(trim(line.substr(equals + 1)));
    if (!value || !isIdentifier(key)) {
      Diagnostic error =
          inputError(name, fmt::format("expected KEY=VALUE or KEY=\"VALUE\"; {}, or by such lines",
                                       howToDescribe));
      error.line = number;
      return error;
    }
    properties[std::string(key)] = *value;
  }
  if (properties.empty())
    return inputError(name, fmt::format("the file is empty; {}", howToDescribe));
  return std::vector{std::move(properties)};
}

} // namespace

Result<std::vector<DeviceProperties>> parseDeviceProperties(std::string_view name,
                                                            std::string_view text) {
  bool isJson = trim(text).starts_with('{') || trim(text).starts_with('[');
  return isJson ? parseJson(name, text) : parseLines(name, text);
}

} // namespace clc
