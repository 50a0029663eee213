// $Polytopes, which has blocks as $Elements does. A block starts with the offset of each record and of its
// end, counted in numbers. A record is a tag; a polygon's count of nodes and those, or a polyhedron's count
// of faces and the same for each; and a count of simplices and their nodes. All of these are sizes.

#include <fmt/core.h>

#include <unordered_set>
#include <weft/core/error.hpp>

#include "io/msh/reading.hpp"
#include "io/msh/writing.hpp"
#include "mesh/polyhedron.hpp"

namespace weft::io {
namespace {

void read_polygon(MshReading& file, std::vector<Index>& vertices) {
  const std::uint64_t count = file.size();
  if (count < 3) file.in.fail(fmt::format("{} nodes are too few for a polygon", count));
  for (std::uint64_t k = 0; k < count; ++k) vertices.push_back(file.node());
}

/// As in Gmsh, the vertices come in the order in which the faces first name them.
void read_polyhedron(MshReading& file, std::size_t cell, std::vector<Index>& vertices) {
  std::vector<Index> faces{0};
  std::unordered_set<Index> seen;
  for (std::uint64_t left = file.size(); left > 0; --left, ++faces[0]) {
    const std::uint64_t length = file.size();
    faces.push_back(length);
    for (std::uint64_t k = 0; k < length; ++k) {
      faces.push_back(file.node());
      if (seen.insert(faces.back()).second) vertices.push_back(faces.back());
    }
  }
  file.faces.add(cell, vertices, faces);
}

void read_simplices(MshReading& file, std::size_t cell, int dimension) {
  for (std::uint64_t left = file.size(); left > 0; --left)
    for (int k = 0; k <= dimension; ++k) file.simplices.push_back(file.node());
  file.simplex_rows.add(cell - file.simplex_rows.size(), 0);
  file.simplex_rows.add(file.simplices.size() - file.simplex_rows.total());
}

void append_record(Tags& numbers, const MeshData& mesh, const MshLayout& layout, const MshBlock& block,
                   std::size_t cell, std::span<const Index> simplices) {
  const auto append = [&](std::size_t count, std::span<const Index> vertices) {
    numbers.push_back(count);
    for (const Index vertex : vertices) {
      if (vertex >= mesh.vertex_count())
        throw ArgumentError(fmt::format("'{}' names vertex {}", simplices_name, vertex));
      numbers.push_back(layout.node_tags[vertex]);
    }
  };
  numbers.push_back(layout.cell_tags[cell]);
  if (block.type->type == CellType::polygon) {
    append(mesh.cells[cell].size(), mesh.cells[cell]);
  } else {
    HostVector<Index> faces;
    append_face_list(mesh, cell, faces);
    numbers.push_back(faces[0]);
    detail::for_each_face(faces, [&](std::span<const Index> face) { append(face.size(), face); });
  }
  const std::size_t corners = block.dimension + 1, count = simplices.size() / corners;
  append(count, simplices.first(count * corners));
}

}  // namespace

void read_msh4_polytopes(MshReading& file) {
  Cells& cells = file.mesh.cells;
  read_msh4_blocks(file, &MshReading::add_cells, "polytopes",
                   [&](int dimension, int entity, int number, std::size_t first, std::size_t count) {
                     const MshType& type = dimension == 2 ? msh_polygon : msh_polyhedron;
                     if (dimension < 2 || number != type.number)
                       file.in.fail(fmt::format("an entity of dimension {} cannot have polytopes of type {}",
                                                dimension, number));
                     for (std::size_t offset = 0; offset <= count; ++offset) file.size();
                     std::vector<Index> vertices;
                     for (std::size_t cell = first; cell < first + count; ++cell, vertices.clear()) {
                       file.cell_tags[cell] = file.size();
                       file.cell_entities[cell] = entity;
                       dimension == 2 ? read_polygon(file, vertices) : read_polyhedron(file, cell, vertices);
                       if (vertices.size() > max_count - cells.corners.size())
                         file.in.fail(fmt::format("more corners than the limit of {}", max_count));
                       cells.add(type.type, vertices);
                       read_simplices(file, cell, dimension);
                     }
                     file.entity_runs.push_back({dimension, entity, {first, count}});
                   });
}

const Attribute* find_simplices(const MeshData& mesh) {
  const Attribute* found = find(mesh.cell_attributes, simplices_name);
  return found != nullptr && found->role == Role::vertex_number && found->type() == ScalarType::uint32
             ? found
             : nullptr;
}

void write_msh_polytopes(const MeshData& mesh, const MshLayout& layout, Destination& to) {
  if (layout.polytope_blocks.empty()) return;
  const Attribute* simplices = find_simplices(mesh);
  open_section(to, "Polytopes");
  write_cell_totals(to, layout.polytope_blocks, layout);
  for (const MshBlock& block : layout.polytope_blocks) {
    Tags numbers, offsets{0};
    for (std::size_t cell = block.first; cell < block.end(); ++cell) {
      append_record(numbers, mesh, layout, block, cell,
                    simplices == nullptr ? std::span<const Index>() : simplices->numbers<Index>(cell));
      offsets.push_back(numbers.size());
    }
    write_few(to, [&](auto& out) {
      out.put(block.dimension, block.entity, block.type->number, MshSize{block.count}), out.end_line();
      out.put_each(std::span<const MshSize>(offsets)), out.end_line();
    });
    to.writer.expect(block.count);
    write_records(to, block.count, [&](auto& out, std::size_t row) {
      out.put_each(std::span<const MshSize>(numbers).first(offsets[row + 1]).subspan(offsets[row]));
    });
  }
  close_section(to, "Polytopes");
}

}  // namespace weft::io
