clc_add_library(clcChoice Choice.c Facts.c Forms.c USES clcFormat)
