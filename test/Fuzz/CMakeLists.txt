# With CLC_FUZZ these are libFuzzer programs, for scripts/fuzz. Otherwise each is a test that runs
# on the files of Inputs/NAME, where every finding goes.

if(CLC_FUZZ)
  clc_add_library(clcFuzzMain LibFuzzer.cpp USES clcSupport)
  target_link_options(clcFuzzMain INTERFACE -fsanitize=fuzzer)
else()
  clc_add_library(clcFuzzMain Replay.cpp USES clcSupport)
endif()

# clc_add_fuzzer(NAME LIBRARIES...)
function(clc_add_fuzzer name)
  clc_add_program(Fuzz${name} ${name}.cpp USES clcFuzzMain ${ARGN} FOLDER test/bin)
  target_include_directories(Fuzz${name} PRIVATE "${PROJECT_SOURCE_DIR}/test")
  if(NOT CLC_FUZZ)
    target_compile_options(Fuzz${name} PRIVATE -O0)
    add_test(NAME Fuzz${name} COMMAND Fuzz${name} "${CMAKE_CURRENT_SOURCE_DIR}/Inputs/${name}")
    set_tests_properties(Fuzz${name} PROPERTIES LABELS unit)
  endif()
endfunction()

clc_add_fuzzer(CacheEntry clcCache)
clc_add_fuzzer(Container clcContainer)
clc_add_fuzzer(Device clcJobs)
clc_add_fuzzer(Directives clcEmbedMacros)
clc_add_fuzzer(Includes clcOpenCL)
clc_add_fuzzer(Module clcBindings clcContainer clcSpirvReflect)
clc_add_fuzzer(Options clcJobs)
clc_add_fuzzer(VulkanModule clcVulkanCore)
