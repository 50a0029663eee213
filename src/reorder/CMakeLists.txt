# The orderings that run on the CPU alone.
find_package(meshoptimizer REQUIRED)
find_path(METIS_INCLUDE_DIR metis.h REQUIRED)
find_library(METIS_LIBRARY metis REQUIRED)
target_include_directories(weft SYSTEM PRIVATE ${METIS_INCLUDE_DIR})
target_link_libraries(weft PRIVATE ${METIS_LIBRARY} meshoptimizer::meshoptimizer)
target_sources(weft PRIVATE
  ../mesh/renumber.cpp
  cache_metrics.cpp
  cholesky_fill.cpp
  cuthill_mckee.cpp
  graph_metrics.cpp
  grouped.cpp
  metis.cpp
  partition.cpp
  random_order.cpp
  vertex_cache.cpp)
