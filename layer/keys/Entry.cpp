#include "layer/keys/Entry.h"

#include "layer/keys/KernelFacts.h"
#include "runtime/opencl/DriverBinary.h"

namespace clc::layer {
namespace {

void replaceAll(std::string &text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; !from.empty() && (at = text.find(from, at)) != text.npos;
       at += to.size())
    text.replace(at, from.size(), to);
}

} // namespace

std::string fetchBinary(cl_program built, cl_device_id device) {
  Bytes binary = {};
  if (clc_fetch_binary(built, device, &binary) != CL_SUCCESS)
    return "";
  Owned<unsigned char *, std::free> data(binary.data);
  return {reinterpret_cast<const char *>(data.get()), binary.size};
}

Entry takeEntry(const Order &order, cl_program built, cl_device_id device) {
  // The facts come first, since Mali's driver compiles a kernel only when it is created.
  return {.log = fetchLog(built, device),
          .facts = askDriver(order, built, device),
          .binary = fetchBinary(built, device)};
}

void prepareForRecording(Entry &entry, const Order &order) {
  replaceAll(entry.log, order.options, optionsMark);
  // A warning that quotes its line has a caret below it.
  if (entry.log.find_first_of("/^") != std::string::npos)
    entry.log.clear();
  std::erase_if(entry.facts, [](const KernelFact &fact) {
    return fact.query == CL_PROGRAM_BUILD_OPTIONS && fact.answer.find('/') != std::string::npos;
  });
}

void restoreFromRecording(Entry &entry, const Order &order) {
  replaceAll(entry.log, optionsMark, order.options);
}

OwnedProgram loadEntries(const Order &order, cl_context context, const Devices &devices,
                         const std::vector<Entry> &entries) {
  std::vector<Bytes> binaries;
  binaries.reserve(entries.size());
  for (const Entry &entry : entries)
    binaries.push_back(viewOf(entry.binary));
  cl_int code = CL_SUCCESS;
  OwnedProgram program(
      clc_create_from_binaries(context, devices.size(), devices.data(), binaries.data(), &code));
  if (code == CL_SUCCESS && order.makesExecutable())
    code = clBuildProgram(program.get(), 0, nullptr,
                          order.step == Step::Build ? order.options.c_str() : "", nullptr, nullptr);
  return code == CL_SUCCESS ? std::move(program) : nullptr;
}

} // namespace clc::layer
