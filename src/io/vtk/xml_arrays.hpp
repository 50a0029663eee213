#pragma once

#include "io/vtk/cells.hpp"
#include "io/vtk/xml.hpp"

namespace weft::io {

/// Reads the arrays of a VTK XML file, however they are stored, and notes in `origin` how that is.
class XmlArrays {
 public:
  XmlArrays(const Cpu& cpu, InputFile& file, const VtkXml& xml, Origin& origin);

  /// `count` numbers, or as many as there are. Text is read as `text_type`, if that is given.
  Values numbers(pugi::xml_node array, std::optional<std::uint64_t> count,
                 std::optional<ScalarType> text_type = {});
  /// The same, for integers from 0 to below `limit`.
  HostVector<Index> indices(pugi::xml_node array, std::optional<std::uint64_t> count, std::size_t limit);
  /// With its name and details.
  Attribute attribute(pugi::xml_node array, std::optional<std::uint64_t> rows);

  ScalarType type_of(pugi::xml_node array) const;
  /// Names the line of the number in text, and else that of the array.
  FailAt failure_in(pugi::xml_node array) const;

 private:
  class Source;

  Values binary_numbers(pugi::xml_node array, ScalarType type, std::optional<std::uint64_t> count);
  Values inflate(pugi::xml_node array, Source& source, ScalarType type, std::optional<std::uint64_t> count);

  Cpu cpu_;
  InputFile& file_;
  const VtkXml& xml_;
  Origin& origin_;
  bool big_endian_;
  std::size_t bytes_read_ = 0;
};

}  // namespace weft::io
