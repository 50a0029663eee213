#pragma once

#include <deque>
#include <string>

#include "io/destination.hpp"

namespace weft::io {

/// Writes the arrays of a VTK XML file in one of the ways that it can store them.
class XmlOutput {
 public:
  struct Array {
    std::string attributes;  ///< All but `format` and `offset`, each after a space.
    std::string children;
    ScalarType type;
    const void* values;  ///< They must last until `finish`.
    std::size_t count;
    std::size_t line_length = 6;
  };

  XmlOutput(Destination& to, const VtuStorage& storage) : to_(to), storage_(storage) {}

  /// What the root element must say about the storage.
  std::string root_attributes() const;
  void write(const Array& array);
  /// Writes the appended data, if there is any.
  void finish();

 private:
  struct Encoded {
    std::string header;
    std::string_view data;
    HostVector<char> swapped, compressed;
  };

  void encode(const Array& array, Encoded& encoded) const;
  void emit(const Encoded& encoded) const;
  bool is_raw() const { return storage_.appended && storage_.raw; }
  bool is_compressed() const { return storage_.compression != Compression::none; }

  Destination& to_;
  VtuStorage storage_;
  std::deque<Encoded> appended_;
  std::size_t offset_ = 0;
};

}  // namespace weft::io
