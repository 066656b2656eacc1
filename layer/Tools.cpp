#include "layer/Tools.h"

#include "Support/File.h"
#include "Support/Limits.h"
#include "Support/Subprocess.h"
#include "layer/protocol/Options.h"
#include "runtime/base/System.h"
#include "runtime/opencl/Device.h"
#include "runtime/opencl/Patch.h"

#include <fmt/core.h>

#include <cstring>

namespace clc::layer {
namespace {

constexpr std::string_view mathOptions[] = {"-cl-denorms-are-zero", "-cl-fast-relaxed-math",
                                            "-cl-fp32-correctly-rounded-divide-sqrt",
                                            "-cl-unsafe-math-optimizations"};

std::string textOf(cl_device_id device, cl_device_info property) {
  return askText([&](auto... rest) { return clGetDeviceInfo(device, property, rest...); });
}

cl_uint numberOf(cl_device_id device, cl_device_info property) {
  cl_uint number = 0;
  clGetDeviceInfo(device, property, sizeof number, &number, nullptr);
  return number;
}

std::string toolPath(const std::string &name) {
  const char *folder = clc_system_variable(toolsVariable);
  return folder ? folder + ("/" + name) : name;
}

/// Within --options, no word can be taken for one of the command's own options or for a file.
std::string requoted(const std::string &options) {
  std::string text;
  for (const std::string &word : wordsOf(options)) {
    text += " \"";
    for (char c : word)
      text.append(c == '"' || c == '\\' ? 1 : 0, '\\') += c;
    text += '"';
  }
  return text;
}

class Job {
public:
  Job() {
    if (folder.path().empty())
      problems = {inputError("TMPDIR", "cannot make a temporary folder")};
  }

  /// Returns the path.
  std::string put(const std::string &name, std::string_view bytes) {
    std::string path = pathOf(name);
    // Unlike writeFile, this raises no SIGXFSZ in the application.
    Bytes piece = viewOf(bytes);
    if (int error = problems.empty() ? clc_replace_file(path.c_str(), &piece, 1) : 0)
      problems = {inputError(path, "cannot write: " + describeError(error))};
    return path;
  }

  Made run(Arguments command, const std::string &input, const std::string &output = "out.clpack") {
    command.insert(command.end(), {"-o", pathOf(output)});
    if (problems.empty())
      problems = runToEnd(command, input, pathOf("messages")).diagnostics();
    if (!problems.empty())
      return {.messages = fmt::format("{}: error: {}\n", problems[0].file, problems[0].message)};
    return {take(output), take("messages")};
  }

private:
  std::string pathOf(const std::string &name) const { return folder.path() + "/" + name; }

  std::string take(const std::string &name) const {
    Result<std::string> bytes = readFile(pathOf(name), CLC_MAX_CONTAINER_SIZE);
    return bytes ? std::move(*bytes) : "";
  }

  TemporaryFolder folder;
  Diagnostics problems;
};

/// A module gets the values that the application has set as the defaults of its constants.
std::string withConstants(const Source &source) {
  if (source.constants.empty())
    return source.text;
  std::vector<std::uint32_t> words(source.text.size() / sizeof(std::uint32_t));
  std::memcpy(words.data(), source.text.data(), std::span(words).size_bytes());
  for (const auto &[id, value] : source.constants) {
    Setting setting = {.id = id, .size = std::min(value.size(), sizeof setting.value)};
    std::memcpy(&setting.value, value.data(), setting.size);
    clc_set_default(words.data(), words.size(), &setting);
  }
  return {reinterpret_cast<const char *>(words.data()), std::span(words).size_bytes()};
}

Made link(Job &job, const Request &request, std::size_t device, Arguments command) {
  for (std::size_t i = 0; i < request.inputs.size(); ++i) {
    const auto &input = request.inputs[i];
    if (!input || input->containers.empty())
      return {.messages = fmt::format("error: input {} did not come from clc-compile\n", i)};
    const std::string &bytes = input->containers[input->indexOf(request.devices[device])];
    command.push_back(job.put(fmt::format("input{}.clpack", i), bytes));
  }
  return job.run(std::move(command), "/dev/null");
}

} // namespace

std::string describeDevice(cl_device_id device) {
  std::string lines;
  auto add = [&](std::string_view key, const auto &value) {
    lines += fmt::format("{}=\"{}\"\n", key, value);
  };
  add("CL_DEVICE_NAME", textOf(device, CL_DEVICE_NAME));
  add("CL_DEVICE_VENDOR", textOf(device, CL_DEVICE_VENDOR));
  add("CL_DEVICE_VERSION", textOf(device, CL_DEVICE_VERSION));
  add("CL_DEVICE_PROFILE", textOf(device, CL_DEVICE_PROFILE));
  add("CL_DEVICE_EXTENSIONS", textOf(device, CL_DEVICE_EXTENSIONS));
  add("CL_DEVICE_IL_VERSION", textOf(device, CL_DEVICE_IL_VERSION));
  add("CL_DEVICE_ADDRESS_BITS", numberOf(device, CL_DEVICE_ADDRESS_BITS));
  add("CL_DEVICE_IMAGE_SUPPORT", numberOf(device, CL_DEVICE_IMAGE_SUPPORT));
  std::vector<cl_name_version> features;
  if (ask(features, [&](auto... rest) {
        return clGetDeviceInfo(device, CL_DEVICE_OPENCL_C_FEATURES, rest...);
      }) == CL_SUCCESS) {
    std::string names;
    for (const cl_name_version &feature : features)
      names.append(feature.name).append(" ");
    add("CL_DEVICE_OPENCL_C_FEATURES", names);
  }
  return lines;
}

bool takesSpirv(cl_device_id device) {
  return textOf(device, CL_DEVICE_IL_VERSION).find("SPIR-V") != std::string::npos;
}

Made runBackEnd(const Request &request, const char *emitOption) {
  Job job;
  Arguments command = {toolPath("clc-link"), emitOption, "-"};
  // Of a build's options, only these still have a meaning.
  for (const std::string &option : wordsOf(request.order.options))
    if (std::ranges::count(mathOptions, option) > 0)
      command.emplace_back(option);
  return job.run(std::move(command), job.put("module.spv", request.order.source.text), "out");
}

Made runTools(const Request &request, std::size_t device, Arguments extra) {
  Job job;
  for (std::string &argument : extra)
    if (argument == deviceFile)
      argument = job.put("device.txt", describeDevice(request.devices[device]));

  bool isLink = request.order.step == Step::Link;
  Arguments command = {toolPath(isLink ? "clc-link" : "clc-compile"), "--options",
                       requoted(request.order.options)};
  command.insert(command.end(), extra.begin(), extra.end());
  if (isLink)
    return link(job, request, device, std::move(command));
  if (request.order.step == Step::Compile)
    command.emplace_back("-c");
  for (std::size_t i = 0; i < request.order.headers.size(); ++i) {
    const auto &[name, text] = request.order.headers[i];
    command.insert(command.end(), {"--header", name + "=" + job.put(fmt::format("{}.h", i), text)});
  }
  // As for a driver, the headers of standard input are looked for in the current folder.
  command.emplace_back("-");
  return job.run(std::move(command), job.put("source.cl", withConstants(request.order.source)));
}

} // namespace clc::layer
