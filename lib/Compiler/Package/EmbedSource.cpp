#include "Compiler/Package/EmbedSource.h"

#include "Compiler/Compile/CompileArguments.h"
#include "Support/Text.h"

#include <fmt/core.h>

#include <algorithm>

namespace clc {
namespace {

/// Starts a unit that uses specialization constants. Like the loader's __CLC_CONSTANTS, it lists
/// X(ID, BITS) for each one that has a value.
constexpr std::string_view frozenConstants = "#define __CLC_FROZEN(X)";

/// Stands in for the builtin that only SPIR-V has. A driver folds each call to a constant.
constexpr std::string_view constantFunctions = R"(
#ifndef __CLC_CONSTANTS
#define __CLC_CONSTANTS(X)
#endif
#define __CLC_IF_ID(key, value) if (id == key) { *bits = value; return true; }
static bool __clc_find_constant(uint id, __private ulong *bits) {
  __CLC_FROZEN(__CLC_IF_ID)
  __CLC_CONSTANTS(__CLC_IF_ID)
  return false;
}
#define __CLC_OVERLOAD(type, conversion) \
  static type __attribute__((overloadable, unused)) __spirv_SpecConstant(int id, type fallback) { \
    ulong bits = 0; \
    return __clc_find_constant(id, &bits) ? conversion : fallback; \
  }
__CLC_OVERLOAD(bool, bits != 0)
__CLC_OVERLOAD(char, (char)bits)
__CLC_OVERLOAD(uchar, (uchar)bits)
__CLC_OVERLOAD(short, (short)bits)
__CLC_OVERLOAD(ushort, (ushort)bits)
__CLC_OVERLOAD(int, (int)bits)
__CLC_OVERLOAD(uint, (uint)bits)
__CLC_OVERLOAD(long, (long)bits)
__CLC_OVERLOAD(ulong, bits)
__CLC_OVERLOAD(float, as_float((uint)bits))
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
__CLC_OVERLOAD(double, as_double(bits))
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
__CLC_OVERLOAD(half, as_half((ushort)bits))
#pragma OPENCL EXTENSION cl_khr_fp16 : disable
#endif
)";

/// In C, a plain inline function has no body unless it is inlined. Drivers work around that by
/// giving it an external one, and then refuse to link two units that share it. PoCL 3 does so by
/// defining `inline` as nothing. Intel's CPU runtime 2026, a compiler to SPIR, can't be talked out
/// of it, so there the function becomes static; that would be an error after a plain prototype.
constexpr std::string_view inlineAlways = R"(#undef inline
#if defined(__CLC_LINKED) && defined(__SPIR__)
#pragma clang diagnostic ignored "-Wduplicate-decl-specifier"
#define inline static __inline__
#else
#define inline __inline__ __attribute__((always_inline))
#endif
)";

constexpr std::string_view linkedOption = " -D__CLC_LINKED";

std::string compileOptionsOf(const CompileOptions &options) {
  // The API has no name for 1.0, and only a short one for the first C++.
  std::vector<std::string> words;
  if (options.language != "CL1.0")
    words.push_back("-cl-std=" + (options.language == "CLC++1.0" ? "CLC++" : options.language));
  for (const std::string &flag : options.buildFlags)
    if (flag != "-cl-strict-aliasing") // Gone since OpenCL 1.1.
      words.push_back(flag);
  if (std::ranges::count(options.warningFlags, "-w") > 0)
    words.emplace_back("-w");
  for (const std::string &flag : options.vendorFlags)
    if (!isVendorOption(flag))
      words.push_back(flag);
  return join(words, " ");
}

} // namespace

SourceUnit embedSource(const Job &job, FlatSource flat) {
  std::string preamble;
  if (flat.usesSpecConstants)
    preamble.append(frozenConstants).append(constantFunctions);
  if (flat.usesInline && !job.options.language.starts_with("CLC++"))
    preamble += inlineAlways;
  if (job.options.contraction == "off")
    preamble += "#pragma OPENCL FP_CONTRACT OFF\n";
  return {job.source.name.substr(job.source.name.rfind('/') + 1), compileOptionsOf(job.options),
          std::move(flat.text.insert(0, preamble))};
}

std::string withoutInlineRules(std::string text) {
  std::size_t start = text.find(inlineAlways);
  return start == text.npos ? text : text.erase(start, inlineAlways.size());
}

void markAsLinked(SourceUnit &unit) {
  if (!unit.options.ends_with(linkedOption))
    unit.options += linkedOption;
}

void freezeInSource(ModuleContents &contents, std::uint32_t id, std::uint64_t bits) {
  for (SourceUnit &unit : contents.sources)
    if (unit.text.starts_with(frozenConstants))
      unit.text.insert(frozenConstants.size(), fmt::format(" X({}u, {:#x})", id, bits));
}

} // namespace clc
