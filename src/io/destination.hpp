#pragma once

#include <functional>
#include <string>
#include <vector>
#include <weft/io/mesh_file.hpp>

#include "io/input_file.hpp"
#include "io/writer.hpp"

namespace weft::io {

/// What a format's writer is given besides the mesh, which is valid and has only cells that the format holds.
struct Destination {
  Writer writer;
  std::string format_title;
  bool is_same_format;  ///< The mesh was read from this format.
  Encoding encoding;
  std::string version;
  std::vector<Link> links;  ///< The mesh's, as seen from the new file's folder.
  Losses losses;

  void has_no_place_for(const std::string& what) {
    losses.push_back(format_title + " has no place for " + what);
  }

  // Each of these reports all of its kind that is not written.
  void leave_out_attributes(const MeshData& mesh, const std::function<bool(const Attribute&)>& is_written);
  void leave_out_groups(const MeshData& mesh, const std::function<bool(const Group&)>& is_written);
  void leave_out_tables(const MeshData& mesh, const std::function<bool(const Table&)>& is_written = {});
  void leave_out_links();
  void leave_out_comments(const MeshData& mesh);
};

/// Each line of the mesh's comments, after `lead`.
std::string comment_lines(const MeshData& mesh, std::string_view lead);

/// The lines of a text, each made safe by `one_line`.
std::vector<std::string> lines_of(std::string_view text);

}  // namespace weft::io
