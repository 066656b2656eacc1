# For contributors, and not installed.
clc_add_program(clc-opt Main.cpp USES clcSpirvBackend clcToolCommon clcTransforms)
clc_use_llvm(clc-opt)
if(CLC_PTX)
  target_link_libraries(clc-opt PRIVATE clcPtxBackend clcVulkanBackend)
  target_compile_definitions(clc-opt PRIVATE CLC_PTX)
endif()
target_link_libraries(clc-opt PRIVATE LLVM)
