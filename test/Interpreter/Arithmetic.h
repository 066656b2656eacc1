// The instructions that only compute, as the PTX manual defines them.

#ifndef CLC_TEST_INTERPRETER_ARITHMETIC_H
#define CLC_TEST_INTERPRETER_ARITHMETIC_H

#include "Program.h"

namespace interpreter {

__extension__ using Wider = __int128;

// Arithmetic.cpp
Compute absolute, add, bitAnd, bitNot, bitOr, bitXor, compareIntegers, convertAddress, countBits,
    countLeadingZeros, divide, dotProduct, extractField, funnelShift, insertField, isInSpace,
    maximum, minimum, multiply, multiplyAdd, negate, permute, remainder, reverseBits, select,
    shiftLeft, shiftRight, subtract;
/// What an atomic instruction leaves in memory. The sources are the old value and the operands.
Word update(const Instruction &instruction, const Sources &sources, Space space);

// Floats.cpp
Compute compareFloats, convert, copySign, floatAbsolute, floatAdd, floatCosine, floatDivide,
    floatExp2, floatFma, floatLog2, floatMaximum, floatMinimum, floatMultiply, floatNegate,
    floatReciprocal, floatReciprocalRoot, floatRoot, floatSine, floatSubtract, pairAdd, pairFma,
    pairMultiply, pairSubtract;

} // namespace interpreter

#endif
