// Part of the shortcut mimalloc: a heap in large pages spares a small compile 600 page faults.

#include <mimalloc.h>

namespace {

void askForLargePages() { mi_option_set_default(mi_option_large_os_pages, 1); }

// The constructors of the shared libraries already allocate.
[[gnu::used, gnu::section(".preinit_array")]] void (*const beforeAll)() = askForLargePages;

} // namespace
