clc_add_unit_tests(LayerTests IncludesTest.cpp USES clcLayerParts)
