#pragma once

#include "io/number_reader.hpp"

namespace weft::io {

/// Reads the arrays of a legacy VTK file. Each call starts where the words before the data have been read.
class LegacyArrays {
 public:
  explicit LegacyArrays(NumberReader& in) : in_(in), text_(in.text()) {}

  ScalarType type_of(std::string_view word) const;
  /// Goes to the data, and returns where it starts.
  const char* start_data();
  /// An array of the type that `type` names, and its metadata.
  Attribute read(std::string_view name, std::string_view type, std::uint64_t rows, std::uint64_t components);
  /// Colours are bytes in binary, and from 0 to 1 in text.
  Attribute read_colors(std::string_view name, std::uint64_t rows, std::uint64_t components);
  void read_metadata(Attribute& array, std::size_t components);

 private:
  HostVector<std::uint8_t> read_strings(std::uint64_t count);
  std::uint64_t count_numbers(std::uint64_t rows, std::uint64_t components) const;

  NumberReader& in_;
  Scanner& text_;
};

}  // namespace weft::io
