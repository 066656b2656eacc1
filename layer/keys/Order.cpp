#include "layer/keys/Order.h"

#include "runtime/opencl/Includes.h"

#include <fmt/core.h>

namespace clc::layer {
namespace {

/// PyOpenCL ends each source with an unused variable of a random name, to defeat drivers' caches.
std::string_view withoutRandomEnd(std::string_view text) {
  constexpr std::string_view start = "\n\n__constant int pyopencl_defeat_cache_", end = " = 0;";
  constexpr std::size_t digits = 32, size = start.size() + digits + end.size();
  std::string_view last = text.substr(text.size() - std::min(size, text.size()));
  bool hasIt = last.starts_with(start) && last.ends_with(end) &&
               last.find_first_not_of("0123456789abcdef", start.size()) == start.size() + digits;
  return hasIt ? text.substr(0, text.size() - size) : text;
}

cl_program create(cl_context context, const Source &source, cl_int &code) {
  if (!source.isSpirv)
    return createFromText(context, source.text, &code);
  cl_program program =
      clCreateProgramWithIL(context, source.text.data(), source.text.size(), &code);
  for (const auto &[id, value] : source.constants)
    if (code == CL_SUCCESS)
      code = clSetProgramSpecializationConstant(program, id, value.size(), value.data());
  return program;
}

} // namespace

Result<std::string> nameOf(const Order &order) {
  const auto &[step, options, source, headers, inputs] = order;
  if (std::ranges::count(inputs, "") > 0)
    return inputError({}, "an input of the link is not known, such as one made from a binary");
  std::string_view text = withoutRandomEnd(source.text);
  std::string rest = serialize(step) + serialize(options) + serialize(source.isSpirv) +
                     serialize(source.constants) + serialize(headers) + serialize(inputs);
  ::Digest digest = clc_digest(clc_digest({}, text.data(), text.size()), rest.data(), rest.size());

  std::vector<SourceText> texts;
  if (step != Step::Link && !source.isSpirv)
    texts.push_back({"", text.data(), text.size()});
  for (const Header &header : headers)
    texts.push_back({header.name.c_str(), header.text.data(), header.text.size()});
  clc_error reason;
  if (!clc_digest_includes(texts.data(), texts.size(), options.c_str(), &digest, &reason))
    return inputError({}, reason.message);
  return std::string(namePrefix) + clc_spell_digest(digest).digits;
}

cl_program_binary_type binaryTypeOf(const Order &order) {
  if (order.makesExecutable())
    return CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
  return order.step == Step::Link ? CL_PROGRAM_BINARY_TYPE_LIBRARY
                                  : CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT;
}

cl_program createFromText(cl_context context, std::string_view text, cl_int *code) {
  if (text.empty()) // A size of zero means that a NUL ends the text.
    text = "\n";
  const char *start = text.data();
  std::size_t size = text.size();
  return clCreateProgramWithSource(context, 1, &start, &size, code);
}

cl_int carryOut(const Order &order, cl_program program, const Devices &devices) {
  const char *options = order.options.c_str();
  if (order.step == Step::Build)
    return clBuildProgram(program, devices.size(), devices.data(), options, nullptr, nullptr);
  std::vector<OwnedProgram> owners;
  std::vector<cl_program> headers;
  std::vector<const char *> names;
  for (const Header &header : order.headers) {
    headers.push_back(
        owners.emplace_back(createFromText(contextOf(program), header.text, nullptr)).get());
    names.push_back(header.name.c_str());
  }
  return clCompileProgram(program, devices.size(), devices.data(), options, headers.size(),
                          headers.data(), names.data(), nullptr, nullptr);
}

Result<OwnedProgram> repeat(const Order &order, cl_context context, const Devices &devices,
                            const FindOrder &findInput) {
  std::vector<OwnedProgram> owners;
  std::vector<cl_program> inputs;
  for (const std::string &name : order.inputs) {
    Result<Order> inner = findInput(name);
    Result<OwnedProgram> input =
        inner ? repeat(*inner, context, devices, findInput) : inner.diagnostics();
    if (!input)
      return input;
    inputs.push_back(owners.emplace_back(std::move(*input)).get());
  }
  cl_int code = CL_SUCCESS;
  OwnedProgram program(order.step == Step::Link
                           ? clLinkProgram(context, devices.size(), devices.data(),
                                           order.options.c_str(), inputs.size(), inputs.data(),
                                           nullptr, nullptr, &code)
                           : create(context, order.source, code));
  if (code == CL_SUCCESS && order.step != Step::Link)
    code = carryOut(order, program.get(), devices);
  if (code != CL_SUCCESS)
    return inputError({}, fmt::format("the driver gave error {}\n{}", code,
                                      program ? fetchLog(program.get(), devices[0]) : ""));
  return program;
}

std::string fetchLog(cl_program built, cl_device_id device) {
  return askText([&](auto... rest) {
    return clGetProgramBuildInfo(built, device, CL_PROGRAM_BUILD_LOG, rest...);
  });
}

} // namespace clc::layer
