# Ways to find a dependency. Each takes its Debian package first: scripts/common.sh installs those, and
# weft_stop_if_missing names the absent ones.

# The other arguments are those of find_package.
macro(weft_need_package debian_package name)
  find_package(${name} ${ARGN} QUIET)
  if(NOT ${name}_FOUND)
    list(APPEND weft_missing "${name} (Debian package ${debian_package})")
  endif()
endmacro()

# Makes the target weft_deps::<name> for a library that has no CMake package.
macro(weft_need_library debian_package name header)
  find_path(WEFT_${name}_INCLUDE_DIR ${header})
  find_library(WEFT_${name}_LIBRARY ${name})
  mark_as_advanced(WEFT_${name}_INCLUDE_DIR WEFT_${name}_LIBRARY)
  if(NOT WEFT_${name}_INCLUDE_DIR OR NOT WEFT_${name}_LIBRARY)
    list(APPEND weft_missing "${name} (Debian package ${debian_package})")
  elseif(NOT TARGET weft_deps::${name})
    add_library(weft_deps::${name} UNKNOWN IMPORTED)
    set_target_properties(weft_deps::${name} PROPERTIES
      IMPORTED_LOCATION "${WEFT_${name}_LIBRARY}"
      INTERFACE_INCLUDE_DIRECTORIES "${WEFT_${name}_INCLUDE_DIR}")
  endif()
endmacro()

function(weft_describe_missing result)
  list(JOIN weft_missing ", " names)
  set(${result} " Weft needs ${names}" PARENT_SCOPE) # CMake does not wrap a line that starts with a space
endfunction()

function(weft_stop_if_missing)
  if(weft_missing)
    weft_describe_missing(line)
    message(FATAL_ERROR "${line}")
  endif()
endfunction()
