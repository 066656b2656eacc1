// The answer of --for: which build of each module each device gets.

#ifndef CLC_TOOLS_CLC_REFLECT_CHOICES_H
#define CLC_TOOLS_CLC_REFLECT_CHOICES_H

#include "Compiler/Devices/DeviceChoice.h"

namespace clc::tool {

struct Answer {
  std::string asked; ///< The value of --for.
  std::string deviceName;
  std::uint32_t module;
  DeviceChoice choice;
  std::set<std::string> absentKernels; ///< Of the build that it gets.
};

/// By device, and within that by module. `container` is what readContainer has made of `bytes`.
/// There is a warning for each limit that the build which a device gets exceeds.
Result<std::vector<Answer>> answerFor(const std::vector<std::string> &devices,
                                      const std::vector<std::uint32_t> &modules,
                                      const Container &container, std::string_view file,
                                      std::string_view bytes);

/// An error for each answer that is no build. A module that is not meant for a device counts only
/// if none is.
Diagnostics complainOfUnserved(std::span<const Answer> answers, const Reflection &reflection,
                               std::string_view file);

std::string answersAsText(std::span<const Answer> answers, const Reflection &reflection);
std::string answersAsJson(std::span<const Answer> answers);

} // namespace clc::tool

#endif
