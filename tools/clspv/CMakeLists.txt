# Not on the PATH, where it would hide the real clspv.
clc_add_program(clspv Main.cpp Translate.cpp USES clcJobs clcToolCommon FOLDER libexec/clc-tools)
add_dependencies(clspv clc-worker)
