// The container reader. What it accepts is written and read again unchanged.

#include "Container/Samples.h"
#include "Fuzz.h"
#include "clc-tools/reader.hpp"
#include "runtime/choice/Choice.h"

namespace clc::test {
namespace {

/// The orders in a damaged file may be wrong, so a look-up may miss, but must not stray.
void lookUpEveryName(const Pack &pack) {
  for (clc_module module : pack.modules())
    if (auto found = pack.findModule(module.name))
      require(std::strcmp(found->name, module.name) == 0, "the module found has the name");
  for (clc_kernel kernel : pack.kernels()) {
    clc_kernel found;
    for (const char *module : {pack.modules()[kernel.module].name, (const char *)nullptr})
      if (clc_pack_find_kernel(pack.get(), kernel.name, module, &found) == CLC_OK)
        require(std::strcmp(found.name, kernel.name) == 0, "the kernel found has the name");
    for (clc_argument buffer : pack.buffers(kernel))
      if (auto argument = pack.findArgument(kernel, buffer.name ? buffer.name : ""))
        require(argument->index < kernel.argument_count, "the argument found is the kernel's");
  }
  for (clc_constant constant : pack.constants()) {
    clc_constant found;
    if (clc_pack_find_constant_by_id(pack.get(), constant.module, constant.id, &found) == CLC_OK)
      require(found.id == constant.id, "the constant found has the id");
    if (constant.name &&
        clc_pack_find_constant(pack.get(), constant.module, constant.name, &found) == CLC_OK)
      require(found.module == constant.module, "the constant found is the module's");
  }
}

/// The runtime also meets builds that the tools refuse as too new.
void chooseForEveryModule(const std::vector<char> &bytes) {
  clc_pack *pack = nullptr;
  if (clc_pack_open_memory(bytes.data(), bytes.size(), &pack, nullptr) != CLC_OK)
    return;
  for (const char *vendor : {"vendor", "other"}) {
    DeviceFacts device = {.vendor = vendor,
                          .version = "OpenCL 3.0",
                          .intermediateLanguages = "SPIR-V_1.4",
                          .extensions = "cl_khr_fp16",
                          .addressBits = 32};
    for (std::uint32_t module = 0; module < clc_pack_module_count(pack); ++module) {
      Candidate chosen;
      clc_error error;
      if (clc_choose_build(pack, module, &device, &chosen, &error) == CLC_OK)
        require(chosen.form < BuildFormCount, "the build that is chosen has a known form");
    }
  }
  clc_pack_close(pack);
}

} // namespace

void fuzzOne(std::string_view input) {
  // No mutation would get past the checksum.
  std::string sealed(input);
  reseal(sealed);
  std::vector<char> bytes(sealed.begin(), sealed.end());

  chooseForEveryModule(bytes);
  Result<Container> container = readContainer("file", {bytes.data(), bytes.size()});
  if (!accepted(container))
    return;
  lookUpEveryName(Pack::openMemory(bytes.data(), bytes.size()));
  Result<std::string> written = writeContainer("file", *container);
  require(accepted(written), "what was read can be written");
  Result<Container> again = readContainer("file", *written);
  require(again && *again == *container, "a container survives a round trip");
}

} // namespace clc::test
