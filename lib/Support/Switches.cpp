#include "Support/Switches.h"

#include "Support/Text.h"

#include <algorithm>
#include <cstdlib>

namespace clc {

bool isShortcutOn([[maybe_unused]] std::string_view name) {
#ifdef CLC_NO_SHORTCUTS
  return false;
#else
  const char *off = std::getenv("CLC_SHORTCUTS_OFF");
  return !off || std::ranges::count(split(off, ","), name) == 0;
#endif
}

bool verifiesEachPass() { return std::getenv("CLC_VERIFY_EACH") != nullptr; }

} // namespace clc
