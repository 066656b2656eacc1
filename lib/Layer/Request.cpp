#include "Layer/Request.h"

#include "Layer/Includes.h"
#include "Layer/Protocol.h"
#include "Runtime/DriverBinary.h"

#include <fmt/core.h>

namespace clc::layer {

cl_program_binary_type Request::binaryType() const {
  if (step == Step::Compile)
    return CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT;
  return step == Step::Link && options.find("-create-library") != options.npos
             ? CL_PROGRAM_BINARY_TYPE_LIBRARY
             : CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
}

std::string nameOf(const Request &request) {
  ::Digest digest = {};
  auto add = [&](std::string_view kind, std::string_view key, std::string_view value) {
    for (std::string_view field : {kind, key, value})
      digest = clc_digest(digest, field.data(), field.size());
  };
  const Source &source = request.source;
  add("options", std::to_string(static_cast<int>(request.step)), request.options);
  add(source.isSpirv ? "SPIR-V" : "source", "", source.text);
  for (const auto &[id, value] : source.constants)
    add("constant", std::to_string(id), value);
  for (const auto &input : request.inputs) {
    if (!input || input->name.empty())
      return "";
    add("input", "", input->name);
  }
  if (request.step != Step::Link && !source.isSpirv) {
    std::vector<std::string_view> texts = {source.text};
    for (const Header &header : request.headers)
      add("header", header.name, texts.emplace_back(header.text));
    auto files = filesWithinReach(texts, request.options);
    if (!files)
      return "";
    for (const auto &[path, text] : *files)
      add("file", path, text);
  }
  std::string name(namePrefix);
  for (unsigned char byte : digest.bytes)
    name += fmt::format("{:02x}", byte);
  return name;
}

OwnedProgram loadBinaries(const Request &request, const std::vector<std::string_view> &binaries) {
  std::vector<std::size_t> sizes(binaries.size());
  std::vector<const unsigned char *> starts(binaries.size());
  for (std::size_t i = 0; i < binaries.size(); ++i) {
    sizes[i] = binaries[i].size();
    starts[i] = reinterpret_cast<const unsigned char *>(binaries[i].data());
  }
  cl_int code = CL_SUCCESS;
  OwnedProgram program(clCreateProgramWithBinary(request.context, request.devices.size(),
                                                 request.devices.data(), sizes.data(),
                                                 starts.data(), nullptr, &code));
  if (code == CL_SUCCESS && request.binaryType() == CL_PROGRAM_BINARY_TYPE_EXECUTABLE)
    code = clBuildProgram(program.get(), 0, nullptr,
                          request.step == Step::Build ? request.options.c_str() : "", nullptr,
                          nullptr);
  return code == CL_SUCCESS ? std::move(program) : nullptr;
}

std::vector<std::string> fetchBinaries(cl_program program, const Devices &devices) {
  std::vector<std::string> binaries;
  for (cl_device_id device : devices) {
    Bytes binary = {};
    if (clc_fetch_binary(program, device, &binary) != CL_SUCCESS)
      return {};
    Owned<unsigned char *, std::free> data(binary.data);
    binaries.emplace_back(data.get(), data.get() + binary.size);
  }
  return binaries;
}

} // namespace clc::layer
