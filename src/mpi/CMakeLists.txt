# Compiled for both executors: see exec/backend.hpp.
set(shared_sources exchange.cpp halo.cpp normals.cpp)

weft_add_library(weft_mpi mpi
  ${shared_sources}
  agree.cpp
  balance.cpp
  communicator.cpp
  delivery.cpp
  id_index.cpp
  messages.cpp
  migration.cpp
  owned_sum.cpp
  piece.cpp
  rim.cpp
  sharing.cpp)
target_link_libraries(weft_mpi PUBLIC weft::weft MPI::MPI_CXX PRIVATE weft_deps::zoltan)
weft_install_component(mpi)
if(WEFT_INSTALL)
  install(FILES ${PROJECT_SOURCE_DIR}/cmake/mpi_libraries.cmake DESTINATION ${weft_config_dir} COMPONENT mpi)
endif()

if(WEFT_HAS_CUDA)
  add_subdirectory(cuda)
endif()
