#pragma once

// For formats in which each line that has words is one record.

#include <numeric>
#include <vector>

#include "io/scanner.hpp"

namespace weft::io {

/// Moves to the first word of the next line that has one.
inline bool find_record(Scanner& in) {
  while (!in.done() && !in.more()) in.next_line();
  return !in.done();
}

/// All that follows a '#' on each line of this text.
inline std::vector<Note> hash_comments_in(const InputFile& file, std::string_view text) {
  std::vector<Note> comments;
  for (std::size_t at = text.find('#'); at != std::string_view::npos; at = text.find('#', at)) {
    Scanner line(file, text.substr(at));
    comments.push_back({Note::Kind::comment, std::string(line.rest_of_line().substr(1))});
    at = line.position() - text.data();
  }
  return comments;
}

/// How many records come before each piece, and then the total.
inline std::vector<std::size_t> first_record_of_each(const Cpu& cpu, const InputFile& file,
                                                     const std::vector<std::string_view>& pieces,
                                                     Syntax syntax) {
  std::vector<std::size_t> first(pieces.size() + 1);
  cpu.for_ranges(pieces.size(), 1, [&](std::size_t piece, std::size_t /*end*/) {
    first[piece + 1] = Scanner(file, pieces[piece], syntax).count_records();
  });
  std::partial_sum(first.begin(), first.end(), first.begin());
  return first;
}

}  // namespace weft::io
