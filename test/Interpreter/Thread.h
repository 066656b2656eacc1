// One work-item: its registers, its calls, and the instructions that do more than compute.

#ifndef CLC_TEST_INTERPRETER_THREAD_H
#define CLC_TEST_INTERPRETER_THREAD_H

#include "Convergence.h"

#include <utility>

namespace interpreter {

using Specials = std::array<Word, SpecialCount>;

class Thread {
public:
  Thread(const Program &program, const Function &kernel, const Specials &specials)
      : specials(specials), program(program), kernel(kernel) {}

  bool canRun() const { return !hasExited && !awaited; }
  /// Until it exits or waits, or has had its turn: a thread may spin until another one writes.
  void run();

  Word read(const Operand &operand) const;
  void write(const Operand &operand, Word value);
  Word load(Space space, Word address, Word size);

  /// Throws, and says where the thread is.
  [[noreturn]] void fail(const Instruction &instruction, const std::string &problem) const;

  // What Opcodes.cpp names.
  template <bool Subtracts, bool TakesCarry>
  void addInChain(const Instruction &instruction) {
    chain(instruction, Subtracts, TakesCarry);
  }
  void atomic(const Instruction &instruction);
  void branch(const Instruction &instruction);
  void call(const Instruction &instruction);
  void exit(const Instruction &instruction);
  void fence(const Instruction &) {}
  void leave(const Instruction &instruction);
  void loadVector(const Instruction &instruction);
  void move(const Instruction &instruction);
  void storeVector(const Instruction &instruction);
  void trap(const Instruction &) { throw Fault("trap"); }
  /// The work-group carries out the instruction, once all who take part have come.
  void wait(const Instruction &instruction) { awaited = &instruction; }

  Specials specials;
  const Instruction *awaited = nullptr;
  bool hasExited = false;
  Way way;

private:
  struct Frame {
    const Function *function;
    std::size_t position;
    std::vector<Word> registers;
    Word start; ///< In the stack.
  };

  void enter(const Function &function);
  void execute(const Instruction &instruction);
  unsigned char *bytesAt(Space space, Word address, Word size, bool writes);
  void chain(const Instruction &instruction, bool subtracts, bool takesCarry);

  const Program &program;
  const Function &kernel;
  std::vector<Frame> frames;
  Bytes stack;
  bool carry = false;
};

} // namespace interpreter

#endif
