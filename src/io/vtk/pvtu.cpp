#include "io/vtk/pvtu.hpp"

#include <fmt/core.h>

#include "io/vtk/xml.hpp"
#include "io/vtk/xml_tags.hpp"

namespace weft {
namespace io {
namespace {

std::string declarations(std::string_view element, const std::vector<VtkArray>& arrays) {
  std::string text = fmt::format("<{}{}>\n", element, usage_attributes(arrays));
  for (const VtkArray& array : arrays) text += "<PDataArray" + array_attributes(array) + "/>\n";
  return text + fmt::format("</{}>\n", element);
}

}  // namespace

void write_pvtu(const VtkArrays& arrays, ScalarType position_type, std::span<const PieceFile> pieces,
                Writer& writer) {
  writer.text(
      "<?xml version=\"1.0\"?>\n<VTKFile type=\"PUnstructuredGrid\" version=\"1.0\">\n"
      "<PUnstructuredGrid GhostLevel=\"0\">\n");
  writer.text(declarations("PPointData", arrays.on_points) + declarations("PCellData", arrays.on_cells));
  writer.text("<PPoints>\n<PDataArray" + points_attributes(position_type) + "/>\n</PPoints>\n");
  for (const PieceFile& piece : pieces) {
    const std::string name = std::filesystem::path(piece.path).filename();
    if (xml_escape(name, "") != name)
      throw FileError(quote(name) + ": the name of a piece must be UTF-8, without control characters");
    writer.text("<Piece Source=\"" + xml_escape(name) + "\"/>\n");
  }
  writer.text("</PUnstructuredGrid>\n</VTKFile>\n");
}

}  // namespace io

std::vector<std::string> piece_files(const std::string& path) {
  io::InputFile file(path, {});
  file.start_as_text();
  const io::VtkXml xml(file);
  const pugi::xml_node root = xml.document().document_element(), grid = root.child("PUnstructuredGrid");
  if (grid.empty()) xml.fail(root, "this is no .pvtu file: it has no 'PUnstructuredGrid'");
  std::vector<std::string> files;
  for (const pugi::xml_node piece : grid.children("Piece")) {
    const std::string_view name = piece.attribute("Source").value();
    if (name.empty()) xml.fail(piece, "the piece has no 'Source'");
    files.push_back(std::filesystem::path(path).parent_path() / name);
  }
  return files;
}

}  // namespace weft
