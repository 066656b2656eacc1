# For contributors, and not installed.
clc_add_program(clc-opt Main.cpp USES clcSpirvBackend clcToolCommon clcTransforms)
clc_use_llvm(clc-opt)
target_link_libraries(clc-opt PRIVATE LLVM)
