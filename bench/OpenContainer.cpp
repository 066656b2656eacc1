// usage: open-container MODULE CONTAINER KERNEL
// Times, within one process, what an application does to learn about a kernel, and prints JSON.

#include "SPIRV/Binary.h"
#include "SPIRV/Reflect/Reflect.h"
#include "Support/File.h"
#include "Support/Limits.h"
#include "clc-tools/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

namespace {

std::size_t allocations = 0;

/// Seconds a call, in the fastest of several rounds.
double timeOf(int calls, auto work) {
  using Clock = std::chrono::steady_clock;
  std::chrono::duration<double> best = std::chrono::hours(1);
  for (int round = 0; round < 20; ++round) {
    Clock::time_point start = Clock::now();
    for (int i = 0; i < calls; ++i)
      work(i);
    best = std::min<std::chrono::duration<double>>(best, Clock::now() - start);
  }
  return best.count() / calls;
}

void require(bool succeeded) {
  if (!succeeded)
    throw std::runtime_error("the arguments must be a module, its container and a kernel");
}

} // namespace

// The linker's --wrap sends the reader's allocations here.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" void *__real_malloc(std::size_t size);
extern "C" void *__wrap_malloc(std::size_t size) {
  ++allocations;
  return __real_malloc(size);
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

int main(int argc, char **argv) {
  using namespace clc;
  require(argc == 4);
  const char *wanted = argv[3];
  Result<std::string> module = readFile(argv[1], limits::moduleSize);
  Result<std::string> container = readFile(argv[2], limits::containerSize);
  require(module && container);

  double reflect = timeOf(1, [&](int) {
    Result<Reflection> all = spirv::reflect(*spirv::readModule("module", *module), "module");
    require(std::ranges::count(all->kernels, wanted, &KernelInfo::name) == 1);
  });
  double openMemory = timeOf(20, [&](int) {
    require(Pack::openMemory(container->data(), container->size()).findKernel(wanted).has_value());
  });
  double openFile =
      timeOf(20, [&](int) { require(Pack::openFile(argv[2]).findKernel(wanted).has_value()); });

  Pack pack = Pack::openFile(argv[2]);
  std::vector<const char *> names;
  for (clc_kernel kernel : pack.kernels())
    names.push_back(kernel.name);
  require(allocations > 0);
  allocations = 0;
  double lookUp =
      timeOf(10'000, [&](int i) { require(pack.findKernel(names[i % names.size()]).has_value()); });

  fmt::print(R"({{"reflect": {}, "memory": {}, "file": {}, "look_up": {}, "allocations": {}}})",
             reflect, openMemory, openFile, lookUp, allocations);
}
