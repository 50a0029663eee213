#include "io/fit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "io/scanner.hpp"
#include "mesh/cell_faces.hpp"
#include "mesh/lattice.hpp"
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

void report_foreign(const std::vector<Attribute>& attributes, Format format, Destination& to) {
  for (const Attribute& attribute : attributes) {
    const FieldDetails& details = attribute.details;
    if (!to.is_same_format && !details.information.empty())
      to.has_no_place_for("the information keys of " + quote(attribute.name));
    if (format != Format::msh && !details.reals.empty() && details.reals[0] != 0)
      to.has_no_place_for(fmt::format("the time {} of {}", details.reals[0], quote(attribute.name)));
  }
}

void report_foreign(const MeshData& mesh, Format format, Destination& to) {
  for (const auto* attributes : {&mesh.vertex_attributes, &mesh.cell_attributes, &mesh.corner_attributes})
    report_foreign(*attributes, format, to);
  for (const Table& table : mesh.tables) report_foreign(table.columns, format, to);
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
    for (std::size_t cell = block.first; linear_type(block.type) == CellType::wedge && cell < block.end();
         ++cell)
      if (faces.signed_volume(cell, faces.of(cell, block.type)) < 0) cells.push_back(cell);
  return cells;
}

/// For each node of a wedge, the place of its mirror image.
std::vector<Index> mirror_places(CellType type, std::size_t nodes) {
  const detail::LatticePoints points = detail::lattice_of(type, nodes).points;
  detail::LatticePoints images = points;
  for (detail::LatticePoint& image : images) std::swap(image[0], image[1]);
  return detail::positions_of(images, points);
}

void turn_wedges(Cells& cells, std::span<const std::size_t> wedges) {
  std::map<std::pair<CellType, std::size_t>, std::vector<Index>> known;
  for (const std::size_t cell : wedges) {
    const std::pair kind(cells.type(cell), cells.extents.length(cell));
    std::vector<Index>& places = known[kind];
    if (places.empty()) places = mirror_places(kind.first, kind.second);
    Index* nodes = &cells.corners[cells.extents.start(cell)];
    for (Index k = 0; k < places.size(); ++k)
      if (k < places[k]) std::swap(nodes[k], nodes[places[k]]);
  }
}

}  // namespace

std::optional<MeshData> fit_to_format(const MeshData& mesh, Format format, detail::Holds holds,
                                      Destination& to) {
  report_foreign(mesh, format, to);
  std::optional<MeshData> copy;
  const auto changed = [&]() -> MeshData& { return copy ? *copy : copy.emplace(mesh); };

  if (const std::vector<std::size_t> wedges = mirrored_wedges(mesh, format); !wedges.empty()) {
    turn_wedges(changed().cells, wedges);
    to.losses.push_back(
        fmt::format("{} wedges were in VTK's older, mirrored node order, and were turned", wedges.size()));
  }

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
