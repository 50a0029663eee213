#include "io/vtk/xml_tags.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/vtk/xml.hpp"

namespace weft::io {

std::string_view vtu_type_name(ScalarType type) { return vtu_types.at(static_cast<std::size_t>(type)); }

bool is_bit_array(const Attribute& attribute) {
  return attribute.details.stored_as == "bit" && attribute.type() == ScalarType::uint8;
}

std::string array_attributes(const VtkArray& array, std::optional<std::size_t> rows) {
  const Attribute& source = *array.source;
  std::string attributes = fmt::format(R"( type="{}" Name="{}")",
                                       source.role == Role::text ? "String"
                                       : is_bit_array(source)    ? "Bit"
                                                                 : vtu_type_name(source.type()),
                                       xml_escape(array.name));
  if (array.components() > 1) attributes += fmt::format(R"( NumberOfComponents="{}")", array.components());
  if (rows) attributes += fmt::format(R"( NumberOfTuples="{}")", *rows);
  if (source.details.stored_as == "vtkIdType" && source.type() == ScalarType::int64)
    attributes += R"( IdType="1")";
  for (std::size_t c = 0; c < source.component_names.size() && array.components() > 1; ++c)
    if (!source.component_names[c].empty())
      attributes += fmt::format(R"( ComponentName{}="{}")", c, xml_escape(source.component_names[c]));
  return attributes;
}

std::string points_attributes(ScalarType type) {
  return fmt::format(R"( type="{}" Name="Points" NumberOfComponents="3")", vtu_type_name(type));
}

std::string usage_attributes(const std::vector<VtkArray>& arrays) {
  std::string usages;
  for (const std::string_view usage : vtk_usages)
    if (const auto array = std::ranges::find(arrays, usage, &VtkArray::usage); array != arrays.end())
      usages += fmt::format(R"( {}="{}")", usage, xml_escape(array->name));
  return usages;
}

}  // namespace weft::io
