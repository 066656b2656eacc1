# Finds a translator, and the LLVM and Clang of the same version.

pkg_check_modules(CLC_TRANSLATOR QUIET IMPORTED_TARGET LLVMSPIRVLib)
clc_require(CLC_TRANSLATOR_FOUND "SPIRV-LLVM-Translator"
            "libllvmspirvlib-N-dev (N is 15 on Debian 12, 19 on Debian 13)")
string(REGEX MATCH "^[0-9]+" CLC_LLVM_MAJOR "${CLC_TRANSLATOR_VERSION}")

find_package(LLVM CONFIG QUIET HINTS "/usr/lib/llvm-${CLC_LLVM_MAJOR}")
clc_require(LLVM_FOUND "LLVM ${CLC_LLVM_MAJOR}" llvm-${CLC_LLVM_MAJOR}-dev)
if(NOT LLVM_VERSION_MAJOR EQUAL CLC_LLVM_MAJOR)
  message(FATAL_ERROR "SPIRV-LLVM-Translator ${CLC_TRANSLATOR_VERSION} needs LLVM "
    "${CLC_LLVM_MAJOR}, but LLVM ${LLVM_PACKAGE_VERSION} was found in ${LLVM_DIR}. Install "
    "llvm-${CLC_LLVM_MAJOR}-dev, or point LLVM_DIR or PKG_CONFIG_PATH at a matching pair.")
endif()
if(LLVM_VERSION_MAJOR LESS 15)
  message(FATAL_ERROR "clc-tools needs LLVM 15 or newer, but found ${LLVM_PACKAGE_VERSION}.")
endif()
set(CLC_LLVM_PREFIX "${LLVM_INSTALL_PREFIX}")

# Clang's own CMake package is of no use on Debian, where it fails unless every Clang tool is
# installed.
find_path(CLC_CLANG_INCLUDE_DIR clang/Frontend/CompilerInstance.h
          PATHS ${LLVM_INCLUDE_DIRS} NO_DEFAULT_PATH)
clc_require(CLC_CLANG_INCLUDE_DIR "Clang ${CLC_LLVM_MAJOR}'s libraries"
            libclang-${CLC_LLVM_MAJOR}-dev)
find_path(CLC_CLANG_HEADER_DIR opencl-c-base.h NO_DEFAULT_PATH
          PATHS "${LLVM_LIBRARY_DIR}/clang/${LLVM_PACKAGE_VERSION}/include"
                "${LLVM_LIBRARY_DIR}/clang/${CLC_LLVM_MAJOR}/include")
clc_require(CLC_CLANG_HEADER_DIR "Clang ${CLC_LLVM_MAJOR}'s OpenCL headers"
            libclang-common-${CLC_LLVM_MAJOR}-dev)
