# The part of clc_add_kernels that reads the properties of single sources.

# Sets `variable` to the name of the target's property that keeps a property of one source.
function(_clc_key_of variable source property)
  string(MD5 hash "${source}")
  set(${variable} _CLC_${hash}_${property} PARENT_SCOPE)
endfunction()

# Copies the sources' properties to the target, where other folders see them too. Sets
# `special_sources` to those that have any.
function(_clc_keep_source_properties)
  set(special "")
  foreach(source IN LISTS sources)
    if(source MATCHES "\\$<")
      continue()
    endif()
    foreach(property IN ITEMS COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES CLC_FOR)
      get_property(value SOURCE "${source}" PROPERTY ${property})
      cmake_language(EVAL CODE "cmake_language(DEFER CALL _clc_check_unchanged ${name}
                                [==[${source}]==] ${property} [==[${value}]==])")
      if("${value}" STREQUAL "")
        continue()
      elseif(property STREQUAL "CLC_FOR" AND NOT arg_BUNDLE)
        _clc_fail("'${source}' has the property CLC_FOR, which needs BUNDLE")
      elseif(property STREQUAL "INCLUDE_DIRECTORIES")
        list(TRANSFORM value PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/" REGEX "^[^/$<>:]+(/[^<>]*)?$")
      endif()
      _clc_key_of(key "${source}" ${property})
      set_property(TARGET ${name} PROPERTY ${key} "${value}")
      list(APPEND special "${source}")
    endforeach()
  endforeach()
  list(REMOVE_DUPLICATES special)
  set(special_sources "${special}" PARENT_SCOPE)
endfunction()

# Sets `variable` to a generator expression for a property of one source, or to nothing.
function(_clc_own_property variable owner source property)
  _clc_key_of(key "${source}" ${property})
  get_property(is_set TARGET ${owner} PROPERTY ${key} SET)
  set(${variable} "" PARENT_SCOPE)
  if(is_set)
    set(${variable} "$<GENEX_EVAL:$<TARGET_PROPERTY:${owner},${key}>>" PARENT_SCOPE)
  endif()
endfunction()

# Runs at the end of the folder. The commands are made by then, so a later value would be lost.
function(_clc_check_unchanged name source property used)
  get_property(value SOURCE "${source}" PROPERTY ${property})
  if(NOT "${value}" STREQUAL "${used}")
    _clc_fail("${property} of '${source}' is set after this call; set it before")
  endif()
endfunction()

# Makes the devices of a source's CLC_FOR the only ones, for the rest of the calling function.
macro(_clc_choose_own_devices)
  _clc_key_of(key "${source}" CLC_FOR)
  get_property(own_devices TARGET ${name} PROPERTY ${key})
  if(own_devices)
    set(arg_FOR "${own_devices}")
    set(arg_NO_GENERIC TRUE)
    unset(arg_DEVICE)
    _clc_choose_devices()
  endif()
endmacro()
