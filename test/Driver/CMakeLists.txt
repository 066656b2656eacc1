clc_add_program(faulty-worker FaultyWorker.cpp USES clcProtocol FOLDER test/bin)

clc_add_unit_tests(DriverTests CompilerTest.cpp WorkerPoolTest.cpp USES clcDriver)
add_dependencies(DriverTests clc-worker faulty-worker)
target_compile_definitions(DriverTests PRIVATE
  WORKER="$<TARGET_FILE:clc-worker>" FAULTY_WORKER="$<TARGET_FILE:faulty-worker>")
