#include "io/vtk/xml_arrays.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <charconv>
#include <sstream>
#include <utility>

#include "io/number_reader.hpp"
#include "io/reshape.hpp"
#include "io/vtk/arrays.hpp"
#include "io/vtk/base64.hpp"
#include "io/vtk/codecs.hpp"

namespace weft::io {
namespace {

bool is_text(pugi::xml_node array) {
  return same_word(array.attribute("format").as_string("ascii"), "ascii");
}

std::span<char> make_values(Values& values, ScalarType type, std::size_t bytes) {
  return visit_type(type, [&]<class T>(T) {
    return std::span(reinterpret_cast<char*>(values.emplace<HostVector<T>>(bytes / sizeof(T)).data()), bytes);
  });
}

}  // namespace

/// The bytes of one array, raw or in base64.
class XmlArrays::Source {
 public:
  Source(const XmlArrays& arrays, pugi::xml_node array, std::string_view data, bool is_raw)
      : arrays_(arrays),
        array_(array),
        raw_(data),
        is_raw_(is_raw),
        base64_(arrays.cpu_, arrays.file_, data) {}

  const char* position() const { return is_raw_ ? raw_.data() : base64_.position(); }

  void require(std::uint64_t count, std::size_t size) const {
    if (count > (is_raw_ ? raw_.size() : base64_.most_bytes()) / size)
      arrays_.xml_.fail(
          array_, fmt::format("unexpected end of the data: the header of this array claims {} {}", count,
                              size == 1 ? "bytes" : "blocks"));
  }

  void read(std::span<char> to) {
    if (is_raw_)
      arrays_.cpu_.copy_bytes(to.data(), view(to.size()).data(), to.size());
    else
      base64_.read(to.data(), to.size());
  }

  /// It lasts until the next call.
  std::string_view view(std::uint64_t count) {
    require(count, 1);
    if (is_raw_) return std::exchange(raw_, raw_.substr(count)).substr(0, count);
    decoded_.resize(count);
    base64_.read(decoded_.data(), count);
    return {decoded_.data(), count};
  }

  std::uint64_t header_number() {
    return arrays_.origin_.vtu.wide_headers
               ? load_number<std::uint64_t>(start_of(view(8)), arrays_.big_endian_)
               : load_number<std::uint32_t>(start_of(view(4)), arrays_.big_endian_);
  }

 private:
  const XmlArrays& arrays_;
  pugi::xml_node array_;
  std::string_view raw_;
  bool is_raw_;
  Base64Reader base64_;
  HostVector<char> decoded_;
};

XmlArrays::XmlArrays(const Cpu& cpu, InputFile& file, const VtkXml& xml, Origin& origin)
    : cpu_(cpu), file_(file), xml_(xml), origin_(origin) {
  const pugi::xml_node root = xml.document().document_element();
  big_endian_ = same_word(root.attribute("byte_order").value(), "BigEndian");
  origin.vtu.wide_headers = same_word(root.attribute("header_type").value(), "UInt64");
  origin.vtu.raw = same_word(root.child("AppendedData").attribute("encoding").value(), "raw");
  const std::string_view compressor = root.attribute("compressor").value();
  const auto* known = std::ranges::find(vtk_compressors, compressor);
  if (known == vtk_compressors.end())
    xml.fail(root, quote(compressor) + " is not a compressor that Weft knows");
  origin.vtu.compression = static_cast<Compression>(known - vtk_compressors.begin());
}

ScalarType XmlArrays::type_of(pugi::xml_node array) const {
  const std::string_view name = array.attribute("type").value();
  if (name == "String" || name == "Bit") return ScalarType::uint8;
  const auto* known =
      std::ranges::find_if(vtu_types, [&](std::string_view type) { return same_word(type, name); });
  if (known == vtu_types.end()) xml_.fail(array, quote(name) + " is not a type of number");
  return static_cast<ScalarType>(known - vtu_types.begin());
}

FailAt XmlArrays::failure_in(pugi::xml_node array) const {
  return [this, array](std::size_t position, const std::string& cause) {
    if (!is_text(array)) xml_.fail(array, fmt::format("number {} of this array: {}", position, cause));
    const std::string_view data = xml_.data_of(array);
    NumberReader(cpu_, file_, data).fail_in_array(start_of(data), position, 0, cause);
  };
}

/// The header is the count of blocks, their size and that of the last when inflated, and then the size of
/// each.
Values XmlArrays::inflate(pugi::xml_node array, Source& source, ScalarType type,
                          std::optional<std::uint64_t> count) {
  const Compression compression = origin_.vtu.compression;
  const std::uint64_t blocks = source.header_number(), block_size = source.header_number(),
                      last_size = source.header_number();
  source.require(blocks, 4);
  std::vector<std::uint64_t> starts{0}, inflated_starts{0};
  for (std::uint64_t block = 0; block < blocks; ++block) {
    const std::uint64_t size = source.header_number(),
                        inflated = block + 1 == blocks && last_size != 0 ? last_size : block_size;
    source.require(size, 1);
    source.require(starts.emplace_back(starts.back() + size), 1);
    if (inflated > size * highest_ratio(compression))
      xml_.fail(array,
                fmt::format("a block of {} bytes cannot inflate to the {} that it claims", size, inflated));
    inflated_starts.push_back(inflated_starts.back() + inflated);
  }
  const std::uint64_t bytes = inflated_starts.back();
  if (bytes % size_of(type) != 0 || (count && bytes / size_of(type) != *count))
    xml_.fail(array, fmt::format("this array has {} bytes, but needs {} numbers of {}", bytes,
                                 count.value_or(0), size_of(type)));
  const std::string_view data = source.view(starts.back());
  Values values;
  const std::span<char> to = make_values(values, type, bytes);
  cpu_.for_ranges(blocks, 1, [&](std::size_t block, std::size_t next) {
    const std::span<char> place =
        to.subspan(inflated_starts[block], inflated_starts[next] - inflated_starts[block]);
    if (!place.empty() &&
        !decompress(compression, data.substr(starts[block], starts[next] - starts[block]), place))
      xml_.fail(
          array,
          fmt::format("block {} of this array is damaged, or does not inflate to the {} bytes that it claims",
                      block, place.size()));
  });
  return values;
}

Values XmlArrays::binary_numbers(pugi::xml_node array, ScalarType type, std::optional<std::uint64_t> count) {
  const std::string_view format = array.attribute("format").value();
  const bool is_appended = same_word(format, "appended");
  if (!is_appended && !same_word(format, "binary"))
    xml_.fail(array, quote(format) + " is not 'ascii', 'binary' or 'appended'");
  const std::uint64_t offset = is_appended ? xml_.count(array, "offset").value_or(0) : 0;
  if (is_appended && offset >= xml_.appended().size())
    xml_.fail(array, fmt::format("unexpected end of file before offset {} of the appended data", offset));
  origin_.encoding = big_endian_ ? Encoding::binary_big_endian : Encoding::binary;
  origin_.vtu.appended = origin_.vtu.appended || is_appended;
  Source source(*this, array, is_appended ? xml_.appended().substr(offset) : xml_.data_of(array),
                is_appended && origin_.vtu.raw);
  const char* start = source.position();

  Values values;
  if (origin_.vtu.compression != Compression::none) {
    values = inflate(array, source, type, count);
  } else {
    // Like VTK, take the numbers that are needed: some programs count the header or the base64 in the size.
    const std::uint64_t stated = source.header_number() / size_of(type), wanted = count.value_or(stated);
    if (stated < wanted)
      xml_.fail(array, fmt::format("this array has {} numbers, but needs {}", stated, wanted));
    source.require(wanted * size_of(type), 1);
    source.read(make_values(values, type, wanted * size_of(type)));
  }
  bytes_read_ += source.position() - start;
  if (bytes_read_ > 4 * file_.bytes().size())
    xml_.fail(array, "the arrays overlap: together they are far larger than the file");
  file_.passed(source.position());
  if (big_endian_)
    std::visit(
        [&]<class T>(HostVector<T>& numbers) {
          for_each(cpu_, numbers.size(),
                   [&](std::size_t i) { copy_number<sizeof(T)>(&numbers[i], &numbers[i], true); });
        },
        values);
  return values;
}

Values XmlArrays::numbers(pugi::xml_node array, std::optional<std::uint64_t> count,
                          std::optional<ScalarType> text_type) {
  const ScalarType type = type_of(array);
  if (count == 0) return empty_values(type);
  if (!is_text(array)) return binary_numbers(array, type, count);
  const std::string_view data = xml_.data_of(array);
  NumberReader in(cpu_, file_, data);
  Values values =
      in.array(text_type.value_or(type), count ? *count : in.words_before(data.data() + data.size()));
  if (in.text().more())
    in.text().fail_word(in.text().position(),
                        fmt::format("comes after the {} numbers that this array needs", count_of(values)));
  return values;
}

HostVector<Index> XmlArrays::indices(pugi::xml_node array, std::optional<std::uint64_t> count,
                                     std::size_t limit) {
  const auto as_stored = [&] {
    return to_indices(cpu_, numbers(array, count, ScalarType::uint32), limit, failure_in(array));
  };
  if (is_text(array) || count == 0 || type_of(array) != ScalarType::int32) return as_stored();
  // Taken as unsigned, they need no copy. Only a fault has to be named with its sign.
  std::atomic<bool> has_fault = false;
  HostVector<Index> result =
      to_indices(cpu_, binary_numbers(array, ScalarType::uint32, count),
                 std::min<std::size_t>(limit, std::numeric_limits<std::int32_t>::max()),
                 [&](std::size_t, const std::string&) { has_fault = true; });
  return has_fault ? as_stored() : std::move(result);
}

Attribute XmlArrays::attribute(pugi::xml_node array, std::optional<std::uint64_t> rows) {
  constexpr std::uint64_t most_components = 1 << 16;
  const std::string name = array.attribute("Name").value(), type = array.attribute("type").value();
  const std::uint64_t components = xml_.count(array, "NumberOfComponents").value_or(1);
  if (components == 0 || components > most_components)
    xml_.fail(array,
              fmt::format("'{}' is not a count of components from 1 to {}", components, most_components));
  if (rows > max_count)
    xml_.fail(array, fmt::format("this array has more rows than the limit of {}", max_count));
  const std::optional<std::uint64_t> count = rows ? std::optional(*rows * components) : std::nullopt;
  std::optional<Attribute> result;
  if (type == "String") {
    // As text they are signed characters.
    const auto characters =
        std::visit([](const auto& v) { return HostVector<std::uint8_t>(v.begin(), v.end()); },
                   numbers(array, rows == 0 ? rows : std::nullopt, ScalarType::int16));
    result = text_attribute(name, characters, components);
  } else if (type == "Bit" && !is_text(array) && count) {
    result = Attribute(
        name, unpack_bits(std::get<HostVector<std::uint8_t>>(numbers(array, (*count + 7) / 8)), *count),
        components);
  } else if (Values values = numbers(array, count); count_of(values) % components == 0) {
    result = Attribute(name, std::move(values), components);
  }
  if (!result || result->rows.size() != rows.value_or(result->rows.size()))
    xml_.fail(array, "this array does not have the rows that it should");

  result->details.stored_as = type == "Bit" ? "bit" : array.attribute("IdType").as_bool() ? "vtkIdType" : "";
  for (const pugi::xml_attribute label : array.attributes()) {
    constexpr std::string_view lead = "ComponentName";
    const std::string_view key = label.name();
    std::size_t component = components;
    if (key.starts_with(lead))
      std::from_chars(start_of(key) + lead.size(), start_of(key) + key.size(), component);
    if (component >= components) continue;
    result->component_names.resize(components);
    result->component_names[component] = label.value();
  }
  for (const pugi::xml_node key : array.children("InformationKey")) {
    if (is_cached_range(key.attribute("name").value())) continue;
    std::ostringstream text;
    key.print(text, "", pugi::format_raw);
    result->details.information.push_back(text.str());
  }
  return std::move(*result);
}

}  // namespace weft::io
