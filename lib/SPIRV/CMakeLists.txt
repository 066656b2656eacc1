clc_add_library(clcSpirv
  Binary.cpp
  Capabilities.cpp
  Constructors.cpp
  Dominance.cpp
  EntryPoints.cpp
  Ids.cpp
  Index.cpp
  Module.cpp
  RemoveUnused.cpp
  SortGlobals.cpp
  SpecConstants.cpp
  Strings.cpp
  Strip.cpp
  Tools.cpp
  Version.cpp
  USES clcReflection clcTarget SPIRV-Tools-static)

set(dominates _ZNK8spvtools3val10BasicBlock9dominatesERKS1_)
set_source_files_properties(Dominance.cpp PROPERTIES
                            COMPILE_DEFINITIONS CLC_DOMINATES_SYMBOL="${dominates}")
target_link_options(clcSpirv INTERFACE "LINKER:--wrap=${dominates}")

add_subdirectory(Reflect)
add_subdirectory(Link)
