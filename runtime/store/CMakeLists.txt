clc_add_library(clcStore BinaryCache.c FileCache.c USES clcBase)
