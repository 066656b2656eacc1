// The options that decide what one source compiles to.

#ifndef CLC_TARGET_COMPILEOPTIONS_H
#define CLC_TARGET_COMPILEOPTIONS_H

#include <string>
#include <vector>

namespace clc {

enum class OptLevel { O0, O1, O2, O3, Os };

enum class OutputKind {
  Module,
  Preprocessed, ///< -E
  Dependencies, ///< -M: preprocess, and give no output
  SyntaxOnly,
  LlvmBitcode,  ///< -emit-llvm
  LlvmAssembly, ///< -emit-llvm -S
  EditorFlags,  ///< -MJ: no compile, only the arguments for clangd
};

/// For clc-run --check.
enum class BoundsChecks {
  None,
  ReportedAtOnce, ///< -fcheck-bounds
  ReportedLate,   ///< -fcheck-bounds-late: in a small kernel, when the work-item ends
};

struct CompileOptions {
  /// The value of -cl-std in capitals: CL1.0 to CL3.1, CLC++1.0 or CLC++2021.
  std::string language = "CL1.2";
  OptLevel optLevel = OptLevel::O2;
  OutputKind output = OutputKind::Module;
  bool debugInfo = false;
  BoundsChecks boundsChecks = BoundsChecks::None;
  bool wholeProgram = false;
  bool strip = false;
  std::vector<std::string> macros; ///< "-DNAME=VALUE" and "-UNAME", in order.
  std::vector<std::string> includeDirs;
  std::vector<std::string> systemIncludeDirs;
  std::vector<std::string> forcedIncludes;
  std::vector<std::string> warningFlags; ///< "-w", "-Werror", "-Wall" and the like, in order.
  /// The other options of clBuildProgram, as the specification spells them: "-cl-mad-enable".
  std::vector<std::string> buildFlags;
  std::vector<std::string> vendorFlags; ///< Such as "-cl-nv-verbose", for that driver alone.
  std::string contraction;              ///< The value of -ffp-contract, or empty.
  std::vector<std::string> prefixMaps;  ///< "OLD=NEW", from -ffile-prefix-map.

  bool checksBounds() const { return boundsChecks != BoundsChecks::None; }
};

} // namespace clc

#endif
