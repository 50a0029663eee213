#include <algorithm>
#include <atomic>
#include <mutex>
#include <weft/mesh/boundary.hpp>
#include <weft/mesh/inspect.hpp>

#include "math/face.hpp"
#include "mesh/cell_faces.hpp"
#include "mesh/matching.hpp"
#include "mesh/repeats.hpp"
#include "mesh/simplify.hpp"
#include "topology/disjoint_sets.hpp"

namespace weft {
namespace {

using enum CellType;

void count_components(const Cpu& cpu, const MeshData& mesh, Inspection& found) {
  const detail::DisjointSets sets(cpu, mesh.vertex_count());
  HostVector<std::uint8_t> is_used(mesh.vertex_count(), 0);
  // Long ranges keep the threads off each other's vertices.
  cpu.for_ranges(
      mesh.cells.size(), mesh.cells.size() / cpu.threads() + 16384, [&](std::size_t cell, std::size_t end) {
        for (; cell < end; ++cell) {
          Index root = no_row;
          for (const Index vertex : mesh.cells[cell]) {
            if (vertex == strip_restart) {
              root = no_row;
              continue;
            }
            if (const std::atomic_ref used(is_used[vertex]); used.load(std::memory_order_relaxed) == 0)
              used.store(1, std::memory_order_relaxed);
            root = root == no_row ? sets.root_of(vertex) : sets.join(root, vertex);
          }
        }
      });
  found.unused_vertices = std::ranges::count(is_used, 0);
  for (Index vertex = 0; vertex < is_used.size(); ++vertex) found.components += sets.is_root(vertex) ? 1 : 0;
  found.components -= found.unused_vertices;
}

void count_edges(const Cpu& cpu, const Cells& faces, std::size_t vertices, Inspection& found) {
  struct Uses {
    Index all, upward;
  };
  std::mutex mutex;
  const auto count = [&](const detail::MatchingBin& bin, detail::KeyTable<Uses>& edges) {
    bin.for_each_cell(faces, [&](Index /*face*/, std::span<const Index> ring) {
      if (ring.empty()) return;
      Index from = ring.back();
      for (Index on_from = bin.claim_on(from); const Index to : ring) {
        const Index on_to = bin.claim_on(to);
        if ((std::exchange(on_from, on_to) | on_to) == detail::MatchingBin::ours && from != to) {
          Uses& uses = edges[std::uint64_t{std::min(from, to)} << 32 | std::max(from, to)];
          uses = {uses.all + 1, uses.upward + (from < to ? 1 : 0)};
        }
        from = to;
      }
    });
    std::size_t open = 0, crowded = 0, inconsistent = 0;
    for (const auto& [edge, uses] : edges.entries()) {
      open += uses.all == 1 ? 1 : 0;
      crowded += uses.all > 2 ? 1 : 0;
      inconsistent += uses.all == 2 && uses.upward != 1 ? 1 : 0;
    }
    const std::lock_guard lock(mutex);
    found.edges += edges.entries().size();
    found.open_edges += open;
    found.non_manifold_edges += crowded;
    found.inconsistent_edges += inconsistent;
  };
  detail::match_in_bins<Uses>(cpu, faces, vertices, count);
}

void count_edges_of_surface(const Cpu& cpu, const MeshData& mesh, Inspection& found) {
  if (mesh.cells.count(convex_point_set) > 0) return;
  if (mesh.cells.dimension() == 2)  // the boundary of volumes has each face once as it is
    if (const auto once = detail::merge_group_copies(cpu, mesh))
      return count_edges_of_surface(cpu, once->mesh, found);
  const Cells outer = mesh.cells.dimension() == 3 ? boundary_faces(cpu, mesh).cells : Cells();
  const Cells& cells = mesh.cells.dimension() == 3 ? outer : mesh.cells;
  if (std::ranges::all_of(cells.blocks, is_face, &CellBlock::type))
    return count_edges(cpu, cells, mesh.vertex_count(), found);
  const auto is_plain_face = [](CellType type, std::size_t) { return is_face(type); };
  count_edges(cpu, detail::simplify(cells, is_plain_face, {}, detail::Curved::drop_nodes).cells,
              mesh.vertex_count(), found);
}

/// The corners of a face, as `math/face.hpp` takes them.
struct Ring {
  View<const double, 3> points;
  std::span<const Index> vertices;

  Index size() const { return static_cast<Index>(vertices.size()); }
  Vec3<double> operator[](Index k) const { return points.load(vertices[k]); }
};

bool repeats_a_vertex(std::span<const Index> vertices, std::vector<Index>& scratch) {
  if (vertices.size() <= 32) {
    bool repeats = false;
    for (std::size_t i = 1; i < vertices.size(); ++i)
      for (std::size_t j = 0; j < i; ++j) repeats |= vertices[i] == vertices[j];
    return repeats;
  }
  scratch.assign(vertices.begin(), vertices.end());
  std::ranges::sort(scratch);
  return std::ranges::adjacent_find(scratch) != scratch.end();
}

bool has_no_extent(View<const double, 3> points, std::span<const Index> vertices, CellType type,
                   int dimension) {
  if (dimension == 1) return points.load(vertices[0]) == points.load(vertices[1]);
  const Ring ring{points, vertices.first(type == pixel ? 3 : detail::true_corners(type, vertices.size()))};
  return detail::face_vector(ring).vector == Vec3<double>{};
}

void measure_cells(const Cpu& cpu, const MeshData& mesh, Inspection& found) {
  const Cells& cells = mesh.cells;
  const View<const double, 3> points = mesh.points();
  std::mutex mutex;
  std::uint64_t all_spans = 0, all_jumps = 0;
  const auto bounds_of = [&](std::size_t cell) {
    std::pair<Index, Index> bounds(max_count, 0);
    for (const Index vertex : cells[cell])
      if (vertex != strip_restart) bounds = {std::min(bounds.first, vertex), std::max(bounds.second, vertex)};
    return std::pair(std::min(bounds.first, bounds.second), bounds.second);
  };
  cpu.for_ranges(cells.size(), 1 << 15, [&](std::size_t begin, std::size_t end) {
    Inspection part;
    std::uint64_t spans = 0, jumps = 0;
    detail::CellFaces faces(mesh);
    std::vector<Index> scratch;
    Index previous = bounds_of(begin == 0 ? 0 : begin - 1).first;
    for (const CellBlock& block : cells.blocks_from(begin)) {
      if (block.first >= end) break;
      const CellType type = block.type;
      const int dimension = dimension_of(type);
      const bool is_simple = dimension > 0 && type != triangle_strip && type != polyline;
      const bool is_volume = dimension == 3 && type != convex_point_set;
      for (std::size_t cell = std::max(begin, block.first); cell < std::min(end, block.end()); ++cell) {
        if (cell + detail::items_ahead < end)
          for (const Index vertex : cells[cell + detail::items_ahead])
            if (vertex != strip_restart) detail::prefetch(&points(vertex, 0));
        const auto [lowest, highest] = bounds_of(cell);
        spans += highest - lowest;
        jumps += std::max(lowest, previous) - std::min(lowest, previous);
        previous = lowest;
        part.longest_span = std::max<std::size_t>(part.longest_span, highest - lowest);
        if (!is_simple) continue;
        const double volume = is_volume ? faces.signed_volume(cell, faces.of(cell, type)) : 1;
        part.inverted_cells += volume < 0 ? 1 : 0;
        if (volume == 0 || repeats_a_vertex(cells[cell], scratch) ||
            (dimension < 3 && has_no_extent(points, cells[cell], type, dimension)))
          ++part.degenerate_cells;
      }
    }
    const std::lock_guard lock(mutex);
    all_spans += spans;
    all_jumps += jumps;
    found.longest_span = std::max(found.longest_span, part.longest_span);
    found.degenerate_cells += part.degenerate_cells;
    found.inverted_cells += part.inverted_cells;
  });
  if (cells.size() > 0) found.mean_span = static_cast<double>(all_spans) / cells.size();
  if (cells.size() > 1) found.mean_jump = static_cast<double>(all_jumps) / (cells.size() - 1);
}

}  // namespace

Inspection inspect(const Cpu& cpu, const MeshData& mesh) {
  Inspection found;
  count_components(cpu, mesh, found);
  count_edges_of_surface(cpu, mesh, found);
  measure_cells(cpu, mesh, found);
  return found;
}

}  // namespace weft
