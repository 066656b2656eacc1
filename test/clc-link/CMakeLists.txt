clc_add_unit_tests(LinkTests ValidationTest.cpp USES clcSpirv clcSpirvLink)
target_link_options(LinkTests PRIVATE LINKER:--wrap=spvValidateWithOptions)
