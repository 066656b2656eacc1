clc_add_library(clcReflection
  Demangle.cpp
  Description.cpp
  Json.cpp
  Spelling.cpp
  Table.cpp
  USES clcSupport)
target_link_libraries(clcReflection PRIVATE nlohmann_json::nlohmann_json LLVMDemangle)
set_source_files_properties(Demangle.cpp PROPERTIES COMPILE_OPTIONS "-isystem;${LLVM_INCLUDE_DIR}")
