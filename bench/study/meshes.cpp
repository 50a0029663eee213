// Translation and normals on a mesh of triangles.

#include <limits>

#include "backend.hpp"
#include "expected.hpp"
#include "support/plain_math.hpp"

namespace {

using weft::Index;
using weft::Vec3;

template <class T, class L>
struct PlainKernels {
  PlainArray<T, 3, L> points;
  PlainArray<Index, 3, L> ids;
  PlainArray<T, 3, L> normals;

  WEFT_HD Vec3<T> area_vector(std::size_t f) const {
    const Vec3<Index> face = ids.get(f);
    const Vec3<T> origin = points.get(face[0]);
    return cross(points.get(face[1]) - origin, points.get(face[2]) - origin);
  }

  void face_normals(const Exec& exec) const {
    plain_for(exec, normals.size,
              [m = *this] ON_EXEC(int f) { m.normals.set(f, plain_unit(m.area_vector(f))); });
  }

  void vertex_normals(const Exec& exec, const Index* starts, const Index* star) const {
    plain_for(exec, normals.size, [=, m = *this] ON_EXEC(int v) {
      Vec3<T> sum{};
      for (Index j = starts[v]; j < starts[v + 1]; ++j) sum = sum + m.area_vector(star[j]);
      m.normals.set(v, plain_unit(sum));
    });
  }

  void translate(const Exec& exec, Vec3<T> offset) const {
    plain_for(exec, points.size, [=, moved = points] ON_EXEC(int v) { moved.add(v, offset); });
  }
};

template <class Points, class Ids>
void face_normals_over_views(const Exec& exec, Points points, Ids ids, Points normals) {
  weft::for_each(exec, ids.size(), [=] ON_EXEC(std::size_t f) {
    const auto face = ids.load(f);
    const auto origin = points.load(face[0]);
    normals.store(f, plain_unit(cross(points.load(face[1]) - origin, points.load(face[2]) - origin)));
  });
}

/// A mesh on the executor in one type and layout, and the trials on it.
template <class T, class L>
class Loaded {
 public:
  Loaded(const Exec& exec, const StudyMesh& mesh, const weft::Array<T, 3, weft::AoS, Space>& points,
         const weft::Array<Index, 3, weft::AoS, Space>& ids, std::string experiment)
      : exec_(exec),
        mesh_(mesh),
        experiment_(std::move(experiment)),
        points_(exec, points.size()),
        at_vertices_(exec, points.size()),
        at_faces_(exec, ids.size()),
        ids_(exec, ids.size()) {
    weft::copy(exec, points, points_);
    weft::copy(exec, ids, ids_);
    faces_ = weft::triangles(exec, ids_, points_.size());
  }

  void add_face_normals(std::vector<Trial>& trials, bool over_views) {
    const auto is_right = checker(at_faces_, [this](Index f, const Vec3<double>& normal) {
      return expected().is_normal(normal, {&f, 1});
    });
    const double bytes = stored(points_) + stored(ids_) + stored(at_faces_);
    trials.push_back({row("face normals", "weft", bytes),
                      [this] { weft::face_normals(exec_, points_, faces_, at_faces_); }, is_right});
    trials.push_back({row("face normals", "plain", bytes),
                      [this] { by_hand(points_, at_faces_).face_normals(exec_); }, is_right});
    if (over_views)
      trials.push_back(
          {row("face normals", "views", bytes),
           [this] { face_normals_over_views(exec_, points_.view(), ids_.view(), at_faces_.view()); },
           is_right});
  }

  void add_vertex_normals(std::vector<Trial>& trials, const weft::Plan<Space>& plan, const Index* starts,
                          const Index* star) {
    const auto is_right = checker(at_vertices_, [this](Index v, const Vec3<double>& normal) {
      return expected().is_normal(normal, mesh_.stars[v]);
    });
    const double bytes = 2 * stored(points_) + 8.0 * points_.size();  // a ring takes 8 bytes at the least
    trials.push_back({row("vertex normals", "weft", bytes),
                      [this, plan] { weft::vertex_normals(exec_, plan, points_, at_vertices_); }, is_right});
    trials.push_back(
        {row("vertex normals", "plain", bytes),
         [this, starts, star] { by_hand(points_, at_vertices_).vertex_normals(exec_, starts, star); },
         is_right});
  }

  /// It moves a copy, so that the normals stay what they were.
  void add_translation(std::vector<Trial>& trials) {
    const Vec3<T> offset{0.25, -0.5, 1};
    const auto has_moved = checker(at_vertices_, [this, offset](Index v, const Vec3<double>& point) {
      return weft::vec_cast<T>(point) == weft::vec_cast<T>(expected().point(v)) + offset;
    });
    const auto is_right = [this, has_moved](const std::function<void()>& run) {
      return has_moved([&] {
        weft::copy(exec_, points_, at_vertices_);
        run();
      });
    };
    trials.push_back({row("translate", "weft", 2 * stored(points_)),
                      [this, offset] { weft::translate(exec_, at_vertices_, offset); }, is_right});
    trials.push_back({row("translate", "plain", 2 * stored(points_)),
                      [this, offset] { by_hand(at_vertices_, at_vertices_).translate(exec_, offset); },
                      is_right});
  }

 private:
  using Triples = weft::Array<T, 3, L, Space>;

  template <class Value>
  static double stored(const weft::Array<Value, 3, L, Space>& array) {
    return sizeof(Value) * weft::storage_size(L{}, {array.size(), 3});
  }

  Expected expected() const { return {mesh_, sizeof(T) == 4}; }
  PlainKernels<T, L> by_hand(Triples& points, Triples& normals) {
    return {plain(points.view()), plain(ids_.view()), plain(normals.view())};
  }
  Row row(const char* kernel, const char* code, double bytes) const {
    return {experiment_, kernel, code, name_of(L{}), scalar_name<T>, ids_.size(),
            3,           bytes,  0,    mesh_.name,   mesh_.order};
  }

  decltype(Trial::is_right) checker(
      Triples& output, const std::function<bool(Index, const Vec3<double>&)>& is_item_right) const {
    return [this, &output, is_item_right](const std::function<void()>& run) {
      fill(exec_, output.data(), stored(output) / sizeof(T), std::numeric_limits<T>::quiet_NaN());
      run();
      const std::vector<T> found = values_at(exec_, output.data(), sample_offsets<L>({output.size(), 3}));
      std::size_t k = 0;
      return std::ranges::all_of(sample_of(output.size()), [&](std::size_t i) {
        return is_item_right(i, weft::vec_cast<double>(weft::view<3>(found).load(k++)));
      });
    };
  }

  Exec exec_;
  const StudyMesh& mesh_;
  std::string experiment_;
  Triples points_, at_vertices_, at_faces_;
  weft::Array<Index, 3, L, Space> ids_;
  weft::Faces<Space> faces_;
};

template <class T, int N, class Numbers>
auto upload(const Exec& exec, const Numbers& numbers) {
  auto array = weft::make_array<T, N>(exec, numbers.size() / N);
  if constexpr (std::is_same_v<T, typename Numbers::value_type>) {
    weft::copy(exec, weft::view<N>(numbers), array);
  } else {
    const weft::HostVector<T> rounded(numbers.begin(), numbers.end());
    weft::copy(exec, weft::view<N>(rounded), array);
  }
  return array;
}

template <class T, class... L>
std::vector<Row> in_layouts(const Exec& exec, const Settings& settings, const StudyMesh& mesh) {
  const auto points = upload<T, 3>(exec, mesh.coordinates);
  const auto ids = upload<Index, 3>(exec, mesh.corners);
  std::vector<Trial> trials;
  return [&](Loaded<T, L>&&... loaded) {
    (loaded.add_translation(trials), ...);
    (loaded.add_face_normals(trials, true), ...);
    return measure(exec, settings, trials);
  }(Loaded<T, L>(exec, mesh, points, ids, "layouts")...);
}

}  // namespace

std::vector<Row> study_layouts(const Exec& exec, const Settings& settings, const StudyMesh& mesh) {
  using weft::AoS, weft::SoA, weft::AoSoA, weft::PaddedAoS;
  std::vector<Row> rows = in_layouts<double, AoS, SoA, AoSoA<32>, PaddedAoS<4>>(exec, settings, mesh);
  for (const Row& row : in_layouts<float, AoS, SoA, AoSoA<32>, PaddedAoS<4>>(exec, settings, mesh))
    rows.push_back(row);
  return rows;
}

std::vector<Row> study_numberings(const Exec& exec, const Settings& settings, const StudyMesh& mesh) {
  const auto points = upload<double, 3>(exec, mesh.coordinates);
  const auto ids = upload<Index, 3>(exec, mesh.corners);
  const std::span offsets = mesh.stars.offsets(), entries = mesh.stars.entries();
  const auto starts = upload<Index, 1>(exec, offsets);
  const auto star = upload<Index, 1>(exec, entries);
  const weft::Plan plan(exec, points, weft::triangles(exec, ids, points.size()));
  std::vector<Row> rows;
  const auto add_rows =
      [&](auto&& loaded) {  // one layout at a time, since the largest meshes fill the memory
        std::vector<Trial> trials;
        loaded.add_face_normals(trials, false);
        loaded.add_vertex_normals(trials, plan, starts.data(), star.data());
        for (const Row& row : measure(exec, settings, trials)) rows.push_back(row);
      };
  add_rows(Loaded<double, weft::AoS>(exec, mesh, points, ids, "numberings"));
  add_rows(Loaded<double, weft::SoA>(exec, mesh, points, ids, "numberings"));
  return rows;
}
