clc_add_unit_tests(LinkTests LongFunctionTest.cpp ValidationTest.cpp USES clcSpirv clcSpirvLink)
target_link_options(LinkTests PRIVATE LINKER:--wrap=spvValidateWithOptions)
