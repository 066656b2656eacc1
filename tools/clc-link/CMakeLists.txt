clc_add_program(clc-link Main.cpp USES clcJobs clcToolCommon)
