#include "Compiler/Compile/CompileArguments.h"

#include "Support/Text.h"
#include "Target/MathOptions.h"
#include "Target/SharedOptions.h"

#include <fmt/core.h>

#include <algorithm>

namespace clc {
namespace {

/// What the options so far have said.
struct State : CompileArguments {
  std::string family; ///< The default language that -x chose.
  bool emitLlvm = false;
  bool optimizerDisabled = false;
};

using Handler = Status (*)(State &, const ParsedOption &);

template <auto flag>
Status set(State &state, const ParsedOption &) {
  state.*flag = true;
  return ok();
}

template <auto member, auto value>
Status setOption(State &state, const ParsedOption &) {
  state.options.*member = value;
  return ok();
}

template <OptLevel level>
constexpr Handler optimize = setOption<&CompileOptions::optLevel, level>;

/// Of several such options the one that stops soonest wins, as in Clang.
template <OutputKind kind>
Status stopAt(State &state, const ParsedOption &) {
  OutputKind &output = state.options.output;
  if (kind == OutputKind::Dependencies || output == OutputKind::Module ||
      output == OutputKind::SyntaxOnly)
    output = kind;
  return ok();
}

template <std::vector<std::string> CompileOptions::*list>
Status addWhole(State &state, const ParsedOption &option) {
  (state.options.*list).push_back(std::string(option.name) + option.value);
  return ok();
}

constexpr Handler addBuildFlag = addWhole<&CompileOptions::buildFlags>;
constexpr Handler addVendorFlag = addWhole<&CompileOptions::vendorFlags>;

Status addWarningFlag(State &state, const ParsedOption &option) {
  if (option.name == "-W" && option.value.find(',') == 1)
    return usageError(fmt::format("'-W{0}' is no warning; '-Xdriver -W{0}' gives it to the driver",
                                  option.value));
  return addWhole<&CompileOptions::warningFlags>(state, option);
}

Status addDriverOption(State &state, const ParsedOption &option) {
  std::vector<std::string_view> words = split(option.value, " \t\r\n");
  if (words.empty())
    return usageError("-Xdriver needs an option for the driver");
  for (std::string_view word : words) {
    // A container decides for each device whether its driver gets these.
    if (word.starts_with("-cl-std=") || word == "-cl-uniform-work-group-size")
      return usageError(
          fmt::format("'{}' changes the compile too, so give it without -Xdriver", word));
    state.options.vendorFlags.emplace_back(word);
  }
  return ok();
}

Status addFrameLimit(State &state, const ParsedOption &option) {
  if (!parseUnsigned(option.value))
    return usageError(
        fmt::format("-Wframe-larger-than= takes a number of bytes, not '{}'", option.value));
  return addWarningFlag(state, option);
}

Status addMacro(State &state, const ParsedOption &option) {
  if (option.value.empty() || option.value.starts_with('-') || option.value.starts_with('='))
    return usageError(
        fmt::format("option '{}' needs the name of a macro, not '{}'", option.name, option.value));
  return addWhole<&CompileOptions::macros>(state, option);
}

template <std::vector<std::string> CompileOptions::*list>
Status addPath(State &state, const ParsedOption &option) {
  // The specification lets the folder be quoted, and a host may pass the quotes on.
  std::string_view path = option.value;
  if (path.size() >= 2 && path.starts_with('"') && path.ends_with('"'))
    path = path.substr(1, path.size() - 2);
  if (!path.empty())
    (state.options.*list).emplace_back(path);
  return ok();
}

Status addPrefixMap(State &state, const ParsedOption &option) {
  if (option.value.find('=') == std::string::npos)
    return usageError(fmt::format("-ffile-prefix-map takes OLD=NEW, not '{}'", option.value));
  state.options.prefixMaps.push_back(option.value);
  return ok();
}

Status disableOptimizer(State &state, const ParsedOption &option) {
  state.optimizerDisabled = true;
  return addBuildFlag(state, option);
}

Status setLanguage(State &state, const ParsedOption &option) {
  static const std::vector<std::string> languages = {"CL1.0", "CL1.1", "CL1.2",    "CL2.0",
                                                     "CL3.0", "CL3.1", "CLC++1.0", "CLC++2021"};
  std::string language = option.value;
  for (char &c : language)
    c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  state.languageFollowsDevice = language == "DEVICE";
  state.languageGiven = !state.languageFollowsDevice;
  if (state.languageFollowsDevice)
    return ok();
  if (language == "CL" || language == "CLC++")
    language += "1.0";
  if (std::ranges::count(languages, language) == 0)
    return usageError(
        fmt::format("invalid value '{}' in '-cl-std='; the languages are {}, or device",
                    option.value, join(languages, ", ")));
  state.options.language = language;
  return ok();
}

Status setLanguageFamily(State &state, const ParsedOption &option) {
  if (option.value != "cl" && option.value != "clcpp")
    return usageError(fmt::format("-x takes cl or clcpp, not '{}'", option.value));
  state.family = option.value == "cl" ? "CL1.2" : "CLC++1.0";
  return ok();
}

Status setContraction(State &state, const ParsedOption &option) {
  if (option.value != "on" && option.value != "off" && option.value != "fast")
    return usageError(fmt::format("-ffp-contract= takes on, off or fast, not '{}'", option.value));
  state.options.contraction = option.value;
  return ok();
}

Status setTarget(State &state, const ParsedOption &option) {
  Result<bool> taken = takeTargetOption(option, state.target);
  return taken ? ok() : taken.diagnostics();
}

Status setForBackEnd(State &state, const ParsedOption &option) {
  return takeBackEndOption(option, state.emitted, state.target);
}

Status setTag(State &state, const ParsedOption &option) {
  state.tag = option.value;
  return ok();
}

/// Whether the option concerns the whole output, and so can't differ between variants or devices.
bool isForWholeOutput(std::string_view name) {
  constexpr std::string_view names[] = {"--variant",
                                        "--for",
                                        "--bundle",
                                        "--source-options",
                                        "--no-generic",
                                        "--tag",
                                        "--embed-source",
                                        "--strip",
                                        "--whole-program",
                                        "--explain-features",
                                        "--device",
                                        "-c",
                                        "-S",
                                        "-E",
                                        "-M",
                                        "-MM",
                                        "-emit-llvm",
                                        "-fsyntax-only"};
  return std::ranges::count(names, name) > 0 || formEmittedBy(name);
}

/// `where` starts an error, and `what` names that which holds the options.
Status checkInnerOptions(const Arguments &arguments, std::string_view where, std::string_view what,
                         std::string_view exception = {}) {
  Result<std::vector<ParsedOption>> options = parseOptions(compileOptionSpecs(), arguments);
  if (!options)
    return usageError(fmt::format("{}: {}", where, options.diagnostics().front().message));
  for (const ParsedOption &inner : *options)
    if (isForWholeOutput(inner.name) && inner.name != exception)
      return usageError(
          fmt::format("{}: '{}' applies to the whole output, so it cannot be part of {}", where,
                      inner.name, what));
  return ok();
}

Status addDevice(State &state, const ParsedOption &option) {
  Result<Arguments> words = splitArguments(option.value);
  if (!words)
    return words.diagnostics();
  // A path may have spaces, so it goes on up to the first option.
  auto options = std::ranges::find_if(*words, [](auto &word) { return word.starts_with('-'); });
  DeviceRequest request = {join({words->begin(), options}, " "), {options, words->end()}};
  if (request.device.empty())
    return usageError(fmt::format("--for takes \"DEVICE [OPTIONS]\", not '{}'", option.value));
  Status checked = checkInnerOptions(request.options, fmt::format("in --for '{}'", request.device),
                                     "one device's build");
  state.devices.push_back(std::move(request));
  return checked;
}

Status addSourceOptions(State &state, const ParsedOption &option) {
  std::size_t equals = option.value.find('=');
  if (equals == 0 || equals == std::string::npos || option.value.starts_with('-'))
    return usageError(fmt::format("--source-options takes SOURCE=OPTIONS, not '{}'", option.value));
  std::string source = option.value.substr(0, equals);
  Result<Arguments> arguments = splitArguments(option.value.substr(equals + 1));
  if (!arguments)
    return arguments.diagnostics();
  Status checked = checkInnerOptions(*arguments, fmt::format("in the options of '{}'", source),
                                     "one source's", "--for");
  state.sourceOptions.push_back({std::move(source), std::move(*arguments)});
  return checked;
}

Status addVariant(State &state, const ParsedOption &option) {
  std::size_t equals = option.value.find('=');
  if (equals == 0 || equals == std::string::npos || option.value.starts_with('-'))
    return usageError(fmt::format("--variant takes NAME=OPTIONS, not '{}'", option.value));
  std::string name = option.value.substr(0, equals);
  if (std::ranges::count(state.variants, name, &Variant::name) > 0)
    return usageError(fmt::format("two variants are named '{}'", name));

  Result<Arguments> arguments = splitArguments(option.value.substr(equals + 1));
  if (!arguments)
    return arguments.diagnostics();
  Status checked = checkInnerOptions(*arguments, fmt::format("in variant '{}'", name), "a variant");
  state.variants.push_back({std::move(name), std::move(*arguments)});
  return checked;
}

struct Row {
  OptionSpec spec;
  Handler handle;
};

constexpr bool joined = true;

constexpr Row fixedRows[] = {
    // What to make
    {{"-c", "", "Keep the output linkable, even a container or several sources"},
     set<&State::linkable>},
    {{"-S", "", "Write SPIR-V assembly"}, set<&State::assembly>},
    {{"-emit-llvm", "", "Write LLVM bitcode, or with -S LLVM assembly"}, set<&State::emitLlvm>},
    {{"-E", "", "Only preprocess"}, stopAt<OutputKind::Preprocessed>},
    {{"-M", "", "Only list the dependencies, as a Make rule"}, stopAt<OutputKind::Dependencies>},
    {{"-MM"}, stopAt<OutputKind::Dependencies>},
    {{"-fsyntax-only", "", "Only check the source"}, stopAt<OutputKind::SyntaxOnly>},
    {{"--whole-program", "", "Keep only what kernels reach; refuse undefined symbols"},
     setOption<&CompileOptions::wholeProgram, true>},
    {stripOption, setOption<&CompileOptions::strip, true>},
    {{"--variant", "NAME=OPTIONS", "Add to the container a module built with these options"},
     addVariant},
    {{"--bundle", "", "Make each source a module of its own in the container"},
     set<&State::bundle>},
    {{"--source-options", "SOURCE=OPTIONS",
      "With --bundle: options for one source, --for among them"},
     addSourceOptions},
    {{"--embed-source", "", "Keep the source in the container, for drivers without SPIR-V"},
     set<&State::embedSource>},
    {tagOption, setTag},

    // The target
    {{"--for", "\"DEVICE [OPTIONS]\"", "Add to the container a build for this device; it repeats"},
     addDevice},
    {{"--no-generic", "", "Make only the builds of --for"}, set<&State::noGeneric>},
    {deviceOption, setTarget},
    {addressBitsOption, setTarget},
    {spirvVersionOption, setTarget},
    {featuresOption, setTarget},
    {{"-cl-std=", "LANGUAGE",
      "CL1.0, CL1.1, CL1.2 (default), CL2.0, CL3.0, CL3.1, CLC++, CLC++2021 or device", joined},
     setLanguage},
    {{"-std=", "LANGUAGE", "", joined}, setLanguage},
    {{"-x", "cl|clcpp", "Take sources as OpenCL C or C++, whatever their names"},
     setLanguageFamily},

    // The preprocessor
    {{"-D", "NAME[=VALUE]", "Define a macro"}, addMacro},
    {{"-U", "NAME", "Undefine a macro"}, addMacro},
    {{"-I", "DIR", "Search a folder for headers"}, addPath<&CompileOptions::includeDirs>},
    {{"-isystem", "DIR", "The same, last, and without warnings from its headers"},
     addPath<&CompileOptions::systemIncludeDirs>},
    {{"-include", "FILE", "Read a header before the source"},
     addPath<&CompileOptions::forcedIncludes>},
    {{"-ffile-prefix-map=", "OLD=NEW", "Rename a folder in __FILE__ and debug information", joined},
     addPrefixMap},

    // Warnings
    {{"-w", "", "Show no warnings"}, addWarningFlag},
    {{"-Werror", "", "Make warnings errors"}, addWarningFlag},
    {{"-W", "WARNING", "As in Clang: -Wall, -Wno-unused-value, -Werror=shadow", joined},
     addWarningFlag},
    {{"-Wframe-larger-than=", "BYTES", "Warn of a kernel with more private memory", joined},
     addFrameLimit},
    {{"--explain-features", "", "Show the line that makes each kernel require each feature"},
     set<&State::explainFeatures>},
    {{"-pedantic"}, addWarningFlag},
    {{"-pedantic-errors"}, addWarningFlag},

    // Optimisation and debugging
    {{"-O0", "", "Don't optimise"}, optimize<OptLevel::O0>},
    {{"-O1", "", "Optimise a little"}, optimize<OptLevel::O1>},
    {{"-O2", "", "Optimise (default)"}, optimize<OptLevel::O2>},
    {{"-O3", "", "Optimise more"}, optimize<OptLevel::O3>},
    {{"-Os", "", "Optimise for size"}, optimize<OptLevel::Os>},
    {{"-O"}, optimize<OptLevel::O1>},
    {{"-Oz"}, optimize<OptLevel::Os>},
    {{"-fcheck-bounds"}, setOption<&CompileOptions::boundsChecks, BoundsChecks::ReportedAtOnce>},
    {{"-fcheck-bounds-late"}, setOption<&CompileOptions::boundsChecks, BoundsChecks::ReportedLate>},
    {{"-g", "", "Keep line information"}, setOption<&CompileOptions::debugInfo, true>},
    {{"-gline-tables-only"}, setOption<&CompileOptions::debugInfo, true>},
    {{"-g0"}, setOption<&CompileOptions::debugInfo, false>},

    // The rest of clBuildProgram's
    {{"-cl-opt-disable", "", "Don't optimise, whatever -O says"}, disableOptimizer},
    {{"-cl-kernel-arg-info", "", "Keep the names and types of kernel arguments"}, addBuildFlag},
    {{"-cl-single-precision-constant", "", "Make 1.0 a float"}, addBuildFlag},
    {{"-cl-uniform-work-group-size", "", "Assume that work-groups divide the global size"},
     addBuildFlag},
    {noSubGroupProgressOption, addBuildFlag},
    {{"-cl-strict-aliasing", "", "Assume the strictest aliasing rules"}, addBuildFlag},
    {{"-ffp-contract=", "on|off|fast",
      "Fuse a * b + c in one expression, never, or anywhere (default: on)", joined},
     setContraction},

    // For the driver
    {{"-Xdriver", "OPTION", "Give this to the device's driver as it is"}, addDriverOption},
    {{"-cl-nv-", "OPTION",
      "Likewise -cl-amd-, -cl-arm-, -cl-intel- and so on: for that vendor's driver", joined},
     addVendorFlag},
    {{"-cl-amd-", "OPTION", "", joined}, addVendorFlag},
    {{"-cl-arm-", "OPTION", "", joined}, addVendorFlag},
    {{"-cl-img-", "OPTION", "", joined}, addVendorFlag},
    {{"-cl-intel-", "OPTION", "", joined}, addVendorFlag},
    {{"-cl-qcom-", "OPTION", "", joined}, addVendorFlag},
    {{"-qcom-", "OPTION", "", joined}, addVendorFlag},

    // parseOptions expands it.
    {optionsOption, nullptr},
};

std::string_view nameOfRow(const Row &row) { return row.spec.name; }

const std::vector<Row> &optionRows() {
  static const std::vector<Row> all = [] {
    std::vector<Row> rows(std::begin(fixedRows), std::end(fixedRows));
    for (const OptionSpec &option : backEndOptions())
      rows.insert(std::ranges::find(rows, "-E", nameOfRow), {option, setForBackEnd});
    for (const MathOption &option : allMathOptions())
      rows.insert(std::ranges::find(rows, "-cl-uniform-work-group-size", nameOfRow),
                  {option.spec, addBuildFlag});
    return rows;
  }();
  return all;
}

} // namespace

CompileOptions CompileArguments::optionsFor(std::string_view sourceName) const {
  CompileOptions result = options;
  if (!languageGiven && sourceName.ends_with(".clcpp"))
    result.language = "CLC++1.0";
  return result;
}

std::span<const OptionSpec> compileOptionSpecs() {
  static const auto specs = [] {
    std::vector<OptionSpec> all(optionRows().size());
    std::ranges::transform(optionRows(), all.begin(), &Row::spec);
    return all;
  }();
  return specs;
}

bool isVendorOption(std::string_view word) {
  return std::ranges::any_of(fixedRows, [&](const Row &row) {
    return row.handle == addVendorFlag && word.starts_with(row.spec.name);
  });
}

Result<CompileArguments> parseCompileArguments(const Arguments &arguments) {
  Result<std::vector<ParsedOption>> options = parseOptions(compileOptionSpecs(), arguments);
  if (!options)
    return options.diagnostics();
  State state;
  for (const ParsedOption &option : *options) {
    auto row = std::ranges::find(optionRows(), option.name, nameOfRow);
    if (Status handled = row->handle(state, option); !handled)
      return handled.diagnostics();
  }
  Status finished = finishEmitting(state.emitted, state.target);
  if (!finished)
    return finished.diagnostics();
  if (!state.sourceOptions.empty() && !state.bundle)
    return usageError("--source-options needs --bundle");
  if (!state.family.empty() && !std::exchange(state.languageGiven, true))
    state.options.language = state.family;
  if (state.optimizerDisabled)
    state.options.optLevel = OptLevel::O0;
  if (state.emitLlvm && state.options.output == OutputKind::Module)
    state.options.output = state.assembly ? OutputKind::LlvmAssembly : OutputKind::LlvmBitcode;
  return {CompileArguments(std::move(state)), finished.diagnostics()};
}

} // namespace clc
