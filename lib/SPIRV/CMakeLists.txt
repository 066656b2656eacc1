clc_add_library(clcSpirv
  Binary.cpp
  Capabilities.cpp
  Composites.cpp
  Constructors.cpp
  Dominators.cpp
  EntryPoints.cpp
  Growth.cpp
  Ids.cpp
  Index.cpp
  Module.cpp
  RemoveUnused.cpp
  SortGlobals.cpp
  SpecConstants.cpp
  Strings.cpp
  Strip.cpp
  Tools.cpp
  Validate.cpp
  Version.cpp
  USES clcReflection clcTarget SPIRV-Tools-static)

add_subdirectory(Reflect)
add_subdirectory(Link)
