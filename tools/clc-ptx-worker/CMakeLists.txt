clc_add_program(clc-ptx-worker Main.cpp USES clcPtxBackend FOLDER libexec/clc-tools)
if(CLC_STATIC_LLVM)
  clc_link_static_llvm(clc-ptx-worker)
else()
  target_link_libraries(clc-ptx-worker PRIVATE LLVM)
endif()
# Whatever needs the one worker may need the other.
add_dependencies(clc-worker clc-ptx-worker)
