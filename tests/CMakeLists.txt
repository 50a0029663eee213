find_package(Catch2 REQUIRED)

add_library(weft_test_main OBJECT support/main.cpp)
target_link_libraries(weft_test_main PUBLIC Catch2::Catch2 weft::weft)
target_include_directories(weft_test_main PUBLIC .)
target_compile_options(weft_test_main PRIVATE -O0)

# A test program made of the given sources. They check the library's optimised code, and build quicker without.
function(weft_add_tests name)
  add_executable(${name} ${ARGN})
  weft_compile_options(${name})
  target_compile_options(${name} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O0>)
  target_link_libraries(${name} PRIVATE weft_test_main)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

add_subdirectory(io)
