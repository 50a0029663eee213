# Fused multiply-adds round differently on each processor. Without them, CPU and GPU give the same bits.
add_library(weft_exact INTERFACE)
add_library(weft::exact ALIAS weft_exact)
set_target_properties(weft_exact PROPERTIES EXPORT_NAME exact)
target_compile_options(weft_exact INTERFACE
  $<$<COMPILE_LANGUAGE:CXX>:-fno-fast-math -ffp-contract=off -fno-math-errno>
  $<$<COMPILE_LANGUAGE:CUDA>:--fmad=false -Xcompiler=-ffp-contract=off>)

# How all of the project's own targets are compiled.
function(weft_compile_options target)
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:weft::exact>)
  target_compile_options(${target} PRIVATE
    $<$<COMPILE_LANGUAGE:CXX>:-Wall -Wextra -Wpedantic -Wshadow>
    $<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra>)

  get_target_property(type ${target} TYPE)
  if(type MATCHES "STATIC|SHARED") # even a static library can then go into a plugin or a Python module
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fno-semantic-interposition>) # or g++ inlines less
  endif()
endfunction()

# A library that users link as weft::<name>.
function(weft_add_library target name)
  add_library(${target} ${ARGN})
  add_library(weft::${name} ALIAS ${target})
  weft_compile_options(${target})
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${name}
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
endfunction()
