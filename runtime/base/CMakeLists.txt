if(WIN32)
  set(system windows/Environment.c windows/Files.c windows/Libraries.c windows/Rights.c
             windows/Threads.c)
else()
  set(system posix/Environment.c posix/Files.c posix/Libraries.c posix/Threads.c)
endif()
clc_add_library(clcBase Hash.c Paths.c Status.c Text.c Words.c ${system}
                USES ${CLC_SYSTEM_LIBRARIES})
target_include_directories(clcBase SYSTEM PRIVATE ${CLC_XXHASH_INCLUDE_DIRS})
