add_subdirectory(Legalize)

clc_add_library(clcSpirvBackend
  Finish.cpp
  LargeTables.cpp
  ReadBack.cpp
  Repair/Builtins.cpp
  Repair/Constants.cpp
  Repair/ControlFlow.cpp
  Repair/DebugInfo.cpp
  Repair/Decorations.cpp
  Repair/GenericPointers.cpp
  Repair/Getters.cpp
  Repair/MemoryModel.cpp
  Repair/Names.cpp
  Repair/Operands.cpp
  Repair/Placeholders.cpp
  Repair/Rewrite.cpp
  Repair/Types.cpp
  Repair/Undefined.cpp
  Repair/WideIntegers.cpp
  Translate.cpp
  USES clcReflection clcSpirv clcSpirvLegalize clcWorker)
clc_use_llvm(clcSpirvBackend)
target_include_directories(clcSpirvBackend SYSTEM PRIVATE ${CLC_TRANSLATOR_INCLUDE_DIRS})
# In objects of their own, so that clc-opt links without the translator.
set_source_files_properties(ReadBack.cpp Translate.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
