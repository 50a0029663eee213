add_library(weft
  core/error.cpp
  exec/cpu.cpp
  exec/host_memory.cpp)
add_library(weft::weft ALIAS weft)
weft_compile_options(weft)
target_compile_features(weft PUBLIC cxx_std_20)
target_include_directories(weft PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE .)
target_link_libraries(weft PRIVATE OpenMP::OpenMP_CXX fmt::fmt-header-only)
add_subdirectory(mesh)
add_subdirectory(io)
