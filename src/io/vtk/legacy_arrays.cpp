#include "io/vtk/legacy_arrays.hpp"

#include <fmt/core.h>

#include "io/escape.hpp"
#include "io/vtk/arrays.hpp"
#include "io/vtk/legacy_format.hpp"

namespace weft::io {

ScalarType LegacyArrays::type_of(std::string_view word) const {
  if (word.empty()) text_.fail_missing("the type of an array");
  for (std::size_t t = 0; t < vtk_legacy_types.size(); ++t) {
    const auto type = static_cast<ScalarType>(t);
    if (same_word(word, vtk_legacy_types[t]) || same_word(word, "vtktype" + std::string(name_of(type))))
      return type;
  }
  if (same_word(word, "signed_char")) return ScalarType::int8;
  if (same_word(word, "long")) return ScalarType::int64;
  if (same_word(word, "unsigned_long")) return ScalarType::uint64;
  if (same_word(word, "vtkIdType")) return ScalarType::int32;
  text_.fail_word(word, "is not a type of number");
}

const char* LegacyArrays::start_data() {
  if (!in_.is_text()) text_.next_line();
  return text_.position();
}

std::uint64_t LegacyArrays::count_numbers(std::uint64_t rows, std::uint64_t components) const {
  constexpr std::uint64_t most_components = 1 << 16;
  if (components == 0 || components > most_components)
    text_.fail(fmt::format("'{}' is not a count of components from 1 to {}", components, most_components));
  if (rows > max_count) text_.fail(fmt::format("'{}' is more rows than the limit of {}", rows, max_count));
  return rows * components;
}

/// In binary, the top two bits of a string's length say whether it takes 8, 4, 2 or 1 bytes.
HostVector<std::uint8_t> LegacyArrays::read_strings(std::uint64_t count) {
  HostVector<std::uint8_t> bytes;
  if (in_.is_text()) text_.next_line();
  for (; count > 0; --count) {
    if (text_.done()) text_.fail_missing("all the strings that were declared");
    std::string string;
    if (in_.is_text()) {
      string = percent_unescape(text_.rest_of_line());
      text_.next_line();
    } else {
      const auto lead = in_.one<std::uint8_t>();
      std::uint64_t length = lead & 0x3F;
      for (int more = (8 >> (lead >> 6)) - 1; more > 0; --more)
        length = length << 8 | in_.one<std::uint8_t>();
      in_.require(length, {1, 1}, "characters");
      string = in_.rest().substr(0, length);
      text_.move_to(text_.position() + length);
    }
    bytes.insert(bytes.end(), string.begin(), std::ranges::find(string, '\0'));
    bytes.push_back(0);
  }
  return bytes;
}

Attribute LegacyArrays::read(std::string_view name, std::string_view type, std::uint64_t rows,
                             std::uint64_t components) {
  const bool is_text = same_word(type, "string") || same_word(type, "utf8_string"),
             is_bits = same_word(type, "bit");
  const ScalarType stored = is_text || is_bits ? ScalarType::uint8 : type_of(type);
  const std::uint64_t count = count_numbers(rows, components);
  start_data();
  Attribute array;
  if (is_text) {
    array = text_attribute("", read_strings(count), components).value_or(Attribute());
  } else if (is_bits && !in_.is_text()) {
    array = Attribute(
        "", unpack_bits(std::get<HostVector<std::uint8_t>>(in_.array(stored, (count + 7) / 8)), count),
        components);
  } else {
    array = Attribute("", in_.array(stored, count), components);
  }
  array.name = percent_unescape(name);
  array.details.stored_as = is_bits ? "bit" : same_word(type, "vtkIdType") ? "vtkIdType" : "";
  read_metadata(array, components);
  return array;
}

Attribute LegacyArrays::read_colors(std::string_view name, std::uint64_t rows, std::uint64_t components) {
  Attribute colors = read(name, in_.is_text() ? "double" : "unsigned_char", rows, components);
  colors.details.stored_as = "color";
  return colors;
}

/// A blank line ends it, though the name of a component may be blank too.
void LegacyArrays::read_metadata(Attribute& array, std::size_t components) {
  if (!same_word(text_.peek(), "METADATA")) return;
  text_.word();
  const auto next_line = [&] {
    text_.next_line();
    return text_.rest_of_line();
  };
  std::vector<std::string>& entries = array.details.information;
  for (std::string_view line = next_line(); !line.empty(); line = next_line()) {
    if (same_word(line, "COMPONENT_NAMES")) {
      array.component_names.clear();
      while (array.component_names.size() < components && !text_.done())
        array.component_names.push_back(percent_unescape(next_line()));
      array.component_names.resize(components);
    } else if (line.starts_with("NAME ")) {
      entries.emplace_back(line);
    } else if (!entries.empty()) {
      entries.back() += '\n' + std::string(line);
    } else if (!line.starts_with("INFORMATION")) {
      text_.fail(quote(line) + " is no metadata: a blank line must come before it");
    }
  }
  std::erase_if(entries, is_cached_range);
}

}  // namespace weft::io
