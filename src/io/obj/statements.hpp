#pragma once

#include <array>
#include <optional>
#include <string>
#include <unordered_map>

#include "io/obj/part.hpp"

namespace weft::io {

/// Turns the statements of an OBJ file into the groups, links and notes of `mesh`.
class ObjStatements {
 public:
  ObjStatements(const InputFile& file, MeshData& mesh) : file_(file), mesh_(mesh) {}

  /// In the file's order, with counts that start from the top of the file.
  void add(const ObjStatement& statement);
  /// Ends the open groups at the mesh's last cell.
  void finish();

 private:
  struct GroupsOfKind {
    std::unordered_map<std::string, std::size_t> by_name;
    std::optional<std::size_t> open;
  };

  void end_run(const GroupsOfKind& groups, std::size_t cell);
  void switch_group(std::size_t kind, const std::string& name, std::size_t cell);
  std::string with_absolute_indices(const ObjStatement& statement, std::size_t parameters) const;

  const InputFile& file_;
  MeshData& mesh_;
  std::array<GroupsOfKind, obj_group_keywords.size()> kinds_;
  std::size_t sequence_ = 0;
};

}  // namespace weft::io
