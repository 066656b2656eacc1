clc_add_program(clc-bake Main.cpp USES clcBake clcToolCommon)
