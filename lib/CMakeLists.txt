add_subdirectory(Support)
add_subdirectory(Target)
add_subdirectory(Worker)
add_subdirectory(Reflection)
add_subdirectory(SPIRV)
add_subdirectory(Cubin)
add_subdirectory(Container)
add_subdirectory(Bindings)
add_subdirectory(Cache)
add_subdirectory(Compiler)

# Apart from the front end, so that its fuzz target needs no Clang.
clc_add_library(clcEmbedMacros Frontend/Embed/Conditions.cpp Frontend/Embed/Macros.cpp
                HEADERS Frontend/Embed/Conditions.h Frontend/Embed/Macros.h Frontend/Embed/Tokens.h)

if(NOT CLC_PREBUILT_WORKER)
  add_subdirectory(Transforms)
  add_subdirectory(Frontend)
  add_subdirectory(Backend/SPIRV)
  add_subdirectory(Pipeline)
  if(CLC_PTX)
    add_subdirectory(Backend/PTX)
  endif()
endif()
