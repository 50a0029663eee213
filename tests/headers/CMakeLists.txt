# Each public header is compiled alone: .hpp by the C++ compiler, and .cuh by nvcc.
set(folder ${PROJECT_SOURCE_DIR}/include)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*.hpp ${folder}/*.cuh)
if(NOT WEFT_HAS_CUDA)
  list(FILTER headers EXCLUDE REGEX "cuh$")
endif()
if(NOT WEFT_MPI)
  list(FILTER headers EXCLUDE REGEX "^weft/mpi/")
endif()

add_library(weft_headers_alone OBJECT)
weft_test_compile_options(weft_headers_alone)
set_target_properties(weft_headers_alone PROPERTIES CXX_STANDARD 20) # all that they ask of their users
target_link_libraries(weft_headers_alone PRIVATE weft::weft $<TARGET_NAME_IF_EXISTS:weft::cuda>
  $<TARGET_NAME_IF_EXISTS:weft::mpi> Eigen3::Eigen)
foreach(header IN LISTS headers)
  string(REGEX REPLACE "hpp$" "cpp" source ${header})
  string(REGEX REPLACE "cuh$" "cu" source ${source})
  file(CONFIGURE OUTPUT ${source} CONTENT "#include <${header}>\n")
  target_sources(weft_headers_alone PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${source})
endforeach()
