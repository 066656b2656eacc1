cmake_minimum_required(VERSION 3.25)
project(fetching C)

include(FetchContent)
FetchContent_Declare(clc-tools GIT_REPOSITORY "${URL}" GIT_TAG "${COMMIT}")
FetchContent_MakeAvailable(clc-tools)

add_subdirectory(fill-buffer)
