// What the layer, clc-run and clc-bake tell each other. docs/run.md describes the variables.

#ifndef CLC_LAYER_PROTOCOL_PROTOCOL_H
#define CLC_LAYER_PROTOCOL_PROTOCOL_H

#include "Support/Serialize.h"

#include <cstdint>

namespace clc::layer {

constexpr const char *replayVariable = "CLC_LAYER_REPLAY";
constexpr const char *compileVariable = "CLC_LAYER_COMPILE";
constexpr const char *toolsVariable = "CLC_LAYER_TOOLS";
/// A socket of clc-run, which gets a Report of every build.
constexpr const char *reportVariable = "CLC_LAYER_REPORT";
/// The same, but its Reports have the programs too.
constexpr const char *recordVariable = "CLC_LAYER_RECORD";

//===-- Builds ----------------------------------------------------------------------------===//

enum class Step { Build, Compile, Link };

struct Constant {
  std::uint32_t id = 0;
  std::string value;
};

/// What a program was created from.
struct Source {
  std::string text;
  bool isSpirv = false;
  std::vector<Constant> constants;
  bool isContainer = false; ///< Of checked code, which stands in for a binary.
};

struct Header {
  std::string name;
  std::string text;
};

/// A build, compile or link, apart from its devices.
struct Order {
  Step step = Step::Build;
  std::string options;
  Source source;
  std::vector<Header> headers;
  std::vector<std::string> inputs; ///< Their names; empty for one that has none.

  bool makesExecutable() const {
    return step == Step::Build ||
           (step == Step::Link && options.find("-create-library") == options.npos);
  }
};

/// An answer of the driver that a program may lose when it is made from a binary.
struct KernelFact {
  std::string kernel; ///< Empty for one about the whole program.
  std::uint32_t query = 0;
  std::uint32_t argument = 0;
  std::uint32_t error = 0; ///< Without its sign.
  std::string answer;
};

/// Ordered by kernel.
using KernelFacts = std::vector<KernelFact>;

/// What the driver made of an Order for one device.
struct Entry {
  std::uint64_t microseconds = 0;
  std::string log;
  KernelFacts facts;
  std::string binary;
};

/// Changes with the form of an Entry. It is part of the cache's keys, and stands as the options of
/// a recording's binaries, each of which is an Entry.
constexpr const char *entryVersion = "clc-run 2";

//===-- Recordings ------------------------------------------------------------------------===//

/// The start of the names of recorded modules.
constexpr std::string_view namePrefix = "clc-run-";

/// The last source of a recorded module has one of these names, by its Step. That of a link has
/// only a comment with the names of the inputs.
constexpr std::string_view unitNames[] = {"build.cl", "compile.cl", "link.cl"};

/// Stands for the options in the log of a recorded Entry, since they may name folders.
constexpr std::string_view optionsMark = "\1";

struct RecordedBinary {
  std::vector<std::string> identity; ///< A text for each IdentityField.
  std::uint32_t addressBits = 0;
  bool isUnfinished = false; ///< The rest takes work that the application did not ask for.
  Entry entry;
};

struct RecordedBuild {
  std::string name;
  Order order;
  std::string workingDirectory;
  std::vector<std::string> environment;
  std::string device; ///< A description of the first, as --device takes it.
  std::vector<RecordedBinary> binaries;
};

//===-- Reports ---------------------------------------------------------------------------===//

enum class Verdict {
  Cached,
  Replayed,
  Compiled,
  Missed,   ///< The driver built it, and the cache has it now.
  Uncached, ///< The driver built it, and will again.
  Failed,   ///< The driver did not build it.
  Foreign   ///< The program was not made from source or SPIR-V.
};

struct Report {
  Verdict verdict = Verdict::Uncached;
  std::string subject; ///< Such as "the build of 'blur'".
  std::string reason;
  std::uint64_t microseconds = 0, microsecondsSaved = 0;
  std::optional<RecordedBuild> recorded;
};

auto fieldsOf(Like<Constant> auto &record) {
  auto &[id, value] = record;
  return std::tie(id, value);
}

auto fieldsOf(Like<Source> auto &record) {
  auto &[text, isSpirv, constants, isContainer] = record;
  return std::tie(text, isSpirv, constants, isContainer);
}

auto fieldsOf(Like<Header> auto &record) {
  auto &[name, text] = record;
  return std::tie(name, text);
}

auto fieldsOf(Like<Order> auto &record) {
  auto &[step, options, source, headers, inputs] = record;
  return std::tie(step, options, source, headers, inputs);
}

auto fieldsOf(Like<KernelFact> auto &record) {
  auto &[kernel, query, argument, error, answer] = record;
  return std::tie(kernel, query, argument, error, answer);
}

auto fieldsOf(Like<Entry> auto &record) {
  auto &[microseconds, log, facts, binary] = record;
  return std::tie(microseconds, log, facts, binary);
}

auto fieldsOf(Like<RecordedBinary> auto &record) {
  auto &[identity, addressBits, isUnfinished, entry] = record;
  return std::tie(identity, addressBits, isUnfinished, entry);
}

auto fieldsOf(Like<RecordedBuild> auto &record) {
  auto &[name, order, workingDirectory, environment, device, binaries] = record;
  return std::tie(name, order, workingDirectory, environment, device, binaries);
}

auto fieldsOf(Like<Report> auto &record) {
  auto &[verdict, subject, reason, microseconds, microsecondsSaved, recorded] = record;
  return std::tie(verdict, subject, reason, microseconds, microsecondsSaved, recorded);
}

} // namespace clc::layer

#endif
