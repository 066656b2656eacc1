# Every install rule. The tree is relocatable: its parts find each other by relative paths.

include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/clc-tools")
set(generated "${PROJECT_BINARY_DIR}/package")
file(MAKE_DIRECTORY "${generated}")

# Programs and libraries

install(TARGETS ${CLC_PUBLIC_LIBRARIES} ${CLC_COMMANDS} EXPORT clc-tools)
if(CLC_SHARED_RUNTIME)
  install(TARGETS ${CLC_SHARED_LIBRARIES} EXPORT clc-tools)
endif()
if(CLC_BUILD_TOOLS)
  install(TARGETS ${CLC_HELPER_PROGRAMS} EXPORT clc-tools
          DESTINATION "${CMAKE_INSTALL_LIBEXECDIR}/clc-tools")
  install(TARGETS clc-layer DESTINATION "${CMAKE_INSTALL_LIBEXECDIR}/clc-tools")
  # For dependencies outside the system's folders.
  set_target_properties(${CLC_PUBLIC_LIBRARIES} ${CLC_SHARED_LIBRARIES} ${CLC_COMMANDS}
                        ${CLC_HELPER_PROGRAMS} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
endif()
install(DIRECTORY include/clc-tools TYPE INCLUDE)
install(FILES lib/Reflection/reflection.schema.json
        DESTINATION "${CMAKE_INSTALL_DATADIR}/clc-tools")

# The CMake package

install(EXPORT clc-tools NAMESPACE clc:: FILE clc-tools-targets.cmake DESTINATION "${package_dir}")
write_basic_package_version_file("${generated}/clc-tools-config-version.cmake"
                                 COMPATIBILITY AnyNewerVersion)
install(FILES cmake/clc-tools-config.cmake "${generated}/clc-tools-config-version.cmake"
              cmake/AddKernels.cmake cmake/SourceProperties.cmake DESTINATION "${package_dir}")

# pkg-config

# `headers` names packages whose libraries are not linked. Further arguments are for the linker.
function(clc_install_pkg_config name description requires headers)
  list(JOIN ARGN " " flags)
  foreach(folder IN ITEMS FULL_BINDIR FULL_INCLUDEDIR)
    file(RELATIVE_PATH ${folder} "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig"
         "${CMAKE_INSTALL_${folder}}")
  endforeach()
  configure_file(cmake/library.pc.in "${generated}/${name}.pc" @ONLY)
  install(FILES "${generated}/${name}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()

if(WIN32)
  set(system_flags -ladvapi32)
else()
  set(system_flags -pthread -ldl)
endif()
clc_install_pkg_config(clc-reader "Reads .clpack containers" libzstd ""
                       [[${libdir}/libclc-reader.a]] ${system_flags})
clc_install_pkg_config(clc-runtime "Builds OpenCL programs from containers" clc-reader OpenCL
                       [[${libdir}/libclc-runtime.a]])
if(TARGET clcVulkan)
  clc_install_pkg_config(clc-vulkan "Launches kernels from containers on Vulkan" clc-reader vulkan
                         [[${libdir}/libclc-vulkan.a]])
endif()
if(CLC_BUILD_TOOLS)
  clc_install_pkg_config(clc-compiler "Compiles OpenCL C to SPIR-V" "" ""
                         [[-L${libdir}]] -lclc-compiler)
endif()

# Documentation

install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY examples/pyopencl DESTINATION "${CMAKE_INSTALL_DOCDIR}/examples"
        USE_SOURCE_PERMISSIONS)
include(cmake/Licences.cmake)

# Each command writes its own man page and completion, so it must be able to run here.
if(CLC_BUILD_TOOLS AND (NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR))
  set(manuals "")
  foreach(command IN LISTS CLC_COMMANDS)
    set(stem "${generated}/${command}")
    add_custom_command(OUTPUT "${stem}.1" "${stem}.bash"
      COMMAND ${command} --generate-man > "${stem}.1"
      COMMAND ${command} --generate-completion > "${stem}.bash"
      DEPENDS ${command}
      VERBATIM)
    list(APPEND manuals "${stem}.1")
    install(FILES "${stem}.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
    install(FILES "${stem}.bash" RENAME ${command}
            DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
  endforeach()
  add_custom_target(clcManuals ALL DEPENDS ${manuals})
endif()
