// Other libraries at the jobs of Weft's host features, each on one thread and with its input ready. A peer
// sits out where it would need minutes, or many gigabytes.

#include "survey/peers.hpp"

#include <meshoptimizer.h>
#include <metis.h>

#include <Eigen/SparseCholesky>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/cuthill_mckee_ordering.hpp>
#include <weft/interop/eigen.hpp>
#include <weft/weft.hpp>

namespace {

using namespace weft;

constexpr std::size_t most_entries = 200'000'000;

void time_meshoptimizer(const Stopwatch& time, const MeshData& data, const Graph& graph) {
  if (data.cells.count(CellType::triangle) < data.cells.size()) return;
  const HostVector<Index>& ids = data.cells.corners;
  const std::size_t count = data.vertex_count();
  const HostVector<float> points(data.coordinates.begin(), data.coordinates.end());
  HostVector<Index> sorted(ids.size());
  HostVector<Index> remap(count);
  const auto by_first_use = [&] {
    meshopt_optimizeVertexFetchRemap(remap.data(), sorted.data(), sorted.size(), count);
  };
  time("ACMR | meshoptimizer", 0,
       [&] { meshopt_analyzeVertexCache(ids.data(), ids.size(), count, 16, 0, 0); });
  time("overfetch | meshoptimizer", 0,
       [&] { meshopt_analyzeVertexFetch(ids.data(), ids.size(), count, 24); });
  time("Hilbert order | meshoptimizer", 0, [&] {
    meshopt_spatialSortTriangles(sorted.data(), ids.data(), ids.size(), points.data(), count, 12);
    by_first_use();
  });
  for (Index v = 0; v < count; ++v)
    if (graph[v].size() > 10'000) return;  // its time is the square of a valence
  time("vertex cache order | meshoptimizer", 0, [&] {
    meshopt_optimizeVertexCache(sorted.data(), ids.data(), ids.size(), count);
    by_first_use();
  });
}

void time_boost(const Stopwatch& time, const MeshData& data, const Graph& graph) {
  const std::string row = "RCM | Boost";
  if (!time.wants(row)) return;
  // It visits every vertex for each component.
  if (const Inspection found = inspect(Cpu(), data);
      (found.components + found.unused_vertices) * graph.size() > most_entries)
    return;
  std::vector<std::pair<Index, Index>> edges;
  edges.reserve(graph.entries().size());
  for (Index v = 0; v < graph.size(); ++v)
    for (const Index other : graph[v]) edges.emplace_back(v, other);
  const boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                           boost::no_property, Index, Index>
      rows(boost::edges_are_sorted, edges.begin(), edges.end(), graph.size());
  HostVector<Index> order(graph.size());
  time(row, 0, [&] { boost::cuthill_mckee_ordering(rows, order.rbegin()); });
}

void time_metis_graph(const Stopwatch& time, const MeshData& data) {
  const std::string row = "graph | METIS";
  if (!time.wants(row)) return;
  std::vector<idx_t> starts{0};
  for (std::size_t c = 0; c < data.cells.size(); ++c) starts.push_back(starts.back() + data.cells[c].size());
  std::vector<idx_t> ids(data.cells.corners.begin(), data.cells.corners.end());
  idx_t cells = data.cells.size(), vertices = data.vertex_count(), first_number = 0;
  time(row, 0, [&] {
    idx_t *offsets = nullptr, *neighbours = nullptr;
    METIS_MeshToNodal(&cells, &vertices, starts.data(), ids.data(), &first_number, &offsets, &neighbours);
    METIS_Free(offsets);
    METIS_Free(neighbours);
  });
}

void time_eigen_assembly(const Stopwatch& time, const MeshData& data) {
  const std::string row = "sparsity | Eigen";
  std::size_t count = 0;
  for (std::size_t c = 0; c < data.cells.size(); ++c) count += data.cells[c].size() * data.cells[c].size();
  if (!time.wants(row) || count > most_entries) return;
  HostVector<Eigen::Triplet<float>> triplets;
  triplets.reserve(count);
  for (std::size_t c = 0; c < data.cells.size(); ++c)
    for (const Index a : data.cells[c])
      for (const Index b : data.cells[c]) triplets.emplace_back(a, b);
  Eigen::SparseMatrix<float> matrix(data.vertex_count(), data.vertex_count());
  time(row, 0, [&] { matrix.setFromTriplets(triplets.begin(), triplets.end()); });
}

void time_eigen_analysis(const Stopwatch& time, const MeshData& data, const Graph& graph) {
  const std::string row = "Cholesky fill | Eigen";
  if (!time.wants(row) || cholesky_fill(graph) > most_entries) return;       // it visits each entry
  using Matrix = Eigen::SparseMatrix<float, Eigen::ColMajor, Eigen::Index>;  // other indices are copied first
  const auto matrix = to_eigen<Matrix>(sparsity_pattern(Cpu(), connectivity(Cpu(), data)));
  time(row, 0, [&] {
    Eigen::SimplicialLLT<Matrix, Eigen::Upper, Eigen::NaturalOrdering<Eigen::Index>>().analyzePattern(matrix);
  });
}

}  // namespace

void time_peers(const Stopwatch& time, const MeshData& data, const Graph& graph) {
  time_meshoptimizer(time, data, graph);
  time_boost(time, data, graph);
  time_metis_graph(time, data);
  time_eigen_assembly(time, data);
  time_eigen_analysis(time, data, graph);
}
