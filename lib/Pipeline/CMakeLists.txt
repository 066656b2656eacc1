clc_add_library(clcPipeline
  Pipeline.cpp
  USES clcFrontend clcSpirvBackend clcTransforms clcWorker)
clc_use_llvm(clcPipeline)
