clc_add_program(open-container OpenContainer.cpp USES clcReader clcSpirvReflect FOLDER bench/bin)
target_link_options(open-container PRIVATE LINKER:--wrap=malloc)
