// The generations of NVIDIA's GPUs for which PTX can be made. 86 stands for sm_86.

#ifndef CLC_BACKEND_PTX_TARGETS_TARGETS_H
#define CLC_BACKEND_PTX_TARGETS_TARGETS_H

#include "Support/Arguments.h"

#include <cstdint>

namespace clc::ptx {

inline constexpr OptionSpec generationOption = {
    "--ptx-target", "sm_NN", "The oldest GPU that PTX is for; in --for, a list with commas"};

inline constexpr unsigned oldestGeneration = 50;

/// The value of --ptx-target. The newest comes first.
Result<std::vector<unsigned>> parseGenerations(std::string_view list);

/// The newest that we know and that a GPU of this generation runs.
unsigned knownGeneration(std::uint64_t generation);

/// A version of PTX that has the generation, as 70 for 7.0.
unsigned ptxVersionFor(unsigned generation);

/// The option through which the back end learns of a generation, and what such options say.
std::string optionForGeneration(unsigned generation);
unsigned generationIn(std::span<const std::string> options);

} // namespace clc::ptx

#endif
