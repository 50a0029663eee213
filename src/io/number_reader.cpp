#include "io/number_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace weft::io {
namespace {

bool is_gap(char c) { return static_cast<unsigned char>(c) <= ' '; }

/// Counts in blocks that a byte can count, which compilers turn into vector instructions.
std::size_t count_word_starts(std::string_view text) {
  constexpr std::size_t block = 240;
  std::size_t words = text.empty() || is_gap(text[0]) ? 0 : 1, at = 1;
  const auto starts_at = [&](std::size_t i) {
    return (is_gap(text[i]) ? 0 : 1) & (is_gap(text[i - 1]) ? 1 : 0);
  };
  for (; at + block <= text.size(); at += block) {
    std::uint8_t in_block = 0;
    for (std::size_t i = 0; i < block; ++i) in_block += starts_at(at + i);
    words += in_block;
  }
  for (; at < text.size(); ++at) words += starts_at(at);
  return words;
}

}  // namespace

NumberReader::NumberReader(const Cpu& cpu, InputFile& file, std::string_view text, bool hash_comments)
    : cpu_(cpu),
      file_(&file),
      end_(text.data() + text.size()),
      syntax_{.hash_comments = hash_comments, .ignore_lines = true},
      text_(file, text, syntax_) {}

void NumberReader::require(std::uint64_t count, RecordSize size, std::string_view what) const {
  const std::size_t left = rest().size();
  const std::size_t most = is_text() ? (left + 1) / 2 / std::max<std::size_t>(size.numbers, 1)
                                     : left / std::max<std::size_t>(size.bytes, 1);
  if (count > most)
    fail(fmt::format("unexpected end of {}: {} bytes are left, which cannot hold {} {}",
                     end_ == file_->end() ? "file" : "data", left, count, what));
}

std::vector<std::pair<const char*, std::size_t>> NumberReader::index_words(const char* stop) const {
  constexpr std::ptrdiff_t piece_bytes = 64 << 10;
  std::vector<std::pair<const char*, std::size_t>> index{{text_.position(), 0}};
  while (index.back().first < stop) {
    const char* cut = index.back().first + std::min(piece_bytes, stop - index.back().first);
    if (cut < end_ && *cut != '$')
      cut = std::find_if(cut, end_, syntax_.hash_comments ? is_line_end : is_gap);
    index.emplace_back(cut, 0);
  }
  cpu_.for_ranges(index.size() - 1, 1, [&](std::size_t piece, std::size_t /*end*/) {
    const std::string_view text(index[piece].first, index[piece + 1].first);
    std::size_t words = 0;
    if (syntax_.hash_comments && text.contains('#'))
      for (Scanner in(*file_, text, syntax_); in.more(); in.word()) ++words;
    else
      words = count_word_starts(text);
    index[piece + 1].second = words;
  });
  for (std::size_t piece = 1; piece < index.size(); ++piece) index[piece].second += index[piece - 1].second;
  return index;
}

std::size_t NumberReader::words_before(const char* stop) const { return index_words(stop).back().second; }

/// Counting words is much faster than reading them. It tells each thread which records start in its piece.
void NumberReader::text_records(std::size_t count, std::size_t numbers, const Run<Scanner>& run) {
  constexpr std::size_t few_numbers = 16384, largest_window = 64 << 20;
  std::size_t done = 0, bytes_each = 7;  // a guess at first, and then what the last window had
  while (cpu_.threads() > 1 && (count - done) * numbers > few_numbers && !text_.done()) {
    const std::size_t window =
        std::min({(count - done) * numbers * bytes_each, largest_window, rest().size()});
    const auto index = index_words(text_.position() + window);
    bytes_each = std::min<std::size_t>(window / (index.back().second + 1) + 2, 256);
    const auto first_row = [&](std::size_t piece) {
      return std::min(count, done + (index[piece].second + numbers - 1) / numbers);
    };
    const std::size_t last_row = first_row(index.size() - 1);
    const char* reached = index.back().first;
    cpu_.for_ranges(index.size() - 1, 1, [&](std::size_t piece, std::size_t next) {
      if (first_row(piece) == first_row(next)) return;
      Scanner in(*file_, {index[piece].first, end_}, syntax_);
      for (std::size_t word = index[piece].second; word % numbers != 0; ++word) in.word();
      run(in, first_row(piece), first_row(next));
      if (first_row(next) == last_row) reached = in.position();
    });
    text_.move_to(reached);
    file_->passed(reached);
    done = last_row;
  }
  run(text_, done, count);
}

void NumberReader::binary_records(std::size_t count, std::size_t bytes, const Run<BinaryCursor>& run) {
  const char* start = text_.position();
  cpu_.for_ranges(count, (1 << 20) / std::max<std::size_t>(bytes, 1) + 1,
                  [&](std::size_t begin, std::size_t end) {
                    BinaryCursor in{file_, start + begin * bytes, encoding_ == Encoding::binary_big_endian};
                    run(in, begin, end);
                  });
  text_.move_to(start + count * bytes);
  file_->passed(text_.position());
}

Values NumberReader::array(ScalarType type, std::uint64_t count) {
  return visit_type(type, [&]<class T>(T) {
    require(count, {1, sizeof(T)}, "numbers");
    HostVector<T> numbers(count);
    records(count, {1, sizeof(T)}, [to = numbers.data()](auto& in, std::size_t i) { to[i] = take<T>(in); });
    return Values(std::move(numbers));
  });
}

void NumberReader::fail(const std::string& cause) const {
  if (is_text()) text_.fail(cause);
  file_->fail_at_byte(text_.position(), cause);
}

void NumberReader::fail_in_array(const char* start, std::size_t position, std::size_t bytes,
                                 const std::string& cause) const {
  if (!is_text()) file_->fail_at_byte(start + position * bytes, cause);
  Scanner in(*file_, {start, end_}, syntax_);
  for (std::size_t word = 0; word < position; ++word) in.word();
  in.more();
  in.fail(cause);
}

}  // namespace weft::io
