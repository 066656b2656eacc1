clc_add_unit_tests(SupportTests TextTest.cpp USES clcSupport)
