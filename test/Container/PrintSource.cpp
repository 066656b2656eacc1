// usage: print-source CONTAINER
// Prints the embedded source of a container's first module.

#include "clc-tools/reader.hpp"

#include <cstdint>
#include <cstdio>

int main(int argc, char **argv) {
  if (argc != 2)
    return 2;
  auto pack = clc::Pack::openFile(argv[1]);
  clc_module module = pack.modules()[0];
  for (std::uint32_t i = 0; i < module.source_count; ++i)
    std::fputs(pack.unpackSource(module, i).c_str(), stdout);
}
