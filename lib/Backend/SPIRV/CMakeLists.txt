clc_add_library(clcSpirvBackend
  Finish.cpp
  Repair/Builtins.cpp
  Repair/Constants.cpp
  Repair/ControlFlow.cpp
  Repair/DebugInfo.cpp
  Repair/Decorations.cpp
  Repair/Getters.cpp
  Repair/Names.cpp
  Repair/Operands.cpp
  Repair/Rewrite.cpp
  Repair/Types.cpp
  Repair/WideIntegers.cpp
  Translate.cpp
  USES clcReflection clcSpirv clcTransforms clcWorker)
clc_use_llvm(clcSpirvBackend)
target_include_directories(clcSpirvBackend SYSTEM PRIVATE ${CLC_TRANSLATOR_INCLUDE_DIRS})
