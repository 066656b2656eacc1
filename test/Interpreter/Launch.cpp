#include "Launch.h"

#include "Thread.h"

#include <algorithm>
#include <cstring>
#include <span>

namespace interpreter {
namespace {

constexpr std::size_t warpSize = 32;

using WarpThreads = std::span<Thread>;
using Lanes = std::uint32_t;

bool isGroupBarrier(const Instruction &awaited) {
  return awaited.type.bits == 0 && !awaited.has(Warp);
}
bool isActiveMask(const Instruction &awaited) { return !awaited.has(Sync); }

template <typename Predicate>
Lanes lanesWhere(WarpThreads warp, Predicate holds) {
  Lanes lanes = 0;
  for (std::size_t lane = 0; lane < warp.size(); ++lane)
    lanes |= Lanes(!warp[lane].hasExited && holds(warp[lane])) << lane;
  return lanes;
}

/// What shfl or vote gives one of the lanes that meet at it.
Word exchange(WarpThreads warp, Lanes present, const Thread &thread) {
  const Instruction &instruction = *thread.awaited;
  auto offered = [&](const Thread &other) { return other.read(instruction.operands[1]); };
  if (instruction.has(Idx)) {
    if (thread.read(instruction.operands[3]) % (1 << 13) != warpSize - 1)
      thread.fail(instruction, "a shuffle within a part of a warp is not known");
    Word source = thread.read(instruction.operands[2]) % warpSize;
    return present >> source & 1 ? offered(warp[source]) : garbage;
  }
  Lanes votes = present & lanesWhere(warp, [&](const Thread &other) {
                  return other.awaited == &instruction && offered(other) & 1;
                });
  return instruction.has(Ballot) ? votes : instruction.has(All) ? votes == present : votes != 0;
}

/// Lets the lanes go on that an instruction names, if all have come. Maxwell needs them at the very
/// same instruction.
bool meetNamedLanes(WarpThreads warp, const Thread &first) {
  const Instruction &instruction = *first.awaited;
  auto namedBy = [&](const Thread &each) { return Lanes(each.read(instruction.operands.back())); };
  Lanes named = namedBy(first);
  Lanes present = lanesWhere(warp, [&](const Thread &each) {
    return each.awaited == &instruction && namedBy(each) == named;
  });
  if (present & ~named)
    first.fail(instruction, "the mask lacks a thread's own lane");
  if (named & ~present & lanesWhere(warp, [](const Thread &) { return true; }))
    return false;

  std::array<Word, warpSize> results = {};
  bool hasResult = instruction.operands.size() > 1;
  for (std::size_t lane = 0; lane < warp.size(); ++lane)
    if (hasResult && present >> lane & 1)
      results[lane] = exchange(warp, present, warp[lane]);
  for (std::size_t lane = 0; lane < warp.size(); ++lane)
    if (present >> lane & 1) {
      if (hasResult)
        warp[lane].write(instruction.operands[0], results[lane]);
      warp[lane].awaited = nullptr;
    }
  return true;
}

bool answerActiveMask(WarpThreads warp) {
  auto asks = [](const Thread &each) { return each.awaited && isActiveMask(*each.awaited); };
  const Thread *earliest = nullptr;
  for (const Thread &thread : warp)
    if (asks(thread) && (!earliest || thread.way < earliest->way))
      earliest = &thread;
  if (!earliest)
    return false;
  Lanes active =
      lanesWhere(warp, [&](const Thread &each) { return asks(each) && each.way == earliest->way; });
  for (Thread &thread : warp)
    if (active >> thread.specials[LaneId] & 1)
      thread.write(std::exchange(thread.awaited, nullptr)->operands[0], active);
  return true;
}

/// Whether a lane has got further.
bool advance(WarpThreads warp) {
  bool hasRun = false;
  for (Thread &thread : warp)
    if (thread.canRun()) {
      thread.run();
      hasRun = true;
    }
  if (hasRun)
    return true;
  for (const Thread &thread : warp)
    if (thread.awaited && !isGroupBarrier(*thread.awaited) && !isActiveMask(*thread.awaited) &&
        meetNamedLanes(warp, thread))
      return true;
  return answerActiveMask(warp);
}

void runGroup(std::vector<Thread> &threads) {
  for (;;) {
    bool hasAdvanced = false;
    for (std::size_t first = 0; first < threads.size(); first += warpSize)
      hasAdvanced |=
          advance(WarpThreads(threads).subspan(first, std::min(warpSize, threads.size() - first)));
    if (hasAdvanced)
      continue;
    const Instruction *barrier = nullptr;
    for (Thread &thread : threads) {
      const Instruction *awaited = std::exchange(thread.awaited, nullptr);
      if (!awaited)
        continue;
      if (!isGroupBarrier(*awaited) || (barrier && barrier != awaited))
        thread.fail(*awaited, "the threads wait for each other at different places");
      barrier = awaited;
    }
    if (!barrier)
      return;
  }
}

/// Fills the kernel's parameters, and returns the memory that they point to.
std::vector<Block> pass(const Function &kernel, const std::vector<Argument> &arguments) {
  constexpr Word bufferAlignment = 256;
  std::vector<Block> blocks;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Parameter &parameter = kernel.parameters[i];
    Word address = 0;
    const void *value = &address;
    if (!parameter.pointee)
      value = arguments[i]->data();
    else if (parameter.pointee == Space::Shared)
      address = blocks.emplace_back(Space::Shared, arguments[i], parameter.alignment).address;
    else if (arguments[i] && parameter.pointee == Space::Global)
      address = addressOf(*arguments[i]);
    else if (arguments[i])
      address = blocks.emplace_back(Space::Const, arguments[i], bufferAlignment).address;
    std::memcpy(findBytes(parameter.offset, parameter.size), value, parameter.size);
  }
  return blocks;
}

void spoilSharedMemory(const std::vector<Block> &blocks) {
  for (const Block &block : blocks)
    if (spaceOf(block.address) == Space::Shared)
      std::ranges::fill(*block.bytes, garbage);
}

/// Calls `visit` with x, y and z written to `place`, x changing fastest.
template <typename Visit>
void forEachIn(const Triple &extent, Word *place, Visit visit) {
  for (place[2] = 0; place[2] < extent[2]; ++place[2])
    for (place[1] = 0; place[1] < extent[1]; ++place[1])
      for (place[0] = 0; place[0] < extent[0]; ++place[0])
        visit();
}

} // namespace

void launch(const Program &program, const Function &kernel, const std::vector<Argument> &arguments,
            const Range &range) {
  std::vector<Block> passed = pass(kernel, arguments);
  Specials specials = {};
  std::ranges::copy(range.groupSize, &specials[GroupSize]);
  std::ranges::copy(range.offset, &specials[Environment + 3]);
  std::ranges::copy(range.groupCount, &specials[Environment + 6]);
  specials[Environment + 9] = range.dimensions;
  forEachIn(range.groupCount, &specials[GroupId], [&] {
    spoilSharedMemory(program.variables);
    spoilSharedMemory(passed);
    std::vector<Thread> threads;
    forEachIn(range.groupSize, &specials[ThreadId], [&] {
      specials[LaneId] = threads.size() % warpSize;
      threads.emplace_back(program, kernel, specials);
    });
    runGroup(threads);
  });
}

} // namespace interpreter
