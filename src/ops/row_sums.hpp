#pragma once

// The sums of the normals in one bin of vertices, on the CPU.

#include <algorithm>
#include <vector>

#include "exec/lane_items.hpp"
#include "ops/face_lanes.hpp"
#include "ops/star_sums.hpp"
#include "topology/stars.hpp"

namespace weft::detail {

class RowSums {
 public:
  /// Rows past the bin take what is not its. With one for each corner, they do not wait for each other.
  static constexpr Index spare_rows = 8;

  explicit RowSums(const Stars<Host>::Bin& bin) : bin_(bin), rows_(Cpu(1), bin.size + spare_rows) {
    std::fill_n(rows_.data(), rows_.size(), SumRow{});
  }

  const Stars<Host>::Bin& bin() const { return bin_; }
  /// Terms with no exponent may be added to these directly, until a sum `is_scaled`.
  SumRow* rows() const { return rows_.data(); }
  bool is_scaled() const { return !exponents_.empty(); }

  /// For any face at any scale.
  template <Weight W, class FaceAccess, class Points>
  [[gnu::noinline, gnu::flatten]] void add_face(const FaceAccess& faces, const Points& points, Index f) {
    const auto ids = faces[f];
    const auto face = points_of(ids, points);
    const auto vector = face_vector(face);
    if (ids.size() > 3 && latest_face_.empty()) latest_face_.assign(bin_.size, max_count);
    const auto for_each_corner = [&, bin = bin_, latest = latest_face_.data()](const auto& visit) {
      for (Index k = 0; k < ids.size(); ++k)
        if (const Index row = bin.row_of(ids[k]); row < bin.size)
          visit(k, row, ids.size() > 3 && std::exchange(latest[row], f) == f);
    };
    if (W != Weight::angle && vector.exponent == 0 && !is_scaled()) [[likely]] {
      const NormalSum term = corner_share(W, ids, face, vector, 0, false);
      for_each_corner([&, all = rows()](Index /*k*/, Index row, bool again) {
        if (!again) add_to(all[row], term);
      });
    } else {
      for_each_corner(
          [&](Index k, Index row, bool again) { add(row, corner_share(W, ids, face, vector, k, again)); });
    }
  }

  template <class Number, class T>
  void write(const Field<T>& normals) const {
    constexpr Index width = lane_count<Number>;
    constexpr Index page = VertexPages::page;
    const LaneWriter<Number> writer(normals);
    for (Index first = 0; first < bin_.size; first += page) {
      const Index count = lesser(page, bin_.size - first);
      const Index vertex = bin_.vertex_at(first);
      Vec3<Number> found[page / width];  // two short loops overlap their rounds better than one long one
      MaskOf<Number> all_fit = Number{} == 0;
      for (Index i = 0; i < count / width; ++i) {
        const Vec<Number, 4> sums =
            Records<Number>::from([row = rows() + first + i * width](int lane) {
              return __builtin_convertvector(row[lane], typename Records<Number>::Record);
            }).columns();
        const Vec3<Number> sum{sums[0], sums[1], sums[2]};
        if (sizeof(T) == 4) all_fit &= fits_its_terms(sum, sums[3]);
        found[i] = direction_above_noise<T>(sum, sums[3]);
      }
      const Index in_lanes = all_lanes(all_fit) ? count / width : 0;
      for (Index i = 0; i < in_lanes; ++i) writer.store(vertex + i * width, found[i]);
      for (Index i = in_lanes * width; i < count; ++i)
        AnyItems<T>{normals}.store(vertex + i, sum_in(first + i).normal<T>());
    }
  }

 private:
  NormalSum sum_in(Index row) const {
    const SumRow& parts = rows()[row];
    return {{parts[0], parts[1], parts[2]}, parts[3], is_scaled() ? exponents_[row] : 0, 0};
  }

  static void add_to(SumRow& row, const NormalSum& term) {
    using Half = Lanes<double, 16>;  // without AVX, g++ would add a whole row through the stack
    auto* parts = reinterpret_cast<double*>(&row);
    store_vector(parts, load_vector<Half>(parts) + Half{term.sum[0], term.sum[1]});
    store_vector(parts + 2, load_vector<Half>(parts + 2) + Half{term.sum[2], term.bulk});
  }

  void add(Index row, const NormalSum& term) {
    if ((term.exponent == 0 || term.bulk == 0) && !is_scaled()) [[likely]]
      add_to(rows()[row], term);
    else
      add_scaled(row, term);
  }

  WEFT_COLD void add_scaled(Index row, NormalSum term) {
    exponents_.resize(bin_.size);
    NormalSum sum = sum_in(row);
    sum.add(term);
    rows()[row] = SumRow{sum.sum[0], sum.sum[1], sum.sum[2], sum.bulk};
    exponents_[row] = sum.exponent;
  }

  const Stars<Host>::Bin bin_;
  Buffer<SumRow> rows_;
  std::vector<int> exponents_;
  std::vector<Index> latest_face_;
};

}  // namespace weft::detail
