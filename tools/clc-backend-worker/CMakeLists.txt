clc_add_program(clc-backend-worker Main.cpp USES clcPtxBackend clcVulkanBackend
                FOLDER libexec/clc-tools)
if(CLC_STATIC_LLVM)
  clc_link_static_llvm(clc-backend-worker)
else()
  target_link_libraries(clc-backend-worker PRIVATE LLVM)
endif()
# Whatever needs the one worker may need the other.
add_dependencies(clc-worker clc-backend-worker)
