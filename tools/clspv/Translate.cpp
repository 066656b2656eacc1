#include "Translate.h"

#include "Support/Text.h"
#include "Target/Features.h"
#include "Target/MathOptions.h"

#include <algorithm>
#include <map>

namespace clc::tool {
namespace {

/// These say what the device has, or ask for what we always do. Each stands without its dashes.
constexpr std::string_view ownOfClspv[] = {"arch",
                                           "cl-arm-integer-dot-product",
                                           "cl-arm-non-uniform-work-group-size",
                                           "decorate-nonuniform",
                                           "denorm-flush-to-zero",
                                           "denorm-preserve",
                                           "enable-feature-macros",
                                           "enable-printf",
                                           "fp16",
                                           "fp64",
                                           "global-offset",
                                           "images",
                                           "inline-entry-points",
                                           "int8",
                                           "long-vector",
                                           "max-pushconstant-size",
                                           "max-ubo-size",
                                           "module-constants-in-storage-buffer",
                                           "no-16bit-storage",
                                           "no-8bit-storage",
                                           "output-format",
                                           "physical-storage-buffers",
                                           "printf-buffer-size",
                                           "rewrite-packed-structs",
                                           "rounding-mode-rte",
                                           "spv-version",
                                           "std430-ubo-layout",
                                           "use-native-builtins"};

using Settings = std::multimap<std::string, std::string, std::less<>>;

bool has(const Settings &settings, std::string_view name, std::string_view value) {
  auto [first, end] = settings.equal_range(name);
  return std::any_of(first, end, [&](const auto &each) { return each.second == value; });
}

/// A kernel must not see a feature that clvk does not report.
void hideFeatures(const Settings &settings, Arguments &options) {
  for (std::string_view name : {"fp16", "fp64"})
    if (has(settings, name, "0"))
      options.push_back("-cl-ext=-cl_khr_" + std::string(name));
  if (has(settings, "images", "0"))
    options.emplace_back("-cl-ext=-__opencl_c_images");
  auto listed = settings.find("enable-feature-macros");
  if (listed == settings.end())
    return;
  std::vector<std::string_view> names = split(listed->second, ",");
  for (const Feature &feature : allFeatures())
    if (std::string_view name = feature.name;
        name.starts_with("__opencl_c_") && std::ranges::count(names, name) == 0)
      options.push_back("-cl-ext=-" + std::string(name));
}

} // namespace

Result<ClspvCall> translateClspvCall(const Arguments &arguments) {
  ClspvCall call;
  Settings settings;
  for (auto next = arguments.begin(); next != arguments.end(); ++next) {
    std::string_view word = *next;
    std::string_view name = word.substr(0, word.find('='));
    std::string_view value = word.substr(std::min(name.size() + 1, word.size()));
    name.remove_prefix(std::min(name.find_first_not_of('-'), name.size()));
    bool hasValue = next + 1 != arguments.end();
    if (word == "-o" && hasValue)
      call.output = *++next;
    else if (word == "-x" && hasValue)
      call.links = *++next == "ir";
    else if (!word.starts_with('-') && call.options.empty())
      call.inputs.emplace_back(word);
    else if (word.starts_with('-') &&
             (std::ranges::count(ownOfClspv, name) > 0 || name.starts_with("hack-")))
      settings.emplace(name, value);
    else
      call.options.emplace_back(word);
  }
  if (call.inputs.empty() || call.output.empty())
    return usageError("the command line must be: clspv INPUT... [OPTION...] -o OUTPUT");
  if (settings.contains("arch") &&
      !(has(settings, "arch", "spir64") && settings.contains("physical-storage-buffers")))
    return usageError("our modules take buffers by their addresses; set CLVK_SPIRV_ARCH=spir64 and "
                      "CLVK_PHYSICAL_ADDRESSING=1");

  bool isFinal = !has(settings, "output-format", "bc");
  // clvk repeats the options of a compile for a link, which would refuse them.
  if (call.links)
    std::erase_if(call.options, [](std::string_view word) {
      const MathOption *math = findMathOption(word);
      return !math || !math->isForLink;
    });
  else
    hideFeatures(settings, call.options);
  bool lacksSmallTypes = has(settings, "int8", "0") || has(settings, "no-8bit-storage", "ssbo") ||
                         has(settings, "no-16bit-storage", "ssbo");
  if (isFinal)
    call.options.insert(
        call.options.end(),
        {"--emit-vulkan", lacksSmallTypes ? "--device=vulkan-mobile" : "--device=vulkan"});
  else if (call.links)
    call.options = {"-create-library"};
  return call;
}

} // namespace clc::tool
