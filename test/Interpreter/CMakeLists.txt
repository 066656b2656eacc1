# An OpenCL driver that interprets PTX, so that the tests can run it without a GPU.
clc_add_icd(PtxInterpreter interpreter.icd
  Arithmetic.cpp Convergence.cpp DeviceInfo.cpp Driver.cpp Floats.cpp Launch.cpp Lexer.cpp
  Memory.cpp Opcodes.cpp Parse.cpp Printf.cpp Thread.cpp)
target_compile_options(PtxInterpreter PRIVATE -frounding-math -ffp-contract=off)
