# clc_add_notice(FOLDER NAME REMARK DEBIAN_PACKAGE) adds a line to FOLDER/NOTICE, and copies the
# licence beside it. The text comes from the package that provided the code, so it matches that.
function(clc_add_notice folder name remark package)
  set(copyright "/usr/share/doc/${package}/copyright")
  if(NOT EXISTS "${copyright}")
    file(APPEND "${folder}/NOTICE" "${name}: ${remark}; the system had no text to copy\n")
    return()
  endif()
  file(APPEND "${folder}/NOTICE" "${name}: ${remark}; see ${name}.copyright\n")
  file(COPY_FILE "${copyright}" "${folder}/${name}.copyright")

  # Debian's files only refer to the long licences.
  file(READ "${copyright}" text)
  string(REGEX MATCHALL "/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]" references "${text}")
  foreach(reference IN LISTS references)
    if(EXISTS "${reference}")
      cmake_path(GET reference FILENAME file)
      file(MAKE_DIRECTORY "${folder}/common-licenses")
      file(COPY_FILE "${reference}" "${folder}/common-licenses/${file}")
    endif()
  endforeach()
endfunction()
