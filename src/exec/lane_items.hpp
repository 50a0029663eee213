#pragma once

// A vector's worth of consecutive items at a time, in the quickest way that the layout allows.

#include "exec/lane_access.hpp"
#include "exec/triples.hpp"

namespace weft::detail {

/// Whether each of three components lies in runs of whole vectors.
template <class Number, class T, int N>
bool has_runs_of(const Field<T, N>& field) {
  return field.width == 3 && (field.skip == 0 || (std::size_t{1} << field.shift) >= lane_count<Number>);
}

/// For a field that has such runs. `first` is a multiple of the width.
template <class Number, class T, int N>
Vec3<Number> load_runs(const Field<T, N>& field, std::size_t first) {
  const auto run = [&](int c) { return load_vector<Number>(field.component[c] + field.offset(first)); };
  return {run(0), run(1), run(2)};
}

template <class Number, class T, int N>
void store_runs(const Field<T, N>& field, std::size_t first, const Vec3<Number>& items) {
  WEFT_UNROLL
  for (int c = 0; c < 3; ++c) store_vector(field.component[c] + field.offset(first), items[c]);
}

/// Like `with_simd`, but with narrow vectors if only those fit the field's runs.
template <class T, int N, class Body>
auto with_simd_for(const Field<T, N>& field, const Body& body) {
  using Scalar = std::remove_const_t<T>;
  const bool is_narrow = has_runs_of<Lanes<Scalar, 16>>(field) && !has_runs_of<Lanes<Scalar, 32>>(field);
  return is_narrow ? run_narrow(body) : with_simd(body);
}

template <class Number>
class LaneReader {
  using T = ScalarOf<Number>;

 public:
  template <class Stored>
  explicit LaneReader(const Field<Stored>& field)
      : field_{vec_cast<const T*>(field.component), field.size, field.skip, field.shift, field.width},
        packed_(is_packed(field)),
        in_runs_(has_runs_of<Number>(field)) {}

  /// `first` is a multiple of the width.
  Vec3<Number> load(std::size_t first) const {
    if (packed_) return Triples<Number>::load(field_.component[0] + 3 * first);
    if (in_runs_) return load_runs<Number>(field_, first);
    return gather<Number>([&](int lane) { return AnyItems<const T>{field_}.load(first + lane); });
  }

 private:
  Field<const T> field_;
  bool packed_;
  bool in_runs_;
};

enum class Output { cached, not_cached };

/// For items of three components.
template <class Number>
class LaneWriter {
  using T = ScalarOf<Number>;
  static constexpr int width = lane_count<Number>;
  static constexpr std::size_t cached_bytes = 16 << 20;  // a larger output would not stay in cache

 public:
  explicit LaneWriter(const Field<T>& field, Output output = Output::not_cached)
      : field_(field),
        packed_(is_packed(field)),
        in_records_(field.width == 3 && field.interleaved()),
        in_runs_(has_runs_of<Number>(field)),
        streams_(output == Output::not_cached && is_wide(field) &&
                 field.size * sizeof(Vec3<T>) > cached_bytes) {}
  LaneWriter(const LaneWriter&) = delete;
  LaneWriter& operator=(const LaneWriter&) = delete;
  ~LaneWriter() { finish_streaming(); }

  /// `first` is a multiple of the width.
  void store(std::size_t first, const Vec3<Number>& items) const {
    if (packed_) {
      T* to = field_.component[0] + 3 * first;
      const Vec3<Number> parts = Triples<Number>::interleaved(items);
      WEFT_UNROLL
      for (int i = 0; i < 3; ++i) put(to + i * width, parts[i]);
    } else if (in_records_) {
      const auto records = Records<Number>::of({items[0], items[1], items[2], items[2]});
      const std::ptrdiff_t stride = field_.skip + 1;
      T* to = field_.component[0] + field_.offset(first);
      WEFT_UNROLL
      for (int lane = 0; lane < width; ++lane, to += stride) {
        const auto record = records.record(lane);
        store_vector(to, __builtin_shufflevector(record, record, 0, 1));
        to[2] = record[2];
      }
    } else if (in_runs_) {
      store_runs(field_, first, items);
    } else {
      WEFT_UNROLL
      for (int lane = 0; lane < width; ++lane) AnyItems<T>{field_}.store(first + lane, lane_of(items, lane));
    }
  }

 private:
  void put(T* to, const Number& values) const {
    if (streams_)
      stream_store(to, values);
    else
      store_vector(to, values);
  }

  Field<T> field_;
  bool packed_;
  bool in_records_;
  bool in_runs_;
  bool streams_;
};

}  // namespace weft::detail
