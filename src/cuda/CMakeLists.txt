# A folder of its own, because CMake gives a source file one language in each folder.
list(TRANSFORM shared_sources PREPEND ../)
set_source_files_properties(${shared_sources} PROPERTIES LANGUAGE CUDA)

weft_add_library(weft_cuda cuda
  ${shared_sources}
  ../exec/cuda.cpp
  ../exec/primitives_cuda.cu
  ../ops/bounds_cuda.cu
  ../ops/convert_cuda.cu
  ../ops/face_normals_cuda.cu
  ../ops/patch_normals_cuda.cu
  ../ops/star_normals_cuda.cu
  ../ops/translate_cuda.cu
  ../ops/volumes_cuda.cu
  ../plan/compress_cuda.cu
  ../reorder/along_curve_cuda.cu
  ../reorder/transfer_permutation.cpp)
target_compile_options(weft_cuda
  PUBLIC $<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda>
  PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr>)
target_link_libraries(weft_cuda PUBLIC weft::weft PRIVATE CUDA::cudart_static)

if(BUILD_SHARED_LIBS) # which hold the CUDA runtime, so their users need no toolkit
  weft_install_component(cuda)
else()
  weft_install_component(cuda CUDAToolkit ${CUDAToolkit_VERSION_MAJOR})
endif()
