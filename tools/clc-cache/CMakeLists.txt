clc_add_program(clc-cache Main.cpp USES clcCache clcToolCommon nlohmann_json::nlohmann_json)
