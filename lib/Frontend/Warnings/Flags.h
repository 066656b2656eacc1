// Clang has no way to add a warning with a -W name, so the flags for ours are read here.

#ifndef CLC_FRONTEND_WARNINGS_FLAGS_H
#define CLC_FRONTEND_WARNINGS_FLAGS_H

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace clc::frontend {

struct WarningKind {
  enum class OnBy { Default, All, Name };

  std::string_view name;
  OnBy onBy;
};

inline constexpr WarningKind divergentBarrier = {"divergent-barrier", WarningKind::OnBy::Default};
inline constexpr WarningKind loopOutOfBounds = {"loop-out-of-bounds", WarningKind::OnBy::Default};
inline constexpr WarningKind doubleLiteral = {"double-literal", WarningKind::OnBy::All};
inline constexpr WarningKind frameLargerThan = {"frame-larger-than", WarningKind::OnBy::Name};
inline constexpr WarningKind ownWarnings[] = {divergentBarrier, loopOutOfBounds, doubleLiteral,
                                              frameLargerThan};

enum class WarningLevel { Off, Warning, Error };

/// Whether the flag is only about one of the above, and so must not reach Clang.
bool isOwnWarning(std::string_view flag);

/// By Clang's rules: a later flag wins, and -w silences all.
WarningLevel levelOf(const WarningKind &kind, std::span<const std::string> flags);

/// The number of the last -Wframe-larger-than=.
std::optional<std::uint64_t> frameLimitOf(std::span<const std::string> flags);

} // namespace clc::frontend

#endif
