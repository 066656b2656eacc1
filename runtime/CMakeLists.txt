# What an application ships: C99, without LLVM. Each folder is a library of its own, and
# cmake/PublicTargets.cmake joins their objects into those that are installed.

if(WIN32)
  add_compile_definitions(WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
else()
  # Otherwise a 32-bit program fails on a file whose inode number or place in its folder is larger.
  add_compile_definitions(_FILE_OFFSET_BITS=64)
endif()

add_subdirectory(base)
add_subdirectory(format)
add_subdirectory(choice)
add_subdirectory(store)
add_subdirectory(opencl)
if(CLC_VULKAN_INCLUDE_DIR)
  add_subdirectory(vulkan)
endif()
