// The state spaces of PTX. Their addresses never overlap and objects lie apart, so an access in the
// wrong space or past an object's end is found.

#ifndef CLC_TEST_INTERPRETER_MEMORY_H
#define CLC_TEST_INTERPRETER_MEMORY_H

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string_view>
#include <vector>

namespace interpreter {

using Word = std::uint64_t;
using Bytes = std::vector<unsigned char>;

/// A GPU would refuse the program, or stop it, or leave its result to chance.
struct Fault : std::runtime_error {
  using runtime_error::runtime_error;
};

enum class Space { Shared, Const, Param, Local, Global, Generic };

/// What memory holds before it is written.
constexpr unsigned char garbage = 0xcd;

const char *nameOf(Space space);
std::optional<Space> spaceNamed(std::string_view name);

constexpr Word startOf(Space space) {
  return space == Space::Global ? Word(1) << 40 : 0x400 + (Word(space) << 28);
}
/// The space of an address that is not generic.
Space spaceOf(Word address);

/// Added to an address, this makes it generic. As on a GPU, that moves a null pointer too.
constexpr Word windowOf(Space space) {
  return space >= Space::Global ? 0 : (0x7000 + Word(space)) << 32;
}
/// The space into which a generic address points.
Space spaceBehind(Word generic);

/// Gives bytes an address for as long as it lives. Threads have their local memory themselves.
class Block {
public:
  Block(Space space, std::shared_ptr<Bytes> contents, Word alignment);
  Block(Space space, Word size, Word alignment)
      : Block(space, std::make_shared<Bytes>(size, garbage), alignment) {}
  Block(Block &&) = default;
  ~Block();

  Word address = 0;
  std::shared_ptr<Bytes> bytes;
};

/// Of a block in global memory.
Word addressOf(const Bytes &bytes);
/// Null unless one block holds all these bytes.
unsigned char *findBytes(Word address, Word size);

constexpr Word alignUp(Word value, Word alignment) {
  return (value + alignment - 1) / alignment * alignment;
}

} // namespace interpreter

#endif
