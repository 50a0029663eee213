// All pieces must have the same arrays. So the whole mesh is first reduced to what a VTU file holds of it,
// which also finds each loss once, and the pieces are cut from that.

#include <algorithm>
#include <deque>
#include <numeric>
#include <weft/io/pieces.hpp>
#include <weft/reorder/partition.hpp>

#include "io/fit.hpp"
#include "io/formats.hpp"
#include "io/links.hpp"
#include "io/reshape.hpp"
#include "io/scanner.hpp"
#include "io/vtk/pvtu.hpp"
#include "io/vtk/xml_tags.hpp"
#include "mesh/parts.hpp"

namespace weft {
namespace {

namespace fs = std::filesystem;

fs::path piece_path(const fs::path& path, std::size_t number) {
  return path.parent_path() / (path.stem().string() + '_' + std::to_string(number) + ".vtu");
}

/// How many pieces an earlier call wrote for this path.
std::size_t earlier_pieces(const fs::path& path) try {
  if (!fs::is_regular_file(path)) return 0;
  const std::vector<std::string> listed = piece_files(path);
  std::size_t count = 0;
  while (count < listed.size() && listed[count] == piece_path(path, count)) ++count;
  return count;
} catch (const std::runtime_error& /*unreadable*/) {
  return 0;
}

/// The user named none of the pieces, so no file that happens to have such a name may be lost.
void require_free_names(const fs::path& path, std::size_t parts, std::size_t earlier, const fs::path& input) {
  std::error_code missing;
  if (fs::equivalent(path, input, missing))
    throw FileError(path.string() + ": the list would overwrite the mesh");
  for (std::size_t number = 0; number < std::max(parts, earlier); ++number) {
    const fs::path piece = piece_path(path, number);
    if (fs::equivalent(piece, input, missing))
      throw FileError(piece.string() + ": a piece would overwrite the mesh");
    if (number >= earlier && fs::exists(fs::symlink_status(piece, missing)))
      throw FileError(piece.string() + " exists, and is no piece of " + path.string() +
                      ": remove it, or choose another name");
  }
}

void add_global_ids(std::vector<Attribute>& attributes, const std::string& name, std::size_t count,
                    Losses& losses) {
  for (Attribute& attribute : attributes) {
    if (attribute.details.usage != "GlobalIds") continue;
    attribute.details.usage.clear();
    losses.push_back("the global ids " + io::quote(attribute.name) + " became a plain array");
  }
  HostVector<std::int64_t> ids(count);
  std::ranges::iota(ids, 0U);
  Attribute& added = *attributes.emplace(attributes.begin(), name, std::move(ids));
  added.details.usage = "GlobalIds";
  added.details.stored_as = "vtkIdType";
}

/// An attribute that is written as this array, whichever of its rows are taken.
Attribute as_attribute(const io::VtkArray& array) {
  Attribute attribute = *array.source;
  attribute.name = array.name;
  attribute.role = attribute.role == Role::text ? Role::text : Role::other;
  attribute.details.usage = array.usage;
  attribute.component_names.resize(array.components());  // which gives the width where there are no rows
  return attribute;
}

std::vector<Attribute> as_attributes(const std::vector<io::VtkArray>& arrays, Losses& losses) {
  std::vector<Attribute> attributes;
  for (const io::VtkArray& array : arrays) {
    Attribute& attribute = attributes.emplace_back(as_attribute(array));
    if (!io::is_bit_array(attribute)) continue;
    attribute.details.stored_as.clear();
    losses.push_back("VTK cannot join pieces of bits, so " + io::quote(array.name) + " is stored as bytes");
  }
  return attributes;
}

/// Leaves a mesh with no groups, and with a full row of each attribute on each vertex or cell.
void reduce_to_arrays(MeshData& mesh, io::Destination& to) {
  const io::VtkArrays arrays = io::lay_out_vtk(mesh, true, to);
  MeshData plain;
  plain.vertex_attributes = as_attributes(arrays.on_points, to.losses);
  plain.cell_attributes = as_attributes(arrays.on_cells, to.losses);
  if (const Attribute* faces = find(mesh.cell_attributes, Role::faces))
    plain.cell_attributes.push_back(*faces);
  for (const io::VtkArray& array : arrays.on_mesh)
    plain.tables.push_back({array.name, array.source->rows.size(), {as_attribute(array)}});
  plain.origin = mesh.origin;
  plain.origin.coordinate_type = io::position_type(mesh, to);
  plain.origin.vtu.pieces.clear();
  plain.notes = std::move(mesh.notes);
  plain.coordinates = std::move(mesh.coordinates);
  plain.cells = std::move(mesh.cells);
  mesh = std::move(plain);
}

}  // namespace

WrittenPieces write_pieces(const Cpu& cpu, const std::string& path, MeshData mesh,
                           const PieceOptions& options) {
  if (!io::same_word(fs::path(path).extension().native(), ".pvtu"))
    throw FileError(path + ": the list of pieces must end in .pvtu");
  detail::require_at_most("parts", options.parts, max_parts);
  validate(cpu, mesh);
  const std::size_t earlier = earlier_pieces(path);
  require_free_names(path, options.parts, earlier, mesh.origin.path);

  const bool was_vtu = mesh.origin.format == Format::vtu;
  const auto destination = [&](io::OutputFile& file) {
    return io::Destination{{cpu, file, {}},
                           "VTU",
                           was_vtu,
                           options.encoding.value_or(was_vtu ? mesh.origin.encoding : Encoding::binary),
                           was_vtu ? mesh.origin.version : "",
                           io::links_from(path, mesh),
                           {}};
  };
  io::OutputFile list(path);
  io::Destination whole = destination(list);
  if (auto fitted = io::fit_to_format(mesh, Format::vtu, io::vtk_holds, whole)) mesh = std::move(*fitted);
  const auto parts = detail::divide_mesh(cpu, mesh, options.parts, find_order(cpu, mesh, options.order));
  add_global_ids(mesh.vertex_attributes, "GlobalPointIds", mesh.vertex_count(), whole.losses);
  add_global_ids(mesh.cell_attributes, "GlobalCellIds", mesh.cells.size(), whole.losses);
  reduce_to_arrays(mesh, whole);

  WrittenPieces written{{}, whole.losses};
  for (const detail::PartItems& part : parts)
    written.pieces.push_back(
        {piece_path(path, written.pieces.size()), part.vertices.size(), part.cells.size()});
  io::write_pvtu(io::lay_out_vtk(mesh, false, whole), mesh.origin.coordinate_type, written.pieces,
                 whole.writer);
  list.flush();

  MeshData piece;
  piece.tables = mesh.tables;
  piece.notes = mesh.notes;
  piece.origin = mesh.origin;
  HostVector<Index> place(mesh.vertex_count());
  std::deque<io::OutputFile> files;
  for (std::size_t number = 0; number < parts.size(); ++number) {
    detail::copy_part(cpu, mesh, parts[number], place, piece);
    io::Destination to = destination(files.emplace_back(written.pieces[number].path));
    io::write_vtu(piece, to);
    files.back().flush();
    if (options.progress) options.progress(static_cast<double>(number + 1) / parts.size());
  }
  for (io::OutputFile& file : files) file.commit();
  list.commit();
  for (std::size_t number = parts.size(); number < earlier; ++number)
    if (std::error_code failure; !fs::remove(piece_path(path, number), failure) && failure)
      written.losses.push_back("the earlier piece " + piece_path(path, number).string() + " is still there");
  return written;
}

}  // namespace weft
