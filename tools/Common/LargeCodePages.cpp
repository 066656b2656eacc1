// The shortcut large-code-pages. Mapping the worker's code in small pages costs a small compile a
// tenth of its time. A cache hit gains too. The kernel keeps the large ones for later processes.

#include "Support/Limits.h"
#include "Support/Switches.h"

#include <link.h>
#include <sys/mman.h>

#include <span>

namespace clc {
namespace {

constexpr std::size_t largePage = 2 * limits::mebibyte;
/// MADV_COLLAPSE, which glibc names only from 2.37 on. A kernel that can't do it changes nothing.
constexpr int collapse = 25;

/// The first object is the program.
int collapseProgram(dl_phdr_info *program, std::size_t /*size*/, void * /*data*/) {
  for (const ElfW(Phdr) & segment : std::span(program->dlpi_phdr, program->dlpi_phnum))
    if (segment.p_type == PT_LOAD && !(segment.p_flags & PF_W) && segment.p_filesz >= largePage)
      // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as integers.
      madvise(reinterpret_cast<void *>(program->dlpi_addr + segment.p_vaddr), segment.p_filesz,
              collapse);
  return 1;
}

// Before LLVM's own constructors.
[[gnu::constructor(101)]] void askForLargeCodePages() {
  if (isShortcutOn("large-code-pages"))
    dl_iterate_phdr(collapseProgram, nullptr);
}

} // namespace
} // namespace clc
