clc_add_program(open-container OpenContainer.cpp USES clcReader clcSpirvReflect FOLDER bench/bin)
target_link_options(open-container PRIVATE LINKER:--wrap=malloc)
clc_add_program(start-program StartProgram.c USES clcRuntime FOLDER bench/bin)
clc_add_program(time-calls TimeCalls.c USES clcRuntime FOLDER bench/bin)

if(CLC_STATIC_LLVM AND NOT CLC_PREBUILT_WORKER)
  clc_add_program(worker-without-mimalloc "${PROJECT_SOURCE_DIR}/tools/clc-worker/Main.cpp"
                  FOLDER bench/bin)
  clc_link_static_toolchain(worker-without-mimalloc)
  set_target_properties(worker-without-mimalloc PROPERTIES EXCLUDE_FROM_ALL ON)
  if(CLC_FAST_START)
    clc_start_worker_fast(worker-without-mimalloc)
  endif()
endif()
