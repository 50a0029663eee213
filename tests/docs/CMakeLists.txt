# The code in the manual, compiled. With CUDA it is linked too; without, its calls of the GPU could not be.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
if(NOT WEFT_MPI)
  list(FILTER pages EXCLUDE REGEX "/mpi.md$")
endif()
set(sources manual.cpp)
if(WEFT_HAS_CUDA)
  list(APPEND sources manual.cu)
endif()

foreach(source IN LISTS sources)
  add_custom_command(OUTPUT ${source}
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/extract_code.py ${source} ${pages}
    DEPENDS extract_code.py ${pages}
    VERBATIM)
endforeach()

if(WEFT_HAS_CUDA)
  add_library(weft_manual_code MODULE ${sources})
  target_link_libraries(weft_manual_code PRIVATE weft::cuda $<TARGET_NAME_IF_EXISTS:weft::mpi_cuda>)
  target_link_options(weft_manual_code PRIVATE LINKER:--no-undefined)
else()
  add_library(weft_manual_code OBJECT ${sources})
endif()
target_link_libraries(weft_manual_code PRIVATE weft::weft $<TARGET_NAME_IF_EXISTS:weft::mpi> Eigen3::Eigen)
target_compile_options(weft_manual_code PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O0>)
set_target_properties(weft_manual_code PROPERTIES COMPILE_WARNING_AS_ERROR OFF) # examples leave results unused
