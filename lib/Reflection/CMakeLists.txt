clc_add_library(clcReflection
  Demangle.cpp
  Description.cpp
  Half.cpp
  Json.cpp
  Spelling.cpp
  Table.cpp
  USES clcSupport)
target_link_libraries(clcReflection PRIVATE nlohmann_json::nlohmann_json)
