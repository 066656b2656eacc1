# Free of LLVM, as the form's row in the compiler reads it too.
clc_add_library(clcPtxTargets Targets.cpp USES clcSupport)
