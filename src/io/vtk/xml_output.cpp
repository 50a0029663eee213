#include "io/vtk/xml_output.hpp"

#include <fmt/core.h>

#include "io/in_order.hpp"
#include "io/number_writer.hpp"
#include "io/vtk/base64.hpp"
#include "io/vtk/codecs.hpp"

namespace weft::io {

std::string XmlOutput::root_attributes() const {
  std::string text = fmt::format(R"( byte_order="{}")",
                                 to_.encoding == Encoding::binary_big_endian ? "BigEndian" : "LittleEndian");
  if (storage_.wide_headers) text += R"( header_type="UInt64")";
  if (is_compressed() && to_.encoding != Encoding::ascii)
    text += fmt::format(R"( compressor="{}")",
                        vtk_compressors.at(static_cast<std::size_t>(storage_.compression)));
  return text;
}

void XmlOutput::encode(const Array& array, Encoded& encoded) const {
  constexpr std::size_t block_size = 1 << 17;
  const bool big_endian = to_.encoding == Encoding::binary_big_endian;
  const auto put = [&](std::uint64_t number) {
    const std::size_t size = storage_.wide_headers ? 8 : 4;
    if (size == 4 && number > max_count)
      throw ArgumentError("an array is too large for 32-bit headers: write it compressed");
    for (std::size_t k = 0; k < size; ++k)
      encoded.header += static_cast<char>(number >> 8 * (big_endian ? size - 1 - k : k));
  };
  std::string_view bytes(static_cast<const char*>(array.values), array.count * size_of(array.type));
  if (big_endian) {
    encoded.swapped.resize(bytes.size());
    visit_type(array.type, [&]<class T>(T) {
      for_each(to_.writer.cpu(), array.count, [&](std::size_t i) {
        copy_number<sizeof(T)>(&encoded.swapped[i * sizeof(T)], &bytes[i * sizeof(T)], true);
      });
    });
    bytes = {encoded.swapped.data(), bytes.size()};
  }
  encoded.data = bytes;
  if (!is_compressed()) return put(bytes.size());

  const std::size_t blocks = (bytes.size() + block_size - 1) / block_size;
  put(blocks);
  put(block_size);
  put(blocks == 0 ? 0 : bytes.size() - (blocks - 1) * block_size);
  in_order(
      to_.writer.cpu(), blocks, HostVector<char>(),
      [&](std::size_t block, HostVector<char>& part) {
        compress(storage_.compression, bytes.substr(block * block_size, block_size), part);
      },
      [&](std::size_t block, const HostVector<char>& part) {
        put(part.size());
        append(encoded.compressed, part, blocks - block);
      });
  encoded.data = {encoded.compressed.data(), encoded.compressed.size()};
}

/// In base64, the header of compressed data is a stream of its own.
void XmlOutput::emit(const Encoded& encoded) const {
  if (is_raw()) {
    to_.writer.text(encoded.header);
    to_.writer.text(encoded.data);
    return;
  }
  if (is_compressed()) write_base64(to_.writer, encoded.header);
  write_base64(to_.writer, is_compressed() ? "" : encoded.header, encoded.data);
}

void XmlOutput::write(const Array& array) {
  const std::string start = "<DataArray" + array.attributes, end = array.children + "</DataArray>\n";
  if (to_.encoding == Encoding::ascii) {
    to_.writer.text(start + " format=\"ascii\">\n");
    write_values(to_, array.type, array.values, array.count, array.line_length);
    to_.writer.text(end);
  } else if (storage_.appended) {
    Encoded& encoded = appended_.emplace_back();
    encode(array, encoded);
    to_.writer.text(fmt::format("{} format=\"appended\" offset=\"{}\">{}", start, offset_, end));
    const std::size_t header = encoded.header.size(), data = encoded.data.size();
    offset_ += is_raw()          ? header + data
               : is_compressed() ? base64_size(header) + base64_size(data)
                                 : base64_size(header + data);
  } else {
    Encoded encoded;
    encode(array, encoded);
    to_.writer.text(start + " format=\"binary\">\n");
    emit(encoded);
    to_.writer.text('\n' + end);
  }
}

void XmlOutput::finish() {
  if (appended_.empty()) return;
  to_.writer.text(fmt::format("<AppendedData encoding=\"{}\">\n_", is_raw() ? "raw" : "base64"));
  for (const Encoded& encoded : appended_) emit(encoded);
  to_.writer.text("\n</AppendedData>\n");
}

}  // namespace weft::io
