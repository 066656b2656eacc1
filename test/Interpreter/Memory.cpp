#include "Memory.h"

#include <algorithm>
#include <map>

namespace interpreter {
namespace {

constexpr Word gap = 256;

/// It is never destroyed, as an application may release buffers while it exits.
std::map<Word, Bytes *> &blocks() {
  static auto *byAddress = new std::map<Word, Bytes *>;
  return *byAddress;
}

} // namespace

const char *nameOf(Space space) {
  constexpr const char *names[] = {"shared", "const", "param", "local", "global", "generic"};
  return names[static_cast<int>(space)];
}

std::optional<Space> spaceNamed(std::string_view name) {
  for (Space space : {Space::Shared, Space::Const, Space::Param, Space::Local, Space::Global})
    if (name == nameOf(space))
      return space;
  return std::nullopt;
}

Space spaceOf(Word address) {
  return address >> 28 < Word(Space::Global) ? Space(address >> 28) : Space::Global;
}

Space spaceBehind(Word generic) {
  for (Space space : {Space::Shared, Space::Const, Space::Local})
    if (generic >> 32 == windowOf(space) >> 32)
      return space;
  return Space::Global;
}

Block::Block(Space space, std::shared_ptr<Bytes> contents, Word alignment)
    : address(startOf(space)), bytes(std::move(contents)) {
  for (auto [start, other] : blocks())
    if (spaceOf(start) == space)
      address = start + other->size() + gap;
  // With no more alignment than was asked for.
  address = alignUp(address, 2 * alignment) + alignment;
  if (spaceOf(address + bytes->size()) != space)
    throw Fault(std::string("the ") + nameOf(space) + " space is full");
  blocks()[address] = bytes.get();
}

Block::~Block() {
  if (bytes)
    blocks().erase(address);
}

Word addressOf(const Bytes &bytes) {
  return std::find_if(blocks().lower_bound(startOf(Space::Global)), blocks().end(),
                      [&](const auto &block) { return block.second == &bytes; })
      ->first;
}

unsigned char *findBytes(Word address, Word size) {
  auto after = blocks().upper_bound(address);
  if (after == blocks().begin())
    return nullptr;
  auto [start, bytes] = *--after;
  return size <= bytes->size() && address - start <= bytes->size() - size
             ? bytes->data() + (address - start)
             : nullptr;
}

} // namespace interpreter
