clc_add_library(clcCubin Cubin.cpp USES clcRuntime clcSupport ${CMAKE_DL_LIBS})
