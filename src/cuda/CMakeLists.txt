# A folder of its own, because CMake gives a source file one language in each folder.
list(TRANSFORM shared_sources PREPEND ../)
set_source_files_properties(${shared_sources} PROPERTIES LANGUAGE CUDA)

add_library(weft_cuda
  ${shared_sources}
  ../exec/cuda.cpp
  ../exec/primitives_cuda.cu
  ../ops/face_normals_cuda.cu
  ../ops/patch_normals_cuda.cu
  ../ops/star_normals_cuda.cu
  ../ops/translate_cuda.cu
  ../reorder/transfer_permutation.cpp)
add_library(weft::cuda ALIAS weft_cuda)
weft_compile_options(weft_cuda)
target_compile_features(weft_cuda PUBLIC cuda_std_20)
target_compile_options(weft_cuda
  PUBLIC $<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda>
  PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr>)
target_include_directories(weft_cuda PRIVATE ..)
target_link_libraries(weft_cuda PUBLIC weft::weft CUDA::cudart_static PRIVATE CCCL::CUB)
