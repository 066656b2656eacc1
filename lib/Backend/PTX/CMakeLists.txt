# The library of builtins is OpenCL C. Clang takes from libclc only what that calls.
file(GLOB library_sources CONFIGURE_DEPENDS Library/*)
set(library "${CMAKE_CURRENT_BINARY_DIR}/Library.bc")
add_custom_command(OUTPUT "${library}"
  COMMAND "${CLC_CLANG_PROGRAM}" --target=nvptx64-nvidia-nvcl -march=sm_50 -nogpulib
          -Xclang -target-feature -Xclang +ptx63 -Xclang -cl-ext=+cl_khr_fp16
          -Xclang -mlink-builtin-bitcode -Xclang "${CLC_LIBCLC}"
          -cl-std=CL1.2 -O2 -fno-unroll-loops -fno-vectorize -fno-slp-vectorize -w -emit-llvm
          -c Library/Library.cl -o "${library}"
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  DEPENDS ${library_sources} "${CLC_LIBCLC}"
  COMMENT "Compiling the builtins for PTX" VERBATIM)
set_source_files_properties(LinkLibrary.cpp PROPERTIES
  OBJECT_DEPENDS "${library}" COMPILE_DEFINITIONS "CLC_PTX_LIBRARY=\"${library}\"")

# The library's functions go by the names in SPIR-V's grammar.
file(READ "${CLC_SPIRV_HEADERS}/spirv/unified1/extinst.opencl.std.100.grammar.json" grammar)
string(REGEX MATCHALL "\"opname\" *: *\"[a-z0-9_]+\",[ \n]*\"opcode\" *: *[0-9]+" functions
       "${grammar}")
list(TRANSFORM functions REPLACE ".*(\"[a-z0-9_]+\"),.*: *([0-9]+)" "CLC_FUNCTION(\\2, \\1)\n")
string(JOIN "" functions ${functions})
file(CONFIGURE OUTPUT OpenCLFunctions.inc CONTENT "${functions}")

clc_add_library(clcPtxBackend
  Accesses.cpp
  ConstantMemory.cpp
  Conventions.cpp
  FloatingPoint.cpp
  Generate.cpp
  Handles.cpp
  HoistLoads.cpp
  Initializers.cpp
  Integers.cpp
  Limits.cpp
  LinkLibrary.cpp
  MendText.cpp
  Optimize.cpp
  Read/Arithmetic.cpp
  Read/Atomics.cpp
  Read/Conversions.cpp
  Read/Extended.cpp
  Read/Functions.cpp
  Read/Groups.cpp
  Read/Images.cpp
  Read/Kernels.cpp
  Read/Memory.cpp
  Read/Values.cpp
  Restrict.cpp
  Unreachable.cpp
  VectorFormats.cpp
  Write.cpp
  USES clcReflection clcSpirv clcTransforms clcWorker)
clc_use_llvm(clcPtxBackend)
target_include_directories(clcPtxBackend PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
