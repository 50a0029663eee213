set(launch ${CMAKE_CURRENT_SOURCE_DIR}/launch ${MPIEXEC_EXECUTABLE})

add_library(weft_test_spread OBJECT spread.cpp)
weft_test_compile_options(weft_test_spread)
target_link_libraries(weft_test_spread PUBLIC weft::mpi)

# `executor` is cpu or cuda. All ranks must run the cases in one order.
function(weft_add_mpi_tests name executor)
  weft_add_test_program(${name} exchange_test.cpp fem_test.cpp field_move_test.cpp normals_test.cpp ${ARGN})
  target_include_directories(${name} PRIVATE ../support/${executor})
  target_link_libraries(${name} PRIVATE weft_test_spread)
  foreach(ranks 1 2 3 4)
    add_test(NAME ${name}_${ranks} COMMAND ${launch} ${ranks} $<TARGET_FILE:${name}> --order decl)
    set_tests_properties(${name}_${ranks} PROPERTIES PROCESSORS ${ranks} SKIP_RETURN_CODE 77)
  endforeach()
endfunction()

function(weft_check_mpi_example name executor)
  if(WEFT_APPS)
    add_test(NAME ${name} COMMAND ${PROJECT_SOURCE_DIR}/scripts/with_peers ${CMAKE_CURRENT_SOURCE_DIR}/example_test.py
      $<TARGET_FILE_DIR:example_poisson_mpi> ${PROJECT_SOURCE_DIR}/data/beam.msh ${executor} ${launch})
    set_tests_properties(${name} PROPERTIES RUN_SERIAL ON SKIP_RETURN_CODE 77)
  endif()
endfunction()

weft_add_mpi_tests(mpi_tests cpu accumulate_test.cpp migration_test.cpp)
weft_check_mpi_example(mpi_example cpu)
if(WEFT_HAS_CUDA)
  weft_add_mpi_tests(gpu_mpi_tests cuda accumulate_test.cu ../support/cuda/executor.cpp)
  target_link_libraries(gpu_mpi_tests PRIVATE weft::mpi_cuda CUDA::cudart_static)
  weft_check_mpi_example(gpu_mpi_example gpu)
endif()
