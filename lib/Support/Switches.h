// Environment variables with which contributors change how the tools work. None changes a result,
// so none is part of a cache key. docs/architecture.md lists them.

#ifndef CLC_SUPPORT_SWITCHES_H
#define CLC_SUPPORT_SWITCHES_H

#include <string_view>

namespace clc {

/// False if CLC_SHORTCUTS_OFF, a list with commas, names it, or if the build has CLC_SHORTCUTS off.
bool isShortcutOn(std::string_view name);

/// Whether CLC_VERIFY_EACH is set.
bool verifiesEachPass();

} // namespace clc

#endif
