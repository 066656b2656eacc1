clc_add_library(clcChoice Choice.c Facts.c USES clcFormat)
