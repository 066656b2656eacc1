clc_add_program(faulty-worker FaultyWorker.cpp USES clcWorker FOLDER test/bin)

clc_add_unit_tests(WorkerTests PoolTest.cpp USES clcWorker)
add_dependencies(WorkerTests faulty-worker)
target_compile_definitions(WorkerTests PRIVATE FAULTY_WORKER="$<TARGET_FILE:faulty-worker>")

# The commands beside a worker without shortcuts, as CLC_STATIC_LLVM=OFF and CLC_FAST_START=OFF
# build them. The tests compare its modules, and the benchmark its time.
if(NOT CLC_PREBUILT_WORKER)
  clc_add_program(plain-worker "${PROJECT_SOURCE_DIR}/tools/clc-worker/Main.cpp"
                  FOLDER test/plain/libexec/clc-tools)
  clc_link_shared_toolchain(plain-worker)
  set_target_properties(plain-worker PROPERTIES OUTPUT_NAME clc-worker)

  clc_add_program(plain-compile $<TARGET_OBJECTS:clc-compile> USES clcJobs clcToolCommon
                  FOLDER test/plain/bin)
  set_target_properties(plain-compile PROPERTIES OUTPUT_NAME clc-compile)
endif()
