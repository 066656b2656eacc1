clc_add_library(clcStore BinaryCache.c USES clcBase)
