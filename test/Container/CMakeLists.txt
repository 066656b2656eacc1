clc_add_unit_tests(ContainerTests DamageTest.cpp FormatTest.cpp ReaderTest.cpp RoundTripTest.cpp
  USES clcContainer)
target_compile_definitions(ContainerTests PRIVATE INPUTS="${CMAKE_CURRENT_SOURCE_DIR}/Inputs")
clc_add_program(print-source PrintSource.cpp USES clcReader FOLDER test/bin)
