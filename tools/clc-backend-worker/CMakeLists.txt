# All that use LLVM are named, so that they stand before it in the link.
clc_add_program(clc-backend-worker Main.cpp FOLDER libexec/clc-tools
                USES clcPtxBackend clcVulkanBackend clcLift clcTransforms)
if(CLC_STATIC_LLVM)
  clc_link_static_llvm(clc-backend-worker)
else()
  target_link_libraries(clc-backend-worker PRIVATE LLVM)
endif()
clc_use_mimalloc(clc-backend-worker)
# Whatever needs the one worker may need the other.
add_dependencies(clc-worker clc-backend-worker)
