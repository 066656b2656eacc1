clc_add_library(clcCubin Cubin.cpp USES clcOpenCL clcSupport)
