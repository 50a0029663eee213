set(checks missing_dependency subproject)
if(WEFT_INSTALL)
  list(APPEND checks install_without_cuda)
  if(WEFT_MPI)
    list(APPEND checks install_with_mpi)
  endif()
  if(WEFT_HAS_CUDA)
    list(APPEND checks tarball_with_cuda)
  endif()
endif()
foreach(check IN LISTS checks)
  add_test(NAME package_${check} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check ${check} ${PROJECT_BINARY_DIR})
  set_tests_properties(package_${check} PROPERTIES
    ENVIRONMENT "CMAKE_GENERATOR=${CMAKE_GENERATOR};CXX=${CMAKE_CXX_COMPILER};CUDACXX=${CMAKE_CUDA_COMPILER};MPIEXEC=${MPIEXEC_EXECUTABLE}"
    RESOURCE_LOCK install_manifest
    SKIP_RETURN_CODE 77)
endforeach()

# Never built: it gives scripts/lint the commands for these files.
file(GLOB sources consumer/*.cpp consumer/*.cu)
if(NOT WEFT_HAS_CUDA)
  list(FILTER sources EXCLUDE REGEX "cu$")
endif()
if(NOT WEFT_MPI)
  list(FILTER sources EXCLUDE REGEX "two_ranks.cpp$")
endif()
add_library(weft_consumer_sources OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(weft_consumer_sources PRIVATE weft::weft $<TARGET_NAME_IF_EXISTS:weft::cuda>
  $<TARGET_NAME_IF_EXISTS:weft::mpi> Eigen3::Eigen)
