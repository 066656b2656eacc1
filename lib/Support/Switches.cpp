#include "Support/Switches.h"

#include "Support/Text.h"

#include <algorithm>
#include <cstdlib>

namespace clc {

bool isShortcutOn(std::string_view name) {
  const char *off = std::getenv("CLC_SHORTCUTS_OFF");
  return !off || std::ranges::count(split(off, ","), name) == 0;
}

bool verifiesEachPass() { return std::getenv("CLC_VERIFY_EACH") != nullptr; }

} // namespace clc
