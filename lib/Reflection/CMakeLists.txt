clc_add_library(clcReflection Demangle.cpp)
