#pragma once

// Attributes, groups and tables as the arrays that the legacy and XML formats of VTK both have.

#include <deque>
#include <string>
#include <vector>

#include "io/destination.hpp"

namespace weft::io {

/// What an array may be marked as, by the names of the XML format.
inline constexpr std::array<std::string_view, 12> vtk_usages{"Scalars",
                                                             "Vectors",
                                                             "Normals",
                                                             "TCoords",
                                                             "Tensors",
                                                             "GlobalIds",
                                                             "PedigreeIds",
                                                             "EdgeFlag",
                                                             "Tangents",
                                                             "RationalWeights",
                                                             "HigherOrderDegrees",
                                                             "ProcessIds"};

/// The usage of the one column of a table that is a legacy file's lookup table.
inline constexpr const char* lookup_table_usage = "LookupTable";

/// An attribute with a row for each item, all of one length unless it is text.
struct VtkArray {
  const Attribute* source;
  std::string name;
  std::string usage;

  std::size_t components() const;
};

struct VtkArrays {
  std::vector<VtkArray> on_points, on_cells, on_mesh;
  std::deque<Attribute> converted;
};

/// Reports what has no place. With `marks_roles`, normals and the like from other formats get their usage.
VtkArrays lay_out_vtk(const MeshData& mesh, bool marks_roles, Destination& to);

/// Gives the attributes that were read their roles, and turns those that stand for groups back into groups.
void interpret_vtk_arrays(MeshData& mesh);

/// `bytes` as rows of `components` strings each. Nothing if they are not whole rows.
std::optional<Attribute> text_attribute(std::string name, HostVector<std::uint8_t> bytes,
                                        std::size_t components);

/// Eight to a byte, the first in the highest bit.
HostVector<std::uint8_t> unpack_bits(std::span<const std::uint8_t> bytes, std::size_t count);
HostVector<std::uint8_t> pack_bits(std::span<const std::uint8_t> bits);

/// VTK keeps the range of each array among its information. It would go stale, and VTK finds it again.
inline bool is_cached_range(std::string_view key) { return key.contains("_RANGE"); }

}  // namespace weft::io
