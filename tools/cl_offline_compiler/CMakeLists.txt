# The conformance suite fixes this name, which is too general for the PATH.
clc_add_program(cl_offline_compiler Main.cpp USES clcJobs clcToolCommon FOLDER libexec/clc-tools)
add_dependencies(cl_offline_compiler clc-worker)
