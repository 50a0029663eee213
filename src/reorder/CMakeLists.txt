# The orderings that run on the CPU alone.
target_link_libraries(weft PRIVATE weft_deps::metis meshoptimizer::meshoptimizer)
target_sources(weft PRIVATE
  cache_metrics.cpp
  cholesky_fill.cpp
  cuthill_mckee.cpp
  graph_metrics.cpp
  grouped.cpp
  metis.cpp
  partition.cpp
  random_order.cpp
  vertex_cache.cpp)
