# A folder of its own, because CMake gives a source file one language in each folder.
foreach(name ${on_either_executor})
  set_source_files_properties(../${name}.cpp PROPERTIES LANGUAGE CUDA)
  weft_add_example(${name}_gpu ../${name}.cpp weft::cuda)
endforeach()
if(WEFT_MPI)
  set_source_files_properties(../poisson_mpi.cpp PROPERTIES LANGUAGE CUDA)
  weft_add_example(poisson_mpi_gpu ../poisson_mpi.cpp weft::mpi_cuda)
endif()
