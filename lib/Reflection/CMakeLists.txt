clc_add_library(clcReflection Demangle.cpp Description.cpp Spelling.cpp USES clcSupport)
