clc_add_library(clcFormat Builds.c Lookup.c Open.c USES clcBase ${CLC_ZSTD_TARGET})
