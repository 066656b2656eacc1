# What the layer and clc-bake both ask of a driver.
clc_add_library(clcLayerKeys Entry.cpp KernelFacts.cpp Order.cpp USES clcLayerProtocol clcOpenCL)
