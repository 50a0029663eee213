#pragma once

#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "io/input_file.hpp"

namespace weft::io {

/// In the order of `ScalarType`.
inline constexpr std::array<std::string_view, 10> vtu_types{
    "Int8", "UInt8", "Int16", "UInt16", "Int32", "UInt32", "Int64", "UInt64", "Float32", "Float64"};

/// The elements of a VTK XML file. Its data is nearly all of its size, and need not even be text, so the XML
/// parser sees only the first character of each array. The rest is read from the file itself.
class VtkXml {
 public:
  explicit VtkXml(const InputFile& file);

  const pugi::xml_document& document() const { return document_; }
  /// The numbers inside an array's element.
  std::string_view data_of(pugi::xml_node array) const;
  /// All that follows the '_' of the appended data.
  std::string_view appended() const { return appended_; }

  [[noreturn]] void fail(pugi::xml_node node, const std::string& cause) const;
  /// An attribute that must be a whole number, if it is there.
  std::optional<std::uint64_t> count(pugi::xml_node node, const char* attribute) const;

 private:
  const char* in_file(std::ptrdiff_t offset) const;

  const InputFile& file_;
  std::vector<std::pair<std::size_t, const char*>>
      stretches_;  ///< Where each starts in the outline and the file.
  std::string_view appended_;
  pugi::xml_document document_;
};

/// Text that stays text in an attribute or between tags. Bytes that are not UTF-8 are taken as Latin-1.
std::string xml_escape(std::string_view text, std::string_view special = "<>&\"");

}  // namespace weft::io
