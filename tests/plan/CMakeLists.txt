add_library(weft_right_element OBJECT wrong_element.cpp)
target_link_libraries(weft_right_element PRIVATE weft::weft)

function(weft_expect_message fault message)
  add_test(NAME accumulate_${fault} COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -D${fault}
    -I${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR}/wrong_element.cpp)
  set_tests_properties(accumulate_${fault} PROPERTIES
    PASS_REGULAR_EXPRESSION "error: [^\n]*${message}" FAIL_REGULAR_EXPRESSION "error: .*error: ")
endfunction()

weft_expect_message(WRONG_ARGUMENT "take one argument for each input")
weft_expect_message(WRONG_ORDER "take one argument for each input")
weft_expect_message(WRONG_RESULT "return a value for each corner")
weft_expect_message(WRONG_COMPILER "compile this file with nvcc")
