# Loaders run in the order of their names, so those of cuda and mpi have run.
if(NOT weft_cuda_FOUND OR NOT weft_mpi_FOUND)
  set(weft_mpi_cuda_NEEDS "weft::cuda and weft::mpi")
  return()
endif()
include("${CMAKE_CURRENT_LIST_DIR}/../weft-mpi_cuda-targets.cmake")
set(weft_mpi_cuda_FOUND TRUE)
