# What the layer and clc-run tell each other. It needs no OpenCL.
clc_add_library(clcLayerProtocol Channel.cpp Options.cpp USES clcBase clcSupport)
