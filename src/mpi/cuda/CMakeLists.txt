# A folder of its own, because CMake gives a source file one language in each folder.
list(TRANSFORM shared_sources PREPEND ../)
set_source_files_properties(${shared_sources} PROPERTIES LANGUAGE CUDA)

weft_add_library(weft_mpi_cuda mpi_cuda ${shared_sources} ../message_memory_cuda.cpp)
target_compile_options(weft_mpi_cuda PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr>)
target_link_libraries(weft_mpi_cuda PUBLIC weft::mpi weft::cuda PRIVATE CUDA::cudart_static)
weft_install_component(mpi_cuda)
