clc_add_program(clc-cache Main.cpp
  USES clcCache clcRuntime clcSupport clcToolCommon nlohmann_json::nlohmann_json)
# Of the runtime it uses only the cache, so it must not need an OpenCL loader.
target_link_options(clc-cache PRIVATE LINKER:--as-needed)
