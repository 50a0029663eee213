// Each face is worked out once for each bin that it touches, and added to its corners there. That sums every
// star in order.

#include "ops/face_lanes.hpp"
#include "ops/kernels.hpp"
#include "ops/row_sums.hpp"

namespace weft::detail {
namespace {

template <class Ids, class Points>
void prefetch_points(const Ids& ids, const Points& points) {
  if (ids.size() >= 3)
    for (Index k = 0; k < 3; ++k) prefetch(points, ids[k]);
}

/// Faces wait here, so that each step is a short loop over many of them.
template <Weight W, class Number, class FaceAccess, class Points>
class FaceBatch {
  using T = typename Points::Scalar;
  static constexpr Index ids_at_once = RowSums::spare_rows;
  using Ids = Lanes<Index, ids_at_once * sizeof(Index)>;
  static constexpr int corners = is_polygon_access<FaceAccess> ? 4 : 3;
  static constexpr int different = W == Weight::angle ? corners : 1;
  static constexpr std::size_t width = lane_count<Number>;
  static constexpr std::size_t enough = 128;
  static constexpr std::size_t room = enough + CellGroup::room + ids_at_once;

 public:
  /// `ready` is empty, or from `area_vectors`.
  FaceBatch(const FaceAccess& faces, const Points& points, std::span<const Vec3<T>> ready, RowSums& sums)
      : faces_(faces), points_(points), ready_(ready), is_far_(sums.bin().pages.are_far()), sums_(sums) {}

  void add_bin() {
    std::size_t size = 0;
    const auto take_group = [&](CellGroup group) {
      size = take(group, size);
      if (size >= enough) add(std::exchange(size, 0));
    };
    sums_.bin().for_each_group(faces_, take_group, [&](CellGroup group) {
      if (is_ready()) return group.sample().for_each([&](Index f) { prefetch(&ready_[f]); });
      group.sample().for_each([&](Index f) { prefetch_points(faces_[f], points_); });
    });
    add(size);
  }

 private:
  bool is_ready() const { return W != Weight::angle && !ready_.empty(); }

  /// Returns the new size.
  std::size_t take(CellGroup group, std::size_t size) {
    const FaceAccess faces = faces_;
    if (const Index* packed = group.is_whole() ? packed_ids(group.first) : nullptr) {
      for (Index i = 0; i < CellGroup::room; ++i) numbers_[size + i] = group.first + i;
      WEFT_UNROLL
      for (Index i = 0; i < corners * CellGroup::room; i += ids_at_once)
        store_vector(ids_ + corners * size + i, load_vector<Ids>(packed + i));
      return size + CellGroup::room;
    }
    group.for_each([&](Index f) {
      numbers_[size] = f;
      take(faces[f], ids_ + corners * size++);
    });
    return size;
  }

  /// Null unless the group that starts at `f` can be copied as it is.
  const Index* packed_ids(std::size_t f) const {
    if constexpr (std::is_same_v<FaceAccess, PackedTriangles>) return faces_.ids + 3 * f;
    if constexpr (std::is_same_v<FaceAccess, PackedPolygons>)
      if (W != Weight::angle && faces_.offsets == nullptr) return faces_.ids + 4 * f;
    return nullptr;
  }

  /// Among polygons, a triangle has its first vertex again. Any other face but a quad gets no area here.
  template <class FaceIds>
  static void take(const FaceIds& ids, Index* to) {
    const Index size = ids.size();
    // The angles of a quad that ends where it starts are not quite those of a triangle.
    if (size != 3 && (size != 4 || (W == Weight::angle && ids[3] == ids[0]))) [[unlikely]] {
      std::fill_n(to, corners, 0);
      return;
    }
    const Index taken[] = {ids[0], ids[1], ids[2], ids[size == 4 ? 3 : 0]};
    for (int k = 0; k < corners; ++k) to[k] = taken[k];
  }

  void add(std::size_t size) {
    std::fill_n(ids_ + corners * size, corners * ids_at_once, 0);
    if (is_ready()) std::fill_n(numbers_ + size, ids_at_once, ready_.size() - 2);
    find_rows(size);
    if (is_far_) prefetch_rows(size);
    // Adding waits on memory, and finding on arithmetic, so the two overlap.
    constexpr std::size_t lag = 2 * width;
    for (std::size_t i = 0; i < size + lag; i += width) {
      if (i < size) find_terms(i);
      if (i >= lag) add_terms(i - lag, size);
    }
  }

  void prefetch_rows(std::size_t size) const {
    for (const Index offset : std::span(offsets_, corners * size))
      prefetch(reinterpret_cast<const char*>(sums_.rows()) + offset);
  }

  void add_terms(std::size_t first, std::size_t size) {
    const auto add_term = [&, rows = reinterpret_cast<char*>(sums_.rows())](std::size_t lane) {
      SumRow term;
      WEFT_UNROLL
      for (int k = 0; k < corners; ++k) {
        if (k < different) term = term_in_lane(terms_[k % different][first / width], lane);
        *reinterpret_cast<SumRow*>(rows + offsets_[corners * (first + lane) + k]) += term;
      }
    };
    if (all_lanes(load_vector<MaskOf<Number>>(trusted_ + first)) && !sums_.is_scaled()) [[likely]] {
      WEFT_UNROLL
      for (std::size_t lane = 0; lane < width; ++lane) add_term(lane);
      return;
    }
    for (std::size_t i = first; i < lesser(first + width, size); ++i) {
      if (trusted_[i] != 0 && !sums_.is_scaled())
        add_term(i - first);
      else
        sums_.template add_face<W>(faces_, points_, numbers_[i]);
    }
  }

  void find_terms(std::size_t first) {
    const Index* ids = ids_ + corners * first;
    Vec3<Number> vector =
        is_ready() ? Records<Number>::at([&](int lane) { return &ready_[numbers_[first + lane]]; }).in_lanes()
                   : area_lanes<Number, corners>(ids, points_);
    const Number squared = dot(vector, vector);
    MaskOf<Number> trusted = in_range(squared);
    if (W != Weight::area) vector = unit(vector, squared);
    if constexpr (W == Weight::angle) {
      const AngleLanes<Number, corners> angles(ids, points_);
      WEFT_UNROLL
      for (int k = 0; k < corners; ++k)
        terms_[k][first / width] = with_bulk(vector * angles.at(k, vector, trusted));
    } else {
      terms_[0][first / width] = with_bulk(vector);
    }
    store_vector(trusted_ + first, trusted);
  }

  /// A vertex that a quad names twice in a row gets its term once.
  void find_rows(std::size_t size) {
    const Stars<Host>::Bin bin = sums_.bin();
    const bool are_moved = bin.pages.are_moved();
    if (are_moved) bin.pages.find_places(ids_, corners * size + ids_at_once, offsets_);
    const Index* places = are_moved ? offsets_ : ids_;
    const Ids spare = Ids{0, 1, 2, 3, 4, 5, 6, 7} + bin.size;
    for (std::size_t i = 0; i < corners * size; i += ids_at_once) {
      Ids row = load_vector<Ids>(places + i) - bin.first;
      if (corners == 4)
        row |= reinterpret_cast<Ids>(row == __builtin_shufflevector(row, row, 1, 2, 3, 0, 5, 6, 7, 4));
      store_vector(offsets_ + i, lesser(row, spare) * Index{sizeof(SumRow)});
    }
  }

  const FaceAccess faces_;
  const Points points_;
  const std::span<const Vec3<T>> ready_;
  const bool is_far_;
  RowSums& sums_;
  Index numbers_[room];
  Index ids_[corners * room];
  Index offsets_[corners * room];  // in bytes
  ScalarOf<MaskOf<Number>> trusted_[room];
  Records<Number> terms_[different][room / width];
};

/// The area vector of each triangle and quad, then one of no area, and one that loads may run into.
template <class FaceAccess, class Points, class T = typename Points::Scalar>
Buffer<Vec3<T>> area_vectors(const Cpu& cpu, const FaceAccess& faces, std::size_t count,
                             const Points& points) {
  return tabulate<Vec3<T>>(cpu, count + 2, [=](std::size_t f) -> Vec3<T> {
    if (f + items_ahead < count) prefetch_points(faces[f + items_ahead], points);
    if (f >= count || faces[f].size() > 4) return {};
    return area_vector(points_of(faces[f], points));
  });
}

template <Weight W, int Bytes, class FaceAccess, class Points, class T>
void write_bin(const Stars<Host>::Bin& bin, const FaceAccess& faces, const Points& points,
               std::span<const Vec3<T>> ready, const Field<T>& normals) {
  RowSums sums(bin);
  FaceBatch<W, Lanes<T, Bytes>, FaceAccess, Points>(faces, points, ready, sums).add_bin();
  sums.write<Lanes<T, Bytes>>(normals);
}

}  // namespace

template <class T>
void write_star_normals(const Cpu& cpu, const Field<const T>& points, const FaceList& faces,
                        const Field<T>& normals, Weight weight) {
  const Stars<Host> stars = find_stars(cpu, faces);
  with_mesh(faces, points, [&](const auto& access, const auto& items) {
    // Otherwise each bin of a face would wait for its points again.
    const auto ready = stars.are_far() && weight != Weight::angle
                           ? area_vectors(cpu, access, faces.size, items)
                           : Buffer<Vec3<T>>();
    with_weight(weight, [&](auto chosen) {
      stars.for_each_bin(cpu, [&](const Stars<Host>::Bin& bin) {
        with_simd([&](auto bytes) {
          write_bin<chosen, bytes>(bin, access, items, {ready.data(), ready.size()}, normals);
        });
      });
    });
  });
}

template void write_star_normals(const Cpu&, const Field<const float>&, const FaceList&, const Field<float>&,
                                 Weight);
template void write_star_normals(const Cpu&, const Field<const double>&, const FaceList&,
                                 const Field<double>&, Weight);

}  // namespace weft::detail
