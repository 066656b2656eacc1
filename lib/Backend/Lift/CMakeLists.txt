# Compiles a back end's Library/Library.cl, and gives `source` the bitcode's path as CLC_LIBRARY.
# Clang takes from libclc only what the library calls.
function(clc_embed_builtins source)
  set(shared "${PROJECT_SOURCE_DIR}/lib/Backend/Builtins")
  file(GLOB inputs CONFIGURE_DEPENDS Library/* "${shared}/*")
  set(library "${CMAKE_CURRENT_BINARY_DIR}/Library.bc")
  add_custom_command(OUTPUT "${library}"
    COMMAND "${CLC_CLANG_PROGRAM}" --target=nvptx64-nvidia-nvcl -march=sm_50 -nogpulib
            -Xclang -target-feature -Xclang +ptx63 -Xclang -cl-ext=+cl_khr_fp16
            -Xclang -mlink-builtin-bitcode -Xclang "${CLC_LIBCLC}" -I ../Builtins
            -cl-std=CL1.2 -O2 -fno-unroll-loops -fno-vectorize -fno-slp-vectorize -w -emit-llvm
            -c Library/Library.cl -o "${library}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    DEPENDS ${inputs} "${CLC_LIBCLC}" VERBATIM)
  set_source_files_properties(${source} PROPERTIES
    OBJECT_DEPENDS "${library}" COMPILE_DEFINITIONS "CLC_LIBRARY=\"${library}\"")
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
  Arithmetic.cpp
  Atomics.cpp
  Branches.cpp
  Collective.cpp
  Conventions.cpp
  Conversions.cpp
  Extended.cpp
  Functions.cpp
  ImageAccess.cpp
  InitialBytes.cpp
  LinkLibrary.cpp
  Machine.cpp
  MathOptions.cpp
  Memory.cpp
  Optimize.cpp
  Program.cpp
  Restrict.cpp
  Values.cpp
  USES clcReflection clcSpirv clcTransforms clcWorker)
clc_use_llvm(clcLift)
target_include_directories(clcLift PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
