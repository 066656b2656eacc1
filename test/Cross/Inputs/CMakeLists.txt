# What scripts/test-cross builds with a target's kit, as an application would.

cmake_minimum_required(VERSION 3.25)
project(cross-tests C CXX)

find_package(clc-tools REQUIRED COMPONENTS runtime runtime-shared vulkan)
set(top "${PROJECT_SOURCE_DIR}/../../..")
cmake_path(NORMAL_PATH top)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
add_compile_options(-Wno-psabi)

set(GOOGLETEST /usr/src/googletest/googletest CACHE PATH "GoogleTest's sources")
add_library(gtest OBJECT "${GOOGLETEST}/src/gtest-all.cc" "${GOOGLETEST}/src/gtest_main.cc")
target_include_directories(gtest SYSTEM PUBLIC "${GOOGLETEST}/include" PRIVATE "${GOOGLETEST}")

add_compile_options(-Wall -Wextra -Werror -Wno-missing-field-initializers)

add_executable(unit-tests "${top}/test/Container/DamageTest.cpp"
               "${top}/test/Container/ReaderTest.cpp" "${top}/test/Runtime/SystemTest.cpp")
target_include_directories(unit-tests PRIVATE "${top}" "${top}/lib" "${top}/test")
target_compile_definitions(unit-tests PRIVATE INPUTS="${top}/test/Container/Inputs")
target_link_libraries(unit-tests PRIVATE clc::runtime gtest)

add_subdirectory("${top}/examples/fill-buffer" fill-buffer)
add_subdirectory("${top}/examples/fill-buffer-vulkan" fill-buffer-vulkan)

add_executable(run-pack "${top}/test/Runtime/RunPack.c")
target_link_libraries(run-pack PRIVATE clc::runtime-shared)
if(WIN32)
  file(COPY "${clc-tools_DIR}/../../../bin/clc-runtime.dll" DESTINATION bin)
endif()

clc_add_kernels(kernels SOURCES kernels.cl EMBED EMBED_SOURCE)
add_executable(launch launch.cpp)
set_target_properties(launch PROPERTIES CXX_STANDARD 17)
target_link_libraries(launch PRIVATE kernels clc::runtime)
