clc_add_unit_tests(DriverTests CompilerTest.cpp USES clcDriver)
add_dependencies(DriverTests clc-worker)
target_compile_definitions(DriverTests PRIVATE WORKER="$<TARGET_FILE:clc-worker>")
