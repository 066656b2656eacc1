// The compiler and linker as a library, for a driver or a JIT. The commands are built on it, and
// it takes their options: docs/library.md has an example, and docs/commands.md the options.
// It needs C++20.

#ifndef CLC_TOOLS_COMPILER_HPP
#define CLC_TOOLS_COMPILER_HPP

#include "clc-tools/diagnostics.hpp"
#include "clc-tools/reflection.hpp"

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <string_view>

namespace clc {

/// A source, header, module or container in memory.
struct Input {
  /// What diagnostics call it. No such file need exist, but for a source, #include "…" looks in
  /// the folder of this name, and the ending .clcpp selects C++ for OpenCL.
  std::string name;
  std::string bytes;
};

struct CompileRequest {
  /// Several sources are linked into one module.
  std::vector<Input> sources;
  /// One argument each, as clc-compile takes them; {"--options", text} takes them as one string.
  /// Those that choose files to write, and those that CompilerSettings stands for, are refused.
  std::vector<std::string> options = {};
  /// As clCompileProgram takes them: searched before -I, and the first of a name wins.
  std::vector<Input> headers = {};
  /// A name that ends in .clpack asks for a container. Nothing is written to it.
  std::string outputName = {};
};

struct CompileOutput {
  /// A valid module or container, or the text that -E or -S asks for.
  std::string bytes;
  /// The files that were read, each once. Inputs given in memory are not among them.
  std::vector<std::string> dependencies;
};

struct LinkRequest {
  std::vector<Input> inputs; ///< Modules or containers.
  /// As clc-link takes them, with the same exceptions as in CompileRequest.
  std::vector<std::string> options = {};
  std::string outputName = {}; ///< As in CompileRequest.
};

struct CompilerSettings {
  bool useCache = true;
  /// By default CLC_CACHE_DIR, or else clc-tools in the XDG cache folder.
  std::string cacheDirectory = {};
  /// How many sources are compiled at once, over all threads. 0 means one for each processor.
  unsigned jobs = 0;
  /// For each source, with all its builds. 0 means none.
  std::chrono::milliseconds timeout = std::chrono::minutes(30);
  /// The program clc-worker. By default it is found relative to the file that holds this code.
  std::string workerPath = {};
  /// Given a line, as -v prints it, about each step. It may be called from several threads at
  /// once, and must not throw.
  std::function<void(std::string_view line)> log = {};
  /// Whether to use the server that CLC_CACHE_REMOTE names, as the commands do. It then gets what
  /// is compiled, and its answers are trusted.
  bool useSharedCache = false;
  /// For each worker. 0 means none.
  std::uint64_t memoryLimitMebibytes = 8192;
};

/// Clang runs in child processes, which start when first needed and last as long as the Compiler,
/// so keep one for many compiles. A crash there is an error of the call that caused it.
///
/// A call keeps no reference to its arguments, and its result may outlive the Compiler.
/// All calls are safe from several threads at once. None prints, exits or writes a file outside
/// the cache, and none throws but for lack of memory or threads. Relative paths are relative to the
/// current directory. A --device file is read once by each Compiler.
class CLC_API Compiler {
public:
  explicit Compiler(CompilerSettings settings = {});
  Compiler(const Compiler &) = delete;
  Compiler &operator=(const Compiler &) = delete;
  /// No call may be in progress.
  ~Compiler();

  Result<CompileOutput> compile(const CompileRequest &request);

  /// Returns the bytes of the module or container.
  Result<std::string> link(const LinkRequest &request);

  /// Freezes specialization constants, each given by name or id, to values as OpenCL C spells
  /// them. The result is a module or a container, as the input is.
  Result<std::string> specialize(const Input &input,
                                 const std::map<std::string, std::string> &constants);

  /// Makes a container in which each input stays a module of its own, as clc-link --bundle does.
  Result<std::string> pack(const std::vector<Input> &inputs,
                           const std::vector<std::string> &options = {});

private:
  struct Implementation;
  std::unique_ptr<Implementation> implementation;
};

/// Describes a module or a container. It starts no process, and is safe from several threads.
CLC_API Result<Reflection> reflect(const Input &input);

} // namespace clc

#endif
