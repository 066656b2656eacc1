# Compiles a back end's Library/Library.cl in each extent of Prelude.clh, and gives `source` the start
# of the bitcode's paths as CLC_LIBRARY. Clang takes from libclc only what the library calls.
# A table that it made of a switch would lie in no address space.
function(clc_embed_builtins source)
  set(shared "${PROJECT_SOURCE_DIR}/lib/Backend/Builtins")
  file(GLOB inputs CONFIGURE_DEPENDS Library/* "${shared}/*")
  set(stem "${CMAKE_CURRENT_BINARY_DIR}/Library")
  foreach(extent 0 1 2)
    add_custom_command(OUTPUT "${stem}${extent}.bc"
      COMMAND "${CLC_CLANG_PROGRAM}" --target=nvptx64-nvidia-nvcl -march=sm_50 -nogpulib
              -Xclang -target-feature -Xclang +ptx63 -Xclang -cl-ext=+cl_khr_fp16
              -Xclang -mlink-builtin-bitcode -Xclang "${CLC_LIBCLC}" -I ../Builtins
              -cl-std=CL1.2 -O2 -fno-unroll-loops -fno-vectorize -fno-slp-vectorize -w -emit-llvm
              -fno-jump-tables -Xclang -no-emit-llvm-uselists
              -DEXTENT=${extent} -c Library/Library.cl -o "${stem}${extent}.bc"
      WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
      DEPENDS ${inputs} "${CLC_LIBCLC}" VERBATIM)
    set_property(SOURCE ${source} APPEND PROPERTY OBJECT_DEPENDS "${stem}${extent}.bc")
  endforeach()
  set_property(SOURCE ${source} PROPERTY COMPILE_DEFINITIONS "CLC_LIBRARY=\"${stem}\"")
endfunction()

# The libraries' functions go by the names in SPIR-V's grammar.
file(READ "${CLC_SPIRV_HEADERS}/spirv/unified1/extinst.opencl.std.100.grammar.json" grammar)
string(JSON grammar GET "${grammar}" instructions)
string(JSON count LENGTH "${grammar}")
set(functions "")
foreach(position RANGE 1 ${count})
  math(EXPR position "${position} - 1")
  string(JSON function GET "${grammar}" ${position})
  string(JSON name GET "${function}" opname)
  string(JSON number GET "${function}" opcode)
  string(APPEND functions "CLC_FUNCTION(${number}, \"${name}\")\n")
endforeach()
file(CONFIGURE OUTPUT OpenCLFunctions.inc CONTENT "${functions}")

clc_add_library(clcLift
  Alignment.cpp
  Arithmetic.cpp
  Atomics.cpp
  Branches.cpp
  Collective.cpp
  Constants.cpp
  Conventions.cpp
  Conversions.cpp
  Copies.cpp
  Expansion.cpp
  Extended.cpp
  FloatCorners.cpp
  Functions.cpp
  ImageAccess.cpp
  InitialBytes.cpp
  IntegerIntrinsics.cpp
  LinkLibrary.cpp
  Machine.cpp
  MathOptions.cpp
  Memory.cpp
  Optimize.cpp
  Program.cpp
  Restrict.cpp
  Values.cpp
  Words.cpp
  USES clcReflection clcSpirv clcTransforms clcWorker)
clc_use_llvm(clcLift)
target_include_directories(clcLift PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
