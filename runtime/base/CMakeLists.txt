if(WIN32)
  set(system SystemWindows.c)
else()
  set(system SystemPosix.c)
endif()
clc_add_library(clcBase Hash.c Paths.c Status.c Text.c Words.c ${system}
                USES ${CLC_SYSTEM_LIBRARIES})
target_include_directories(clcBase SYSTEM PRIVATE ${CLC_XXHASH_INCLUDE_DIRS})
