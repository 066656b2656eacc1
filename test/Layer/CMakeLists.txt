clc_add_unit_tests(LayerTests FakeDriver.cpp LayerTest.cpp USES clcLayerProtocol)
add_dependencies(LayerTests clc-layer)
target_compile_definitions(LayerTests PRIVATE LAYER="$<TARGET_FILE:clc-layer>")

clc_add_program(parity Parity.c USES OpenCL::OpenCL FOLDER test/bin)

find_library(CLC_LIBCLANG clang HINTS "${CLC_LLVM_PREFIX}/lib")
clc_require(CLC_LIBCLANG "libclang" libclang-${CLC_LLVM_MAJOR}-dev)
clc_add_program(stale-hits StaleHits.cpp USES clcLayerKeys clcOpenCLCalls ${CLC_LIBCLANG}
                FOLDER test/bin)
target_include_directories(stale-hits SYSTEM PRIVATE "${CLC_LLVM_PREFIX}/include")
target_compile_options(stale-hits PRIVATE -O0)
