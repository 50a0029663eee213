#include "io/fit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "io/scanner.hpp"
#include "mesh/cell_faces.hpp"
#include "mesh/references.hpp"
#include "mesh/repeats.hpp"

namespace weft::io {
namespace {

bool holds_all(const Cells& cells, detail::Holds holds) {
  return std::ranges::all_of(cells.blocks, [&](const CellBlock& block) {
    const std::size_t end = corners_of(block.type) > 0 ? block.first + 1 : block.end();
    for (std::size_t cell = block.first; cell < end; ++cell)
      if (!holds(block.type, cells.extents.length(cell))) return false;
    return true;
  });
}

void simplify_cells(MeshData& mesh, Format format, detail::Holds holds, Destination& to) {
  // Where volumes lose nodes, the faces on them must lose the same.
  const auto curved =
      holds(CellType::tetrahedron, 4) ? detail::Curved::drop_nodes : detail::Curved::flat_pieces;
  detail::Simplified result = detail::simplify(mesh.cells, holds, mesh.coordinates, curved);
  const int dimension = mesh.cells.dimension();
  for (const CellType type : result.dropped) {
    const std::string what = type == CellType::polygon
                                 ? "polygons of fewer than three corners"  // others are split
                                 : fmt::format("cells of type {}", name_of(type));
    if (dimension_of(type) == dimension && type != CellType::empty &&
        (dimension == 3 || result.cells.dimension() < dimension))
      throw ArgumentError(fmt::format(
          "{} cannot hold {}, which are the mesh's main cells: write .vtu{}{}", to.format_title, what,
          format == Format::msh && type == CellType::polyhedron ? " or MSH version 4.2" : "",
          dimension == 3 ? ", or only the surface with mesh_convert --boundary" : ""));
    to.has_no_place_for(what);
  }
  for (const auto& [from, into] : result.changed)
    to.losses.push_back(
        fmt::format("to fit {}, cells of type {} became {}", to.format_title, name_of(from), name_of(into)));
  detail::adopt_cells(mesh, mesh, std::move(result));
}

bool is_foreign(const Note& note, Format format) {
  return (note.kind == Note::Kind::obj_statement && format != Format::obj) ||
         (note.kind == Note::Kind::msh_section && format != Format::msh) ||
         (note.kind == Note::Kind::medit_section && format != Format::medit);
}

void report_foreign(const MeshData& mesh, Format format, Destination& to) {
  std::set<std::string> parts;
  for (const Note& note : mesh.notes)
    if (is_foreign(note, format))
      parts.insert((note.kind == Note::Kind::obj_statement ? "the OBJ statement " : "the section ") +
                   quote(note.text.substr(0, note.text.find_first_of(" \t\r\n"))));
  for (const std::string& part : parts) to.has_no_place_for(part);
  const bool keeps_title = format == Format::vtk || (to.is_same_format && to.encoding != Encoding::ascii);
  if (!keeps_title && !trim(mesh.origin.title).empty())
    to.has_no_place_for("the title " + quote(trim(mesh.origin.title)));
  if (!mesh.model.entities.empty() && format != Format::msh)
    to.has_no_place_for("the boxes and boundaries of Gmsh's entities");
  if (!mesh.periodic_links.empty() && format != Format::msh &&
      !(format == Format::medit && to.is_same_format))
    to.has_no_place_for("the periodic links");
}

bool has_references(const MeshData& mesh) {
  const auto any = [](const std::vector<Attribute>& list) {
    return std::ranges::any_of(list, detail::holds_references);
  };
  return any(mesh.vertex_attributes) || any(mesh.cell_attributes) || any(mesh.corner_attributes) ||
         std::ranges::any_of(mesh.tables, any, &Table::columns);
}

/// VTK long documented wedges as the mirror image of everyone else's, and many of its files have them so.
std::vector<std::size_t> mirrored_wedges(const MeshData& mesh, Format format) {
  std::vector<std::size_t> cells;
  if (mesh.origin.format != Format::vtk && mesh.origin.format != Format::vtu) return cells;
  if (format != Format::msh && format != Format::medit) return cells;
  detail::CellFaces faces(mesh);
  for (const CellBlock& block : mesh.cells.blocks)
    for (std::size_t cell = block.first; block.type == CellType::wedge && cell < block.end(); ++cell)
      if (faces.signed_volume(cell, faces.of(cell, block.type)) < 0) cells.push_back(cell);
  return cells;
}

}  // namespace

std::optional<MeshData> fit_to_format(const MeshData& mesh, Format format, detail::Holds holds,
                                      Destination& to) {
  report_foreign(mesh, format, to);
  std::optional<MeshData> copy;
  const auto changed = [&]() -> MeshData& { return copy ? *copy : copy.emplace(mesh); };

  const std::vector<std::size_t> wedges = mirrored_wedges(mesh, format);
  for (const std::size_t cell : wedges) {
    Index* corners = &changed().cells.corners[mesh.cells.extents.start(cell)];
    std::swap(corners[1], corners[2]);
    std::swap(corners[4], corners[5]);
  }
  if (!wedges.empty())
    to.losses.push_back(
        fmt::format("{} wedges were in VTK's older, mirrored node order, and were turned", wedges.size()));

  const bool has_restarts = format != Format::ply && mesh.cells.count(CellType::triangle_strip) > 0 &&
                            std::ranges::count(mesh.cells.corners, strip_restart) > 0;
  if (has_restarts) {
    to.losses.push_back(
        fmt::format("to fit {}, cells of type triangle_strip became triangle", to.format_title));
    split_strips(changed());
  }
  const auto current = [&]() -> const MeshData& { return copy ? *copy : mesh; };
  const bool is_msh2 = format == Format::msh && to.version == "2.2";
  if (auto once = is_msh2 ? std::nullopt : detail::merge_group_copies(to.writer.cpu(), current())) {
    copy = std::move(once->mesh);
    to.losses.emplace_back(
        "a cell that was stored once for each of its groups is now one cell in all of them");
  }
  const bool simplifies = !holds_all(current().cells, holds);
  if (simplifies) simplify_cells(changed(), format, holds, to);
  if (is_msh2 && detail::needs_group_copies(current())) {
    detail::make_group_copies(changed());
    to.losses.emplace_back(
        "MSH 2.2 stores a cell once for each of its groups, so the cells were numbered anew");
  }

  // Another format could not tell that they are references, and would let them go stale.
  const bool has_other_cells = simplifies || current().cells.size() != mesh.cells.size();
  if (has_references(mesh) && (has_other_cells || (mesh.origin.format && !to.is_same_format))) {
    std::erase_if(changed().notes, [&](const Note& note) { return is_foreign(note, format); });
    for (std::string& text : detail::drop_references(changed())) to.losses.push_back(std::move(text));
  }
  return copy;
}

}  // namespace weft::io
