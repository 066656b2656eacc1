#include "Thread.h"

#include "Arithmetic.h"
#include "Printf.h"

#include <algorithm>
#include <cstring>
#include <sstream>

namespace interpreter {
namespace {

using Kind = Operand::Kind;

constexpr Word stepsPerTurn = 100000;
constexpr Word garbageWord = Word(0x0101010101010101) * garbage;
constexpr Word frameAlignment = 1024;

[[noreturn]] void refuseAccess(const char *problem, Space space, Word address, Word size) {
  std::ostringstream text;
  text << problem << ": " << size << " bytes at " << nameOf(space) << " 0x" << std::hex << address;
  throw Fault(text.str());
}

Word laneCountOf(const Instruction &access) {
  Word lanes = access.has(V4) ? 4 : access.has(V2) ? 2 : 1;
  if (access.operands.size() != lanes + 1 || lanes * access.type.bits > 128)
    throw Fault("the operands do not fit the vector");
  return lanes;
}

} // namespace

void Thread::fail(const Instruction &instruction, const std::string &problem) const {
  std::ostringstream text;
  text << "kernel " << kernel.name << ", thread " << specials[ThreadId] << " of group "
       << specials[GroupId] << ": " << problem << "\nline " << instruction.line << ": "
       << program.lineOf(instruction);
  throw Fault(text.str());
}

Word Thread::read(const Operand &operand) const {
  switch (operand.kind) {
  case Kind::Register:
    return frames.back().registers[operand.value];
  case Kind::InFrame:
    return startOf(Space::Local) + frames.back().start + operand.value;
  case Kind::Special:
    return specials[operand.value];
  default:
    return operand.value;
  }
}

void Thread::write(const Operand &operand, Word value) {
  if (operand.kind != Kind::Register)
    throw Fault("the result is no register");
  frames.back().registers[operand.value] = value;
}

void Thread::run() {
  if (frames.empty())
    enter(kernel);
  for (Word step = 0; step < stepsPerTurn && canRun(); ++step) {
    Frame &frame = frames.back();
    const std::vector<Instruction> &code = frame.function->code;
    if (frame.position == code.size())
      throw Fault("a thread has run past the end of " + frame.function->name);
    if (program.asksForActiveLanes) {
      way.arrive(frames.size(), frame.position);
      way.step();
    }
    const Instruction &instruction = code[frame.position++];
    bool isTaken = !instruction.guard ||
                   (frame.registers[*instruction.guard] & 1) != Word(instruction.isGuardNegated);
    if (instruction.guard && program.asksForActiveLanes)
      way.enter(frames.size(), instruction.join, isTaken);
    ++specials[Clock];
    try {
      if (isTaken)
        execute(instruction);
    } catch (const Fault &fault) {
      fail(instruction, fault.what());
    }
  }
}

void Thread::execute(const Instruction &instruction) {
  if (!instruction.compute)
    return (this->*instruction.execute)(instruction);
  Sources sources = {};
  for (std::size_t i = 1; i < instruction.operands.size(); ++i)
    sources[i - 1] = read(instruction.operands[i]);
  write(instruction.operands[0], instruction.compute(instruction, sources));
}

//===-- Registers -------------------------------------------------------------------------===//

void Thread::move(const Instruction &instruction) {
  const std::vector<Operand> &operands = instruction.operands;
  std::size_t results = instruction.firstCount, sources = operands.size() - results;
  Type source{'b', unsigned(instruction.type.bits / sources)};
  Word whole = 0;
  for (std::size_t i = 0; i < sources; ++i)
    whole |= source.fit(read(operands[results + i])) << i * source.bits;
  Type result{'b', unsigned(instruction.type.bits / results)};
  for (std::size_t i = 0; i < results; ++i)
    write(operands[i], result.fit(whole >> i * result.bits));
}

void Thread::chain(const Instruction &instruction, bool subtracts, bool takesCarry) {
  Type type{'u', instruction.type.bits};
  Wider first = type.fit(read(instruction.operands[1]));
  Wider rest = Wider(type.fit(read(instruction.operands[2]))) + (takesCarry && carry);
  Wider result = subtracts ? first - rest : first + rest;
  if (instruction.has(Cc))
    carry = result >> type.bits != 0;
  write(instruction.operands[0], result);
}

//===-- Memory ----------------------------------------------------------------------------===//

unsigned char *Thread::bytesAt(Space space, Word address, Word size, bool writes) {
  if (space == Space::Generic) {
    space = spaceBehind(address);
    address -= windowOf(space);
  }
  // The parameters of a call are in the frames.
  Space actual = spaceOf(address);
  if (actual != space && (space != Space::Param || actual != Space::Local))
    refuseAccess("the address is of another space", space, address, size);
  if (address % size != 0)
    refuseAccess("misaligned address", space, address, size);
  if (writes && (actual == Space::Const || actual == Space::Param))
    refuseAccess("a write to read-only memory", space, address, size);

  unsigned char *bytes = nullptr;
  if (actual != Space::Local)
    bytes = findBytes(address, size);
  else if (Word offset = address - startOf(Space::Local); offset < stack.size())
    bytes = size <= stack.size() - offset ? &stack[offset] : nullptr;
  if (!bytes)
    refuseAccess("out of bounds", space, address, size);
  return bytes;
}

Word Thread::load(Space space, Word address, Word size) {
  Word value = 0;
  std::memcpy(&value, bytesAt(space, address, size, /*writes=*/false), size);
  return value;
}

void Thread::loadVector(const Instruction &instruction) {
  Word lanes = laneCountOf(instruction), size = instruction.type.bits / 8;
  const unsigned char *bytes =
      bytesAt(instruction.space, read(instruction.operands.back()) + instruction.offset,
              lanes * size, /*writes=*/false);
  for (Word lane = 0; lane < lanes; ++lane) {
    Word value = 0;
    std::memcpy(&value, bytes + lane * size, size);
    write(instruction.operands[lane], instruction.type.fit(value));
  }
}

void Thread::storeVector(const Instruction &instruction) {
  Word lanes = laneCountOf(instruction), size = instruction.type.bits / 8;
  unsigned char *bytes =
      bytesAt(instruction.space, read(instruction.operands[0]) + instruction.offset, lanes * size,
              /*writes=*/true);
  for (Word lane = 0; lane < lanes; ++lane) {
    Word value = read(instruction.operands[1 + lane]);
    std::memcpy(bytes + lane * size, &value, size);
  }
}

void Thread::atomic(const Instruction &instruction) {
  const std::vector<Operand> &operands = instruction.operands;
  Word address = read(operands[1]) + instruction.offset, size = instruction.type.bits / 8;
  Space space = instruction.space == Space::Generic ? spaceBehind(address) : instruction.space;
  if (space != Space::Global && space != Space::Shared)
    refuseAccess("an atomic access outside global and shared memory", space, address, size);
  Word old = load(instruction.space, address, size);
  Word now = update(instruction, {old, read(operands[2]), read(operands.back())}, space);
  std::memcpy(bytesAt(instruction.space, address, size, /*writes=*/true), &now, size);
  write(operands[0], old);
}

//===-- Control ---------------------------------------------------------------------------===//

void Thread::enter(const Function &function) {
  Word start = alignUp(stack.size(), frameAlignment);
  stack.resize(start + function.frameSize, garbage);
  frames.push_back({&function, 0, std::vector(function.registerCount, garbageWord), start});
  way.enter(frames.size(), -1, true);
}

void Thread::branch(const Instruction &instruction) { frames.back().position = instruction.target; }

void Thread::call(const Instruction &instruction) {
  const Function &callee = *instruction.callee;
  const std::vector<Operand> &operands = instruction.operands;
  if (!std::ranges::equal(operands, callee.parameters, {}, &Operand::size, &Parameter::size))
    throw Fault("the arguments do not fit " + callee.name);
  Word callerStart = frames.back().start;
  if (callee.name == "vprintf" && callee.code.empty()) {
    auto argument = [&](std::size_t i) { return load(Space::Param, read(operands[i]), 8); };
    std::int32_t result = print(*this, argument(1), argument(2));
    std::memcpy(&stack[callerStart + operands[0].value], &result, sizeof result);
    return;
  }
  if (callee.code.empty())
    throw Fault(callee.name + " is not defined");
  enter(callee);
  for (std::size_t i = instruction.firstCount; i < operands.size(); ++i)
    std::memcpy(&stack[frames.back().start + callee.parameters[i].offset],
                &stack[callerStart + operands[i].value], operands[i].size);
}

void Thread::leave(const Instruction &instruction) {
  if (frames.size() == 1)
    return exit(instruction);
  Word calleeStart = frames.back().start;
  frames.pop_back();
  const Frame &caller = frames.back();
  const Instruction &call = caller.function->code[caller.position - 1];
  for (std::size_t i = 0; i < call.firstCount; ++i)
    std::memcpy(&stack[caller.start + call.operands[i].value],
                &stack[calleeStart + call.callee->parameters[i].offset], call.operands[i].size);
  stack.resize(caller.start + caller.function->frameSize);
}

void Thread::exit(const Instruction &) {
  hasExited = true;
  frames.clear();
  stack = Bytes();
}

} // namespace interpreter
