clc_add_unit_tests(CompilerTests CompilerTest.cpp USES clcJobs)
add_dependencies(CompilerTests clc-worker)
target_compile_definitions(CompilerTests PRIVATE WORKER="$<TARGET_FILE:clc-worker>")
