// Compiles a kernel from memory and prints its name.

#include <clc-tools/compiler.hpp>

#include <cstdio>

int main() {
  clc::Compiler compiler({.useCache = false});
  auto output = compiler.compile({{{"fill.cl", "kernel void fill(global int *p) { *p = 1; }"}}});
  for (const clc::Diagnostic &diagnostic : output.diagnostics())
    std::fputs(clc::formatDiagnostic(diagnostic).c_str(), stderr);
  if (!output)
    return 1;
  std::puts(clc::reflect({"fill.spv", output->bytes})->kernels.at(0).name.c_str());
}
