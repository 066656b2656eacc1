set(examples fill-buffer)
# The others need the Vulkan runtime, and tools that have its back end.
if(TARGET clc::vulkan AND (CLC_PTX OR NOT CLC_BUILD_TOOLS))
  list(APPEND examples fill-buffer-vulkan image-pipeline)
endif()
foreach(example IN LISTS examples)
  add_subdirectory(${example})
  clc_configure_target(${example})
  set_target_properties(${example} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "$<1:${CMAKE_CURRENT_BINARY_DIR}>/bin")
endforeach()
# The generated headers follow the kernels' naming, not this project's.
foreach(kernels IN ITEMS builtin_kernels pipeline vulkan_kernels)
  if(TARGET ${kernels})
    set_target_properties(${kernels} PROPERTIES SYSTEM ON)
  endif()
endforeach()
