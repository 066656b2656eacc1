#include "RecordedModules.h"

#include "Compiler/Package/EmbedSource.h"
#include "Support/File.h"
#include "Support/Text.h"
#include "layer/protocol/Options.h"

#include <algorithm>

namespace clc::tool {
namespace {

using layer::Order;
using layer::Step;

constexpr const char *containerName = "recorded.clpack";

Result<PackModule> moduleOf(const std::string &container) {
  Result<std::vector<PackModule>> modules = unpackInput(containerName, container);
  if (!modules)
    return modules.diagnostics();
  return std::move(modules->front());
}

/// The source with its headers and macros inside; empty if there is none.
std::string flatTextOf(const std::string &container) {
  Result<PackModule> module = moduleOf(container);
  if (!module)
    return "";
  const ModuleContents &all = module->contents;
  const std::vector<SourceUnit> &units =
      all.lacksGeneric ? all.builds[0].code.sources : all.sources;
  return units.empty() ? "" : withoutInlineRules(units[0].text);
}

/// The flat text holds what -D, -U and -I did.
std::string optionsBesideText(const Order &order) {
  Arguments words = layer::wordsOf(order.options), kept;
  for (std::size_t i = 0; i < words.size(); ++i)
    if (words[i].starts_with("-D") || words[i].starts_with("-U") || words[i].starts_with("-I"))
      i += words[i].size() == 2 ? 1 : 0;
    else
      kept.push_back(words[i]);
  return join(kept, " ");
}

std::string unitNameOf(const Order &order) {
  return std::string(layer::unitNames[static_cast<int>(order.step)]);
}

} // namespace

Result<CompileOutput> RecordedModules::compile(const Order &order, const Arguments &options) {
  CompileRequest request = {{{"source.cl", order.source.text}}, options, {}, containerName};
  for (const auto &[name, text] : order.headers)
    request.headers.push_back({name, text});
  return compiler.compile(request);
}

/// Leaves the options that worked in `options`.
Result<std::string> RecordedModules::compileSomehow(const layer::RecordedBuild &build,
                                                    Arguments &options) {
  options = layer::wordsOf(build.order.options);
  std::erase(options, "-g"); // The SPIR-V would name folders.
  bool namesLanguage = build.order.options.find("-cl-std=") != std::string::npos;
  options.insert(options.begin(), {"-I.", "-w"});
  if (embedsSource)
    options.emplace_back("--embed-source");
  if (build.order.step == Step::Compile)
    options.emplace_back("-c");
  Result<CompileOutput> first = compile(build.order, options);
  if (first)
    return std::move(first->bytes);

  // Some programs need their device's macros and builtins, or its default language.
  std::string device = folder + "/device.txt";
  if (Status written = writeFile(device, build.device); !written)
    return written.diagnostics();
  options.insert(options.end(), {"--no-generic", "--for", device});
  Result<CompileOutput> other = compile(build.order, options);
  if (!other && !namesLanguage) {
    options.emplace_back("-cl-std=CL3.0");
    other = compile(build.order, options);
  }
  if (!other)
    return first.diagnostics();
  return std::move(other->bytes);
}

Result<std::vector<SourceUnit>> RecordedModules::sourceOf(const Order &order, Arguments options,
                                                          const std::string &container) {
  std::string text = flatTextOf(container);
  if (text.empty())
    return inputError({}, "clc-compile embeds no source for its device");
  // Each driver has its own place for the working directory in the order of the folders.
  if (order.options.find("-I") != std::string::npos) {
    std::rotate(options.begin(), options.begin() + 1, options.end());
    if (Result<CompileOutput> other = compile(order, options);
        !other || flatTextOf(other->bytes) != text)
      return inputError({}, "the working directory and a folder of -I have different headers of "
                            "one name, and drivers differ in which they take");
  }
  return std::vector<SourceUnit>{{unitNameOf(order), optionsBesideText(order), std::move(text)}};
}

Result<std::string> RecordedModules::link(const Order &order) {
  LinkRequest request = {{}, layer::wordsOf(order.options), containerName};
  for (const std::string &name : order.inputs) {
    auto input = made.find(name);
    if (input == made.end() || input->second.container.empty())
      return inputError({}, "an input of the link has no SPIR-V");
    request.inputs.push_back({name + ".clpack", input->second.container});
  }
  return compiler.link(request);
}

Result<std::vector<SourceUnit>> RecordedModules::sourcesOfLink(const Order &order) const {
  std::vector<SourceUnit> units;
  for (const std::string &name : order.inputs) {
    const PackModule *input = find(name);
    if (!input || input->contents.sources.empty())
      return inputError({}, "an input of the link has no source");
    units.insert(units.end(), input->contents.sources.begin(), input->contents.sources.end());
  }
  units.push_back({unitNameOf(order), order.options, "// " + join(order.inputs, " ") + "\n"});
  return units;
}

Status RecordedModules::add(const layer::RecordedBuild &build) {
  if (made.contains(build.name))
    return ok();
  const Order &order = build.order;
  Arguments options;
  Result<std::string> container = order.source.isSpirv ? inputError({}, "it is SPIR-V already")
                                  : order.step == Step::Link ? link(order)
                                                             : compileSomehow(build, options);
  // A replay needs only the driver's binary, so a module without kernels will do for it.
  Result<CompileOutput> empty = container ? CompileOutput() : compile({}, {"-w"});
  if (!empty)
    return empty.diagnostics();
  Result<PackModule> module = moduleOf(container ? *container : empty->bytes);
  if (!module)
    return module.diagnostics();
  module->name = build.name;
  Made &added = made[build.name] = {container ? *container : "", std::move(*module)};
  if (!embedsSource)
    return ok();

  added.module.contents.sources.clear();
  Result<std::vector<SourceUnit>> sources = order.step == Step::Link ? sourcesOfLink(order)
                                            : container ? sourceOf(order, options, *container)
                                                        : container.diagnostics();
  if (!sources)
    return sources.diagnostics();
  added.module.contents.sources = std::move(*sources);
  return ok();
}

const PackModule *RecordedModules::find(const std::string &name) const {
  auto found = made.find(name);
  return found == made.end() ? nullptr : &found->second.module;
}

} // namespace clc::tool
