#include "io/vtk/base64.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <cstring>

#include "io/bytes.hpp"

namespace weft::io {
namespace {

constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::uint32_t not_base64 = 1U << 31;

/// What a character adds to the three bytes of its group, as they lie in memory, from each of its four
/// places.
constexpr auto contributions = [] {
  std::array<std::array<std::uint32_t, 256>, 4> tables{};
  for (std::size_t place = 0; place < 4; ++place) {
    tables[place].fill(not_base64);
    for (std::uint32_t value = 0; value < 64; ++value)
      tables[place][alphabet[value]] = std::byteswap(value << (26 - 6 * place));
  }
  return tables;
}();

/// The two characters for twelve bits.
constexpr auto pairs = [] {
  std::array<std::array<char, 2>, 4096> table{};
  for (std::size_t bits = 0; bits < table.size(); ++bits)
    table[bits] = {alphabet[bits / 64], alphabet[bits % 64]};
  return table;
}();

std::uint32_t decode_group(const char* text) {
  const auto at = [&](std::size_t place) {
    return contributions[place][static_cast<unsigned char>(text[place])];
  };
  return at(0) | at(1) | at(2) | at(3);
}

/// False if any character is padding, a blank or wrong.
bool decode_groups(const char* text, std::size_t groups, char* to) {
  std::uint32_t all = 0;
  for (; groups > 0; --groups, text += 4, to += 3) {
    const std::uint32_t bytes = decode_group(text);
    all |= bytes;
    if (groups > 1)
      std::memcpy(to, &bytes, 4);
    else
      std::memcpy(to, &bytes, 3);
  }
  return (all & not_base64) == 0;
}

char* encode(std::string_view bytes, char* out) {
  std::size_t at = 0;
  for (; at + 8 <= bytes.size(); at += 6, out += 8) {
    const auto bits = load_number<std::uint64_t>(&bytes[at], true);
    for (int k = 0; k < 4; ++k) std::memcpy(out + 2 * k, &pairs[bits >> (52 - 12 * k) & 4095], 2);
  }
  for (; at < bytes.size(); at += 3) {
    std::array<char, 4> group{};
    const std::size_t length = bytes.copy(group.data(), 3, at);
    const auto bits = load_number<std::uint32_t>(group.data(), true);
    for (std::size_t k = 0; k < 4; ++k) *out++ = k <= length ? alphabet[bits >> (26 - 6 * k) & 63] : '=';
  }
  return out;
}

}  // namespace

void Base64Reader::decode_next_group() {
  std::array<char, 4> group{'A', 'A', 'A', 'A'};
  std::size_t length = 0;
  for (std::size_t place = 0; place < 4 && !text_.empty(); text_.remove_prefix(1)) {
    const auto c = static_cast<unsigned char>(text_[0]);
    if (c <= ' ') continue;
    if (c != '=' && contributions[0][c] == not_base64)
      file_.fail_at_byte(start_of(text_), quote(text_.substr(0, 8)) + " is not base64");
    if (c != '=') group[length++] = text_[0];
    ++place;
  }
  if (length < 2) file_.fail_at_byte(start_of(text_), "unexpected end of the base64 data");
  const std::uint32_t bytes = decode_group(group.data());
  pending_.assign(reinterpret_cast<const char*>(&bytes), length - 1);
}

void Base64Reader::read(char* to, std::size_t count) {
  for (bool may_be_tidy = true; count > 0;) {
    const std::size_t groups = std::min(count / 3, text_.size() / 4);
    if (pending_.empty() && may_be_tidy && groups > 16 && decode_group(start_of(text_)) < not_base64) {
      std::atomic<bool> is_tidy = true;
      cpu_.for_ranges(groups, 1 << 16, [&](std::size_t begin, std::size_t end) {
        if (!decode_groups(&text_[4 * begin], end - begin, to + 3 * begin)) is_tidy = false;
      });
      may_be_tidy = false;
      if (!is_tidy) continue;
      text_.remove_prefix(4 * groups);
      to += 3 * groups;
      count -= 3 * groups;
      continue;
    }
    if (pending_.empty()) decode_next_group();
    const std::size_t taken = pending_.copy(to, count);
    pending_.erase(0, taken);
    to += taken;
    count -= taken;
  }
}

void write_base64(Writer& writer, std::string head, std::string_view body) {
  constexpr std::size_t record_bytes = 24;
  for (; head.size() % 3 != 0 && !body.empty(); body.remove_prefix(1)) head += body[0];
  std::string text(base64_size(head.size()), '\0');
  encode(head, text.data());
  writer.text(text);
  writer.records(
      (body.size() + record_bytes - 1) / record_bytes, [&](Bytes& out, std::size_t begin, std::size_t end) {
        const std::string_view bytes = body.substr(begin * record_bytes, (end - begin) * record_bytes);
        out.filled_to(encode(bytes, out.room(base64_size(bytes.size()))));
      });
}

}  // namespace weft::io
