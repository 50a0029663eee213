#include <algorithm>
#include <vector>

#include "ops/face_lanes.hpp"
#include "ops/kernels.hpp"
#include "ops/star_sums.hpp"
#include "topology/stars.hpp"

namespace weft::detail {
namespace {

/// Each face is worked out once and added to its corners in the bin, which sums every star in order.
template <Weight W, class FaceAccess, class Points>
class BinSums {
  using T = typename Points::Scalar;
  using Row = Lanes<double, 32>;  // the `sum` and `bulk` of a NormalSum

 public:
  BinSums(const Stars<Host>::Bin& bin, const FaceAccess& faces, const Points& points)
      : first_(bin.first),
        size_(bin.size),
        faces_(faces),
        points_(points),
        rows_(Cpu(1), size_ + 4),
        exponents_(size_),
        latest_face_(is_polygon_access<FaceAccess> ? size_ : 0, max_count) {
    std::fill_n(rows_.data(), rows_.size(), Row{});
  }

  [[gnu::noinline]] void add_one(Index f) {
    const auto ids = faces_[f];
    const auto face = points_of(ids, points_);
    const Scaled<T> vector = face_vector(face);
    for (Index k = 0; k < ids.size(); ++k) {
      const Index v = ids[k] - first_;
      if (v >= size_) continue;
      Row& row = rows_.data()[v];
      NormalSum sum{{row[0], row[1], row[2]}, row[3], exponents_[v], 0};
      sum.add(
          corner_share(W, ids, face, vector, k, ids.size() > 3 && std::exchange(latest_face_[v], f) == f));
      row = Row{sum.sum[0], sum.sum[1], sum.sum[2], sum.bulk};
      exponents_[v] = sum.exponent;
      is_scaled_ |= sum.exponent != 0;
    }
  }

  /// Adds a vector's worth of faces.
  template <class Number>
  void add_several(const Index* numbers) {
    using Faces = FaceLanes<Number, FaceAccess>;
    constexpr int different = W == Weight::angle ? Faces::corners : 1;
    const Faces lanes(faces_, points_, [=](int lane) { return numbers[lane]; });
    Vec3<Number> vector = lanes.vector();
    const Number squared = dot(vector, vector);
    MaskOf<Number> trusted = in_range(squared);
    if (W != Weight::area) vector = unit(vector, squared);
    Row terms[different][Faces::width];
    WEFT_UNROLL
    for (int k = 0; k < different; ++k)
      to_rows(W == Weight::angle ? vector * lanes.angle(k, vector, trusted) : vector, terms[k]);

    Row* const rows = rows_.data();
    const bool all_trusted = all_lanes(trusted);
    for (int lane = 0; lane < Faces::width; ++lane) {
      if (is_scaled_ || (!all_trusted && !trusted[lane])) [[unlikely]] {
        add_one(numbers[lane]);
        continue;
      }
      WEFT_UNROLL
      for (int k = 0; k < Faces::corners; ++k) {
        const Index v = k == 3 && lanes.is_triangle[lane] ? max_count : lanes.vertices[k][lane] - first_;
        rows[lesser(v, size_ + k)] += terms[k % different][lane];  // rows past the bin take what is not its
      }
    }
  }

  template <int Bytes>
  void write(const Field<T>& normals) const {
    using Number = Lanes<T, Bytes>;
    using Wide = Lanes<double, Bytes>;
    constexpr Index width = lane_count<Number>;
    constexpr Index batch = 64;  // two short loops overlap their rounds better than one long one
    const LaneWriter<Number> writer(normals);
    for (Index first = 0; first < size_; first += batch) {
      const Index count = lesser(batch, size_ - first);
      double found[3][batch];
      for (Index i = 0; i < count; i += lane_count<Wide>) {
        const Vec<Wide, 4> sums = Records<Wide>::at([&](int lane) {
                                    return reinterpret_cast<const double*>(rows_.data() + first + i + lane);
                                  }).columns();
        const Vec3<Wide> normal = direction_above_noise<T>(Vec3<Wide>{sums[0], sums[1], sums[2]}, sums[3]);
        for (int c = 0; c < 3; ++c) store_vector(found[c] + i, normal[c]);
      }
      const auto rounded = [&](Index i) {
        return vec_cast<T>(Vec3<double>{found[0][i], found[1][i], found[2][i]});
      };
      Index i = 0;
      for (; i + width <= count; i += width)
        writer.store(first_ + first + i,
                     {rounded_lanes<Number>(found[0] + i), rounded_lanes<Number>(found[1] + i),
                      rounded_lanes<Number>(found[2] + i)});
      for (; i < count; ++i) AnyItems<T>{normals}.store(first_ + first + i, rounded(i));
    }
  }

 private:
  template <class Number>
  static Number rounded_lanes(const double* scalars) {
    return __builtin_convertvector(load_vector<Lanes<double, sizeof(double) * lane_count<Number>>>(scalars),
                                   Number);
  }

  template <class Number>
  static void to_rows(const Vec3<Number>& term, Row* rows) {
    const auto size = [](Number x) { return greater(x, -x); };
    const Number bulk = size(term[0]) + size(term[1]) + size(term[2]);
    const Records<Number> records = Records<Number>::of({term[0], term[1], term[2], bulk});
    WEFT_UNROLL
    for (int lane = 0; lane < lane_count<Number>; ++lane) {
      const auto record = records.record(lane);
      // g++ would split `__builtin_convertvector` in halves here.
      if constexpr (sizeof(T) == 8)
        rows[lane] = record;
      else
        rows[lane] = Row{record[0], record[1], record[2], record[3]};
    }
  }

  const Index first_;
  const Index size_;
  const FaceAccess faces_;
  const Points points_;
  bool is_scaled_ = false;
  Buffer<Row> rows_;
  std::vector<int> exponents_;
  std::vector<Index> latest_face_;
};

template <Weight W, int Bytes, class FaceAccess, class Points, class T>
void write_bin(const Stars<Host>::Bin& bin, const FaceAccess& faces, const Points& points,
               const Field<T>& normals) {
  using Number = Lanes<T, Bytes>;
  BinSums<W, FaceAccess, Points> sums(bin, faces, points);
  std::size_t i = 0;
  for (; i + lane_count<Number> <= bin.faces.size(); i += lane_count<Number>)
    sums.template add_several<Number>(&bin.faces[i]);
  for (; i < bin.faces.size(); ++i) sums.add_one(bin.faces[i]);
  sums.template write<Bytes>(normals);
}

}  // namespace

template <class T>
void write_star_normals(const Cpu& cpu, const Field<const T>& points, const FaceList& faces,
                        const Field<T>& normals, Weight weight) {
  const Stars<Host> stars = find_stars(cpu, faces);
  with_mesh(faces, points, [&](const auto& access, const auto& items) {
    with_weight(weight, [&](auto chosen) {
      stars.for_each_bin(cpu, [&](const Stars<Host>::Bin& bin) {
        with_simd([&](auto bytes) { write_bin<chosen, bytes>(bin, access, items, normals); });
      });
    });
  });
}

template void write_star_normals(const Cpu&, const Field<const float>&, const FaceList&, const Field<float>&,
                                 Weight);
template void write_star_normals(const Cpu&, const Field<const double>&, const FaceList&,
                                 const Field<double>&, Weight);

}  // namespace weft::detail
