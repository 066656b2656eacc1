# clc_add_kernels, which docs/cmake.md describes. This file is installed, and runs in the projects
# of users.

cmake_policy(PUSH)
cmake_policy(VERSION 3.22...3.25)

set(CLC_HOST_TOOLS_DIR "" CACHE PATH
    "The folder of a clc-compile that runs on the build machine, for cross-compiling")

# The functions that start with an underscore read the variables of clc_add_kernels.

include("${CMAKE_CURRENT_LIST_DIR}/SourceProperties.cmake" NO_POLICY_SCOPE)

function(_clc_fail)
  message(FATAL_ERROR "clc_add_kernels(${name}): " ${ARGN})
endfunction()

function(_clc_check_arguments)
  if(NOT name MATCHES "^[A-Za-z0-9_.+-]+$" OR name IN_LIST flags OR name IN_LIST lists)
    _clc_fail("the first argument must be the name of a new target")
  elseif(TARGET ${name})
    _clc_fail("there is already a target of this name")
  elseif(DEFINED arg_UNPARSED_ARGUMENTS)
    list(GET arg_UNPARSED_ARGUMENTS 0 first)
    string(JOIN ", " keywords ${flags} ${values} ${lists})
    _clc_fail("unknown argument '${first}'. The keywords are ${keywords}.")
  elseif(DEFINED arg_OUTPUT AND NOT arg_OUTPUT MATCHES "\\.(spv|clpack)$")
    _clc_fail("OUTPUT must end in .spv or .clpack, but is '${arg_OUTPUT}'")
  elseif(arg_OUTPUT MATCHES "\\.spv$" AND (arg_EMBED_SOURCE OR DEFINED arg_VARIANTS))
    _clc_fail("EMBED_SOURCE and VARIANTS need an OUTPUT that ends in .clpack")
  elseif(arg_OUTPUT MATCHES "\\.spv$" AND DEFINED arg_FOR)
    _clc_fail("FOR needs an OUTPUT that ends in .clpack")
  elseif(arg_NO_GENERIC AND (DEFINED arg_DEVICE OR NOT DEFINED arg_FOR))
    _clc_fail("NO_GENERIC needs FOR, and rules out DEVICE, which is for the generic build")
  elseif(arg_BUNDLE AND (arg_LIBRARY OR DEFINED arg_VARIANTS OR arg_OUTPUT MATCHES "\\.spv$"))
    _clc_fail("BUNDLE rules out LIBRARY, VARIANTS and an OUTPUT that ends in .spv")
  elseif(arg_LIBRARY AND DEFINED arg_VARIANTS)
    _clc_fail("a LIBRARY can't have VARIANTS")
  elseif(arg_BAKE AND (arg_LIBRARY OR arg_OUTPUT MATCHES "\\.spv$"))
    _clc_fail("BAKE needs an OUTPUT that ends in .clpack, and that is no LIBRARY")
  elseif(arg_BINDINGS AND (arg_EMBED OR arg_LIBRARY))
    _clc_fail("BINDINGS takes the place of EMBED, and is not for a LIBRARY")
  elseif(arg_BINDINGS AND NOT CMAKE_C_COMPILER_LOADED AND NOT CMAKE_CXX_COMPILER_LOADED)
    _clc_fail("BINDINGS needs a project with the language C or CXX")
  elseif(DEFINED arg_BAKE_OPTIONS AND NOT arg_BAKE)
    _clc_fail("BAKE_OPTIONS needs BAKE")
  endif()
  foreach(keyword IN LISTS arg_KEYWORDS_MISSING_VALUES)
    if(keyword IN_LIST values)
      _clc_fail("${keyword} needs a value")
    endif()
  endforeach()
  foreach(source IN LISTS arg_SOURCES)
    if(source MATCHES "^[A-Z_]+$" AND NOT EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${source}")
      _clc_fail("'${source}' is neither a keyword nor a source file")
    elseif(source MATCHES ";")
      _clc_fail("a generator expression in SOURCES may give only one file: '${source}'")
    endif()
  endforeach()
  set(seen "")
  foreach(variant IN LISTS arg_VARIANTS)
    if(NOT variant MATCHES "^([A-Za-z0-9_][A-Za-z0-9_.-]*)=")
      _clc_fail("a variant is NAME=OPTIONS, such as \"f32=-DT=float\", but got '${variant}'")
    elseif(CMAKE_MATCH_1 IN_LIST seen)
      _clc_fail("two variants are named '${CMAKE_MATCH_1}'")
    endif()
    list(APPEND seen "${CMAKE_MATCH_1}")
  endforeach()
endfunction()

# Sets `compiler`, `linker`, `reflector` and `baker` to the tools' files, and `worker` to what else
# a compile depends on.
function(_clc_find_tools)
  if(CLC_HOST_TOOLS_DIR)
    if(NOT EXISTS "${CLC_HOST_TOOLS_DIR}/clc-compile")
      _clc_fail("there is no clc-compile in CLC_HOST_TOOLS_DIR, '${CLC_HOST_TOOLS_DIR}'")
    endif()
    set(pattern "${CLC_HOST_TOOLS_DIR}/TOOL")
    file(GLOB worker "${CLC_HOST_TOOLS_DIR}/../libexec/clc-tools/clc-*worker")
  elseif(TARGET clc::clc-compile)
    set(pattern "$<TARGET_FILE:clc::TOOL>")
    set(worker "$<TARGET_FILE:clc::clc-worker>")
    if(TARGET clc::clc-backend-worker)
      list(APPEND worker "$<TARGET_FILE:clc::clc-backend-worker>")
    endif()
  else()
    _clc_fail("this clc-tools has no tools; set CLC_HOST_TOOLS_DIR to the folder of a clc-compile")
  endif()
  set(roles compiler linker reflector baker)
  set(tools clc-compile clc-link clc-reflect clc-bake)
  foreach(role tool IN ZIP_LISTS roles tools)
    string(REGEX REPLACE "TOOL(>?)$" "${tool}\\1" path "${pattern}")
    set(${role} "${path}" PARENT_SCOPE)
  endforeach()
  set(worker "${worker}" PARENT_SCOPE)
endfunction()

# As for add_executable, a relative path is in the source folder unless it names a generated file.
function(_clc_absolute_source variable)
  set(path "${${variable}}")
  if(path MATCHES "^\\$<")
    if(CMAKE_VERSION VERSION_GREATER_EQUAL 3.24)
      set(absolute "$<PATH:ABSOLUTE_PATH,${path},${CMAKE_CURRENT_SOURCE_DIR}>")
      set(path "$<$<BOOL:${path}>:${absolute}>")
    endif()
  elseif(NOT IS_ABSOLUTE "${path}")
    get_source_file_property(generated "${CMAKE_CURRENT_BINARY_DIR}/${path}" GENERATED)
    if(NOT EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${path}"
       AND (generated OR EXISTS "${CMAKE_CURRENT_BINARY_DIR}/${path}"))
      set(path "${CMAKE_CURRENT_BINARY_DIR}/${path}")
    else()
      set(path "${CMAKE_CURRENT_SOURCE_DIR}/${path}")
    endif()
  endif()
  if(NOT path MATCHES "\\$<")
    cmake_path(NORMAL_PATH path)
  endif()
  set(${variable} "${path}" PARENT_SCOPE)
endfunction()

# Makes the FILE of "FILE[:N]" absolute, and appends it to `device_files`. A plain name that is no
# file is left to be a stock device's.
function(_clc_find_device variable)
  string(REGEX MATCH ":[0-9]+$" index "${${variable}}")
  string(REGEX REPLACE ":[0-9]+$" "" name "${${variable}}")
  set(file "${name}")
  _clc_absolute_source(file)
  get_source_file_property(generated "${file}" GENERATED)
  if(generated OR (EXISTS "${file}" AND NOT IS_DIRECTORY "${file}")
     OR NOT name MATCHES "^[a-z][a-z0-9-]*([0-9]\\.[0-9])?$")
    set(${variable} "${file}${index}" PARENT_SCOPE)
    set(device_files ${device_files} "${file}" PARENT_SCOPE)
  endif()
endfunction()

# Sets `device_options` for the link, `flavour` to what all objects of one link must agree on, and
# `device_files`.
function(_clc_choose_devices)
  set(device_files "")
  set(device_options "")
  if(DEFINED arg_DEVICE)
    _clc_find_device(arg_DEVICE)
    set(device_options --device "${arg_DEVICE}")
  endif()
  set(flavour ${device_options})
  foreach(build IN LISTS arg_FOR)
    string(REGEX MATCH "(^| +)-.*" options "${build}")
    string(REGEX REPLACE "(^| +)-.*" "" device "${build}")
    if(device STREQUAL "")
      _clc_fail("FOR takes \"DEVICE [OPTIONS]\", but got '${build}'")
    endif()
    _clc_find_device(device)
    string(REGEX REPLACE "([\"\\])" "\\\\\\1" device "${device}")
    list(APPEND flavour "--for=\"${device}\"${options}")
  endforeach()
  if(arg_NO_GENERIC)
    list(APPEND flavour --no-generic)
  endif()
  if(arg_EMBED_SOURCE)
    list(APPEND flavour --embed-source)
  endif()
  foreach(result IN ITEMS device_files device_options flavour)
    set(${result} "${${result}}" PARENT_SCOPE)
  endforeach()
endfunction()

# Sets `sources`, `headers`, and `generated_headers`, which must exist before there is a depfile.
function(_clc_sort_sources)
  set(sources "")
  set(headers "")
  set(generated_headers "")
  foreach(file IN ITEMS ${arg_SOURCES})
    _clc_absolute_source(file)
    if(NOT file MATCHES "\\.(h|hpp|clh|inc)$")
      list(APPEND sources "${file}")
      continue()
    endif()
    list(APPEND headers "${file}")
    get_source_file_property(generated "${file}" GENERATED)
    if(generated)
      list(APPEND generated_headers "${file}")
    endif()
  endforeach()
  if(sources STREQUAL "")
    _clc_fail("SOURCES must name at least one file that is not a header")
  endif()
  list(REMOVE_DUPLICATES sources)
  foreach(result IN ITEMS sources headers generated_headers)
    set(${result} "${${result}}" PARENT_SCOPE)
  endforeach()
endfunction()

# Makes the target NAME.usage, which holds the include folders and definitions of the kernels apart
# from those of the host code, and sets `libraries` to all kernel libraries that NAME needs.
function(_clc_add_usage)
  add_library(${name}.usage INTERFACE)
  target_include_directories(${name}.usage INTERFACE ${arg_INCLUDE_DIRECTORIES})
  target_compile_definitions(${name}.usage INTERFACE ${arg_DEFINITIONS})
  set(libraries "")
  foreach(library IN ITEMS ${arg_LIBRARIES})
    if(NOT TARGET "${library}")
      _clc_fail("'${library}' in LIBRARIES is not a target. Define a library before its users.")
    endif()
    get_target_property(closure ${library} _CLC_LIBRARIES)
    if(NOT closure)
      _clc_fail("'${library}' in LIBRARIES was not made by clc_add_kernels with LIBRARY")
    endif()
    list(GET closure 0 unaliased)
    target_link_libraries(${name}.usage INTERFACE ${unaliased}.usage)
    list(APPEND libraries ${closure})
  endforeach()
  list(REMOVE_DUPLICATES libraries)
  set(libraries "${libraries}" PARENT_SCOPE)
endfunction()

# Joins "--tag x" and "--spirv-version x" into one item each, for _clc_filter.
function(_clc_set_options property)
  string(REGEX REPLACE "--(tag|spirv-version);" "--\\1=" options "${ARGN}")
  set_property(TARGET ${name} PROPERTY ${property} "${options}")
endfunction()

# Sets `variable` to a generator expression for some of a target's options: which options there are
# is known only once their own generator expressions are evaluated.
function(_clc_filter variable target property mode regex)
  set(options "$<GENEX_EVAL:$<TARGET_PROPERTY:${target},${property}>>")
  set(${variable} "$<FILTER:${options},${mode},${regex}>" PARENT_SCOPE)
endfunction()

# Sets `usage` and `options` to what a source of the target `owner` is compiled with. As in C, its
# own folders are searched first, and its own definitions and options come last.
function(_clc_compile_options owner source)
  # The link needs the names, and strips them afterwards.
  _clc_filter(options ${owner} _CLC_OPTIONS EXCLUDE "^--strip$")
  set(usage "")
  set(properties INCLUDE_DIRECTORIES COMPILE_DEFINITIONS)
  set(prefixes -I -D)
  foreach(property prefix IN ZIP_LISTS properties prefixes)
    set(items "$<TARGET_PROPERTY:${owner}.usage,INTERFACE_${property}>")
    set(joined "${prefix}$<JOIN:${items},$<SEMICOLON>${prefix}>")
    set(shared "$<$<NOT:$<STREQUAL:${items},>>:${joined}>")
    _clc_own_property(items ${owner} "${source}" ${property})
    set(own "")
    if(items)
      set(own "$<$<NOT:$<STREQUAL:${items},>>:${prefix}$<JOIN:${items},$<SEMICOLON>${prefix}>>")
    endif()
    if(prefix STREQUAL "-I")
      list(APPEND usage ${own} "${shared}")
    else()
      list(APPEND usage "${shared}" ${own})
    endif()
  endforeach()
  _clc_own_property(items ${owner} "${source}" COMPILE_OPTIONS)
  list(APPEND options ${items})
  set(usage "${usage}" PARENT_SCOPE)
  set(options "${options}" PARENT_SCOPE)
endfunction()

# Adds the command for a source of the target `owner`, and sets `object` to its output. Objects are
# containers, since those carry the math options and the source through a link.
function(_clc_compile_source owner source folder)
  get_property(generated_headers TARGET ${owner} PROPERTY _CLC_GENERATED_HEADERS)
  _clc_compile_options(${owner} "${source}")
  # The file's name, also from inside a generator expression.
  string(REGEX REPLACE "^\\$<.*[:,/]([^:,/>]+\\.cl(cpp)?)>.*" "\\1" file "${source}")
  string(GENEX_STRIP "${file}" file)
  get_filename_component(file "${file}" NAME)
  string(MD5 hash "${owner} ${source}")
  string(SUBSTRING ${hash} 0 8 hash)
  # add_custom_command refuses some characters in an output.
  string(REGEX REPLACE "[^A-Za-z0-9_.+-]" "_" stem "${file}")
  set(object "${folder}/${stem}-${hash}.clpack")
  set(depfile "${object}.d")
  if(source MATCHES "^\\$<")
    set(object "$<$<BOOL:${source}>:${object}>")
  endif()
  add_custom_command(OUTPUT "${object}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
    COMMAND "${compiler}" "${usage}" "${options}" ${flavour} ${ARGN}
            -MD -MF "${depfile}" -o "${object}" "${source}"
    DEPENDS "${source}" "${compiler}" ${worker} ${device_files} ${generated_headers}
    DEPFILE "${depfile}"
    COMMENT "Compiling OpenCL source ${file} for ${name}"
    COMMAND_EXPAND_LISTS VERBATIM)
  set(object "${object}" PARENT_SCOPE)
endfunction()

# Appends to `objects` one for each source of the target `owner`.
function(_clc_compile owner folder)
  get_property(sources TARGET ${owner} PROPERTY _CLC_SOURCES)
  foreach(source IN LISTS sources)
    _clc_compile_source(${owner} "${source}" "${folder}" -c ${ARGN})
    list(APPEND objects "${object}")
  endforeach()
  set(objects "${objects}" PARENT_SCOPE)
endfunction()

# Sets `library_inputs`. A library that was built for other devices, or that differs in
# EMBED_SOURCE, is compiled again to match.
function(_clc_use_libraries)
  set(objects "")
  foreach(library IN LISTS libraries)
    get_property(library_flavour TARGET ${library} PROPERTY _CLC_FLAVOUR)
    if("${library_flavour}" STREQUAL "${flavour}")
      get_property(library_output TARGET ${library} PROPERTY CLC_OUTPUT)
      list(APPEND objects "${library_output}")
    else()
      _clc_compile(${library} "${work}/objects")
    endif()
  endforeach()
  set(library_inputs "${objects}" PARENT_SCOPE)
endfunction()

# _clc_link(OUTPUT INPUTS OPTIONS...)
function(_clc_link file inputs)
  string(GENEX_STRIP "${file}" shown)
  get_filename_component(shown "${shown}" NAME)
  string(REGEX REPLACE "/[^/]*$" "" folder "${file}")
  add_custom_command(OUTPUT "${file}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
    COMMAND "${linker}" ${device_options} "${ARGN}" ${inputs} -o "${file}"
    DEPENDS ${inputs} "${linker}" ${device_files}
    COMMENT "Linking OpenCL kernels ${shown}"
    COMMAND_EXPAND_LISTS VERBATIM)
endfunction()

# Appends to `modules` the finished module of one source of a BUNDLE.
function(_clc_add_module source)
  _clc_choose_own_devices()
  if(NOT libraries)
    _clc_compile_source(${name} "${source}" "${work}/objects")
    set(modules ${modules} "${object}" PARENT_SCOPE)
    return()
  elseif(source MATCHES "\\$<")
    _clc_fail("a BUNDLE with LIBRARIES takes no generator expression in SOURCES")
  endif()
  _clc_compile_source(${name} "${source}" "${work}/objects" -c)
  string(REGEX REPLACE "\\.clpack$" "" work "${object}")
  if(own_devices)
    _clc_use_libraries()
  endif()
  _clc_link("${work}.linked.clpack" "${object};${library_inputs}")
  set(modules ${modules} "${work}.linked.clpack" PARENT_SCOPE)
endfunction()

function(_clc_build output)
  # These options of clc-compile are about the finished output, so the link needs them.
  _clc_filter(finishing ${name} _CLC_OPTIONS INCLUDE "^--(strip$|tag=|spirv-version=)")
  set(link_options "${finishing}" ${arg_LINK_OPTIONS})
  set(objects "")
  if(arg_LIBRARY)
    # Like a static library it holds only its own code, so that two users of it can be linked.
    _clc_compile(${name} "${work}/objects")
    _clc_link("${output}" "${objects}" -create-library ${link_options})
    return()
  endif()
  _clc_use_libraries()
  set(modules "")
  if(arg_BUNDLE)
    foreach(source IN LISTS sources)
      _clc_add_module("${source}")
    endforeach()
    _clc_link("${output}" "${modules}" --bundle ${link_options})
    return()
  elseif(NOT DEFINED arg_VARIANTS)
    _clc_compile(${name} "${work}/objects")
    list(APPEND objects ${library_inputs})
    _clc_link("${output}" "${objects}" ${link_options})
    return()
  endif()
  foreach(variant IN LISTS arg_VARIANTS)
    string(REGEX MATCH "^[^=]*" variant_name "${variant}")
    set(objects "")
    _clc_compile(${name} "${work}/variants/${variant_name}" --variant "${variant}")
    list(APPEND objects ${library_inputs})
    list(APPEND modules "${work}/variants/${variant_name}.clpack")
    _clc_link("${work}/variants/${variant_name}.clpack" "${objects}" ${link_options})
  endforeach()
  _clc_filter(tag ${name} _CLC_OPTIONS INCLUDE "^--tag=")
  _clc_filter(link_tag ${name} _CLC_LINK_OPTIONS INCLUDE "^--tag=")
  _clc_link("${output}" "${modules}" --bundle "${tag}" "${link_tag}")
endfunction()

function(_clc_bake input)
  string(REGEX REPLACE "/[^/]*$" "" folder "${output}")
  add_custom_command(OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
    COMMAND "${baker}" --quiet "${arg_BAKE_OPTIONS}" "${input}" -o "${output}"
    DEPENDS "${input}" "${baker}"
    COMMENT "Baking driver binaries for ${name}"
    COMMAND_EXPAND_LISTS VERBATIM)
endfunction()

function(_clc_embed)
  set(languages c c++)
  set(extensions h hpp)
  foreach(language extension IN ZIP_LISTS languages extensions)
    set(header "${work}/include/${name}.${extension}")
    add_custom_command(OUTPUT "${header}"
      COMMAND "${CMAKE_COMMAND}" -E make_directory "${work}/include"
      COMMAND "${reflector}" --emit=${language} --name ${name} "${output}" -o "${header}"
      DEPENDS "${output}" "${reflector}"
      COMMENT "Generating ${name}.${extension}"
      VERBATIM)
    target_sources(${name} PRIVATE "${header}")
  endforeach()
  target_include_directories(${name} INTERFACE "$<BUILD_INTERFACE:${work}/include>")
endfunction()

# The headers are rewritten only when the kernels' interface changes, and the bytes are an object of
# their own. So an edit of a kernel's body compiles no source of the host.
function(_clc_bind)
  set(header "${work}/include/${name}")
  set(data "${work}/${name}.cpp")
  if(CMAKE_C_COMPILER_LOADED)
    set(data "${work}/${name}.c")
  endif()
  set(emit "${reflector}" "${output}" --name ${name} --data-file "${data}")
  add_custom_command(OUTPUT "${data}"
    BYPRODUCTS "${header}.h" "${header}.hpp"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${work}/include"
    COMMAND ${emit} --emit=c -o "${header}.h"
    COMMAND ${emit} --emit=c++ -o "${header}.hpp"
    DEPENDS "${output}" "${reflector}"
    COMMENT "Generating the bindings of ${name}"
    VERBATIM)
  target_sources(${name} PRIVATE "${data}")
  target_include_directories(${name} INTERFACE "$<BUILD_INTERFACE:${work}/include>")
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
endfunction()

# Appends to `commands` one that lists these sources, which have the properties of the first.
function(_clc_list_sources source)
  _clc_choose_own_devices()
  _clc_compile_options(${name} "${source}")
  set(commands ${commands}
      COMMAND "${compiler}" -fdriver-only -MJ "${CMAKE_BINARY_DIR}/compile_commands.json"
              ${usage} ${options} ${flavour} ${variant} "${source}" ${ARGN} PARENT_SCOPE)
endfunction()

# CMake lists only the languages that it knows in compile_commands.json, and writes the file anew
# whenever it runs. The next build adds the kernels, in a target that comes before their compiles.
function(_clc_tell_editors)
  set(stem "${CMAKE_CURRENT_BINARY_DIR}/${name}.kernels")
  file(MAKE_DIRECTORY "${stem}")
  file(TOUCH "${stem}/configured")
  set(variant "")
  if(DEFINED arg_VARIANTS)
    list(GET arg_VARIANTS 0 variant)
    set(variant --variant "${variant}")
  endif()
  set(commands "")
  foreach(source IN LISTS special_sources)
    _clc_list_sources("${source}")
    list(REMOVE_ITEM sources "${source}")
  endforeach()
  if(sources)
    _clc_list_sources(${sources})
  endif()
  add_custom_command(OUTPUT "${work}/listed"
    ${commands}
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${work}"
    COMMAND "${CMAKE_COMMAND}" -E touch "${work}/listed"
    DEPENDS "${stem}/configured" "${compiler}" ${worker} ${device_files}
    COMMENT "Listing ${name} in compile_commands.json"
    COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_target(${name}.editor DEPENDS "${work}/listed")
  add_dependencies(${name} ${name}.editor)
endfunction()

# Sets `output`, and `work` to the folder of the files on the way to it.
function(_clc_choose_paths)
  set(configuration "")
  get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(multi_config)
    set(configuration "/$<CONFIG>")
  endif()
  set(work "${CMAKE_CURRENT_BINARY_DIR}/${name}.kernels${configuration}" PARENT_SCOPE)
  if(NOT DEFINED arg_OUTPUT)
    set(arg_OUTPUT "${name}.clpack")
  elseif(arg_OUTPUT MATCHES "\\$<")
    set(configuration "")
  endif()
  if(NOT IS_ABSOLUTE "${arg_OUTPUT}")
    set(arg_OUTPUT "${CMAKE_CURRENT_BINARY_DIR}${configuration}/${arg_OUTPUT}")
  endif()
  set(output "${arg_OUTPUT}" PARENT_SCOPE)
endfunction()

function(clc_add_kernels name)
  set(flags LIBRARY BUNDLE BINDINGS EMBED EMBED_SOURCE NO_GENERIC BAKE)
  set(values OUTPUT DEVICE)
  set(lists SOURCES LIBRARIES INCLUDE_DIRECTORIES DEFINITIONS OPTIONS LINK_OPTIONS VARIANTS FOR
            BAKE_OPTIONS)
  cmake_parse_arguments(PARSE_ARGV 1 arg "${flags}" "${values}" "${lists}")
  _clc_check_arguments()
  _clc_find_tools()
  _clc_choose_paths()
  _clc_add_usage()
  _clc_sort_sources()
  _clc_choose_devices()

  if(arg_BINDINGS)
    add_library(${name} STATIC "${output}" ${headers})
  else()
    add_library(${name} INTERFACE "${output}" ${headers})
  endif()
  set_target_properties(${name} PROPERTIES CLC_OUTPUT "${output}" _CLC_SOURCES "${sources}"
    _CLC_GENERATED_HEADERS "${generated_headers}" _CLC_FLAVOUR "${flavour}")
  _clc_keep_source_properties()
  _clc_set_options(_CLC_OPTIONS ${arg_OPTIONS})
  _clc_set_options(_CLC_LINK_OPTIONS ${arg_LINK_OPTIONS})
  if(arg_LIBRARY)
    set_property(TARGET ${name} PROPERTY _CLC_LIBRARIES ${name} ${libraries})
  endif()
  if(libraries)
    add_dependencies(${name} ${libraries})
  endif()
  if(arg_BAKE)
    _clc_build("${work}/unbaked.clpack")
    _clc_bake("${work}/unbaked.clpack")
  else()
    _clc_build("${output}")
  endif()
  if(arg_EMBED)
    _clc_embed()
  elseif(arg_BINDINGS)
    _clc_bind()
  endif()
  if(CMAKE_EXPORT_COMPILE_COMMANDS AND CMAKE_GENERATOR MATCHES "Makefiles|Ninja")
    _clc_tell_editors()
  endif()
endfunction()

cmake_policy(POP)
