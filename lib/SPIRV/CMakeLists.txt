clc_add_library(clcSpirv
  Binary.cpp
  Capabilities.cpp
  EntryPoints.cpp
  Ids.cpp
  Index.cpp
  Module.cpp
  RemoveUnused.cpp
  Repair/Builtins.cpp
  Repair/Constants.cpp
  Repair/ControlFlow.cpp
  Repair/Decorations.cpp
  Repair/DebugInfo.cpp
  Repair/Getters.cpp
  Repair/Operands.cpp
  Repair/Order.cpp
  Repair/Repair.cpp
  Repair/Rewrite.cpp
  Repair/Types.cpp
  Repair/WideIntegers.cpp
  SpecConstants.cpp
  Strip.cpp
  Tools.cpp
  Version.cpp
  USES clcTarget SPIRV-Tools-static)

add_subdirectory(Reflect)
add_subdirectory(Link)
