clc_add_program(clc-store Main.cpp USES clcLayerCache FOLDER libexec/clc-tools)
add_dependencies(clc-layer clc-store)
