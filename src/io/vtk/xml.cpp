#include "io/vtk/xml.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>

#include "io/scanner.hpp"

namespace weft::io {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// Just past the tag or comment that starts at `start`.
std::size_t end_of_tag(std::string_view text, std::size_t start) {
  if (text.substr(start).starts_with("<!--")) return std::min(text.find("-->", start), text.size() - 3) + 3;
  for (std::size_t at = start; (at = text.find_first_of(">\"'", at + 1)) != npos;) {
    if (text[at] == '>') return at + 1;
    at = text.find(text[at], at + 1);
    if (at == npos) break;
  }
  return text.size();
}

/// The length of the UTF-8 character of two bytes or more that `text` starts with, or 0.
std::size_t wide_character_length(std::string_view text) {
  const std::size_t length = std::countl_one(static_cast<unsigned char>(text[0]));
  if (length < 2 || length > 4 || length > text.size()) return 0;
  std::uint32_t code = text[0] & (0x7F >> length);
  for (const unsigned char next : text.substr(1, length - 1)) {
    if (next >> 6 != 2) return 0;
    code = code << 6 | (next & 0x3F);
  }
  const bool is_shortest = code >= std::array{0x80U, 0x800U, 0x10000U}[length - 2];
  return is_shortest && code <= 0x10FFFF && code >> 11 != 0x1B && code >> 1 != 0x7FFF ? length : 0;
}

}  // namespace

VtkXml::VtkXml(const InputFile& file) : file_(file), stretches_{{0, file.bytes().data()}} {
  const std::string_view text = file.bytes();
  std::string outline;
  bool is_in_array = false;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = std::min(text.find('<', at), text.size());
    const std::size_t kept =
        is_in_array ? std::min(text.find_first_not_of(" \t\r\n", at), start - 1) + 1 : start;
    outline += text.substr(at, kept - at);
    if (kept < start) stretches_.emplace_back(outline.size(), text.data() + start);
    if (start == text.size()) break;
    at = end_of_tag(text, start);
    const std::string_view tag = text.substr(start, at - start);
    outline += tag;
    is_in_array =
        tag.starts_with("<DataArray") || tag.starts_with("<Array") || tag.starts_with("</InformationKey");
    if (tag.starts_with("<AppendedData") && !tag.ends_with("/>")) {
      appended_ = text.substr(std::min(text.find('_', at), text.size() - 1) + 1);
      outline += "</AppendedData></VTKFile>";
      break;
    }
  }
  outline.resize(without_padding(outline).size());
  const pugi::xml_parse_result result = document_.load_buffer(
      outline.data(), outline.size(), pugi::parse_default | pugi::parse_comments, pugi::encoding_utf8);
  if (result) return;
  const bool is_cut_short =
      result.status != pugi::status_no_document_element && !outline.contains("</VTKFile");
  file.fail_on_line(
      in_file(result.offset),
      fmt::format("{}: {}", is_cut_short ? "unexpected end of file in the XML" : "this is not XML",
                  result.description()));
}

const char* VtkXml::in_file(std::ptrdiff_t offset) const {
  const std::size_t position = std::max<std::ptrdiff_t>(offset, 0);
  const auto& [start, source] =
      *(std::ranges::upper_bound(stretches_, position, {}, [](const auto& s) { return s.first; }) - 1);
  return source + std::min<std::size_t>(position - start, file_.end() - source);
}

std::string_view VtkXml::data_of(pugi::xml_node array) const {
  const pugi::xml_node text =
      array.find_child([](pugi::xml_node child) { return child.type() == pugi::node_pcdata; });
  const std::string_view rest(in_file((text.empty() ? array : text).offset_debug()), file_.end());
  return rest.substr(0, text.empty() ? 0 : rest.find('<'));
}

void VtkXml::fail(pugi::xml_node node, const std::string& cause) const {
  file_.fail_on_line(in_file(node.offset_debug()), cause);
}

std::optional<std::uint64_t> VtkXml::count(pugi::xml_node node, const char* attribute) const {
  const std::string_view text = trim(node.attribute(attribute).value());
  if (text.empty()) return std::nullopt;
  std::uint64_t value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || stop != text.data() + text.size())
    fail(node, fmt::format("{} is {}, which is not a count", attribute, quote(text)));
  return value;
}

std::string xml_escape(std::string_view text, std::string_view special) {
  std::string escaped;
  while (!text.empty()) {
    const auto c = static_cast<unsigned char>(text[0]);
    const std::size_t wide = wide_character_length(text);
    if (wide > 0 || (c >= ' ' && c <= '~' && !special.contains(c)))
      escaped += text.substr(0, std::max<std::size_t>(wide, 1));
    else
      escaped += c < ' ' && c != '\t' && !is_line_end(c)
                     ? " "
                     : fmt::format("&#{};", c);  // XML has no other controls
    text.remove_prefix(std::max<std::size_t>(wide, 1));
  }
  return escaped;
}

}  // namespace weft::io
