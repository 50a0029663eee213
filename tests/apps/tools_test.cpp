#include <sys/wait.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "io/scratch.hpp"

namespace {

using Names = std::set<std::string>;

struct Outcome {
  int status;
  std::string out, errors;
};

/// Runs a shell command in the folder, with the tools on the path.
Outcome run(const Scratch& folder, const std::string& command) {
  const Scratch logs;
  const std::string line = "cd '" + (folder / "").string() + "' && PATH='" WEFT_TOOLS "':$PATH && (" +
                           command + ") >'" + (logs / "out").string() + "' 2>'" + (logs / "errors").string() +
                           "'";
  const int status = std::system(line.c_str());  // NOLINT(bugprone-command-processor)
  return {WEXITSTATUS(status), logs.get("out"), logs.get("errors")};
}

const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 5 5 5\nf 1 2 3\n";

}  // namespace

TEST_CASE("mesh_normals writes beside its input and prints one line") {
  const Scratch folder;
  folder.put("parts/naïve v1.2.OBJ", triangle);
  const Outcome done = run(folder, "mesh_normals 'parts/naïve v1.2.OBJ'");
  CHECK(done.status == 0);
  CHECK(done.out ==
        "parts/naïve v1.2.normals.OBJ: 4 vertices, 1 cell, 4 normals (1 undefined), on the CPU\n");
  CHECK(done.errors.empty());
  CHECK(folder.get("parts/naïve v1.2.normals.OBJ") ==
        "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 5 5 5\nvn 0 0 1\nvn 0 0 1\nvn 0 0 1\nvn 0 0 0\nf 1//1 2//2 3//3\n");
}

TEST_CASE("the normals of a generated sphere point away from its centre") {
  const Scratch folder;
  const std::string weight = GENERATE("area", "angle", "uniform");
  REQUIRE(run(folder,
              "mesh_generate icosphere --levels 4 -o a.ply && mesh_normals a.ply -o a.ply --weight " + weight)
              .status == 0);
  const weft::MeshData sphere = weft::read_mesh(folder / "a.ply");
  double worst = 0;
  for (std::size_t i = 0; i < sphere.coordinates.size(); ++i)
    worst =
        std::max(worst, std::abs(sphere.vertex_attributes.at(0).get(i / 3, i % 3) - sphere.coordinates[i]));
  CHECK(worst < 0.01);
  CHECK(folder.names() == Names{"a.ply"});
}

TEST_CASE("the output is the same for every device, layout and thread count") {
  const Scratch folder;
  REQUIRE(run(folder, "mesh_generate torus --columns 150 --rows 70").status == 0);
  std::vector<std::string> ways{"--threads 1", "--threads 5 --layout soa", "--layout padded",
                                "--layout aosoa"};
  if (run(folder, "mesh_normals torus.obj --device gpu").status == 0)
    ways.insert(ways.end(), {"--device gpu", "--device gpu --layout soa"});
  const std::string job =
      GENERATE("-o out.obj", "-o out.ply --weight angle", "-o out.obj --face", "-o out.ply --crease 4");
  const std::string output = job.substr(3, 7), command = "mesh_normals torus.obj " + job + " ";
  REQUIRE(run(folder, command + "--device cpu").status == 0);
  const std::string expected = folder.get(output);
  for (const std::string& way : ways) {
    CAPTURE(job, way);
    REQUIRE(run(folder, command + way).status == 0);
    CHECK((folder.get(output) == expected));
  }
}

TEST_CASE("--crease is in degrees, and splits vertices only for PLY") {
  const Scratch folder;
  folder.put("fold.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\nf 2 1 4\n");
  CHECK_THAT(run(folder, "mesh_normals fold.obj --crease 91").out,
             mentions("4 vertices, 2 cells, 4 normals"));
  CHECK_THAT(run(folder, "mesh_normals fold.obj --crease 089").out,
             mentions("4 vertices, 2 cells, 6 normals"));
  CHECK_THAT(run(folder, "mesh_normals fold.obj --crease 89 -o a.ply").out, mentions("6 vertices, 2 cells"));
}

TEST_CASE("--quiet hides the summary, but not losses or --timing") {
  const Scratch folder;
  folder.put("a.obj", triangle + "t crease 1\n");
  const Outcome done = run(folder, "mesh_normals a.obj -o b.ply --quiet --timing");
  CHECK(done.status == 0);
  CHECK(done.out.empty());
  CHECK_THAT(done.errors,
             mentions("warning: PLY has no place for the OBJ statement 't'") && mentions("reading"));
}

TEST_CASE("a failure says why, and leaves the folder as it was") {
  const Scratch folder;
  folder.put("bad.obj", triangle + "f 1 2 9\n");
  REQUIRE(run(folder, "mesh_generate grid -o good.obj").status == 0);
  const std::string good = folder.get("good.obj");
  const auto [command, status, cause] = GENERATE(table<std::string, int, std::string>({
      {"mesh_normals bad.obj -o good.obj", 1, "mesh_normals: error: bad.obj:6: '9' is out of range"},
      {"mesh_info bad.obj", 1, "bad.obj:6"},
      {"mesh_info all.pvtu", 1, "a list of pieces"},
      {"mesh_normals good.obj -o out.xyz", 1, "out.xyz: the extension"},
      {"ulimit -f 8; mesh_normals good.obj -o good.obj", 1, "good.obj: cannot write: File too large"},
      {"CUDA_VISIBLE_DEVICES= mesh_normals good.obj --device gpu", 1, "--device gpu: "},
      {"mesh_generate torus --rows 2", 1, "at least 3"},
      {"mesh_generate icosphere --quads", 1, "takes --levels"},
      {"mesh_normals", 2, "INPUT is required"},
      {"mesh_normals good.obj --crease nan", 2, "from 0 to 180"},
      {"mesh_normals good.obj --crease 30 --face", 2, "excludes"},
      {"mesh_normals good.obj --weight heavy", 2, "heavy"},
  }));
  const Outcome done = run(folder, command);
  CHECK(done.status == status);
  CHECK_THAT(done.errors, mentions(cause));
  CHECK(folder.names() == Names{"bad.obj", "good.obj"});
  CHECK((folder.get("good.obj") == good));
}

TEST_CASE("mesh_info prints valid JSON, whatever the names") {
  const Scratch folder;
  folder.put("a.obj", triangle + "usemtl \"caf\xE9\\ \x1B\nf 1 2 3 4\nl 1 2\n");
  const auto info = nlohmann::json::parse(run(folder, "mesh_info a.obj --json").out);
  CHECK(info["vertices"] == 4);
  CHECK(info["cells"] == 3);
  CHECK(info["cell_types"] == nlohmann::json{{"line", 1}, {"quad", 1}, {"triangle", 1}});
  CHECK(info["bounds"]["upper"] == nlohmann::json{5, 5, 5});
  CHECK(info["groups"][0]["name"] == "\"caf\uFFFD\\ \x1B");
  CHECK_THAT(run(folder, "mesh_info a.obj").out, mentions("vertices    4\n") && !mentions("\x1B"));
}

TEST_CASE("every tool has --help and --version") {
  const std::string tool = GENERATE("mesh_normals", "mesh_info", "mesh_generate");
  const Outcome done = run(Scratch(), tool + " --version && " + tool + " --help");
  CHECK(done.status == 0);
  CHECK_THAT(done.out, mentions(tool + " (Weft) ") && mentions("Usage: " + tool));
}

TEST_CASE("every sample surface has normals at all of its vertices") {
  for (const auto& sample : std::filesystem::directory_iterator(WEFT_DATA)) {
    if (sample.path().extension() == ".msh") continue;
    if (sample.path().stem().extension() == ".normals") continue;
    const Outcome done = run(Scratch(), "mesh_normals '" + sample.path().string() + "' -o out.obj");
    CHECK_THAT(done.out, mentions("normals, on the CPU"));
  }
}

TEST_CASE("mesh_convert scales, then translates, and takes the boundary") {
  const Scratch folder;
  const Outcome done = run(folder,
                           "mesh_generate box -q --columns 2 --rows 3 --layers 4 --hexes && "
                           "mesh_convert -q box.msh skin.vtu --boundary --scale 2 --translate -1,0,+0.5 && "
                           "mesh_info skin.vtu --json");
  REQUIRE(done.errors.empty());
  const auto info = nlohmann::json::parse(done.out);
  CHECK(info["cell_types"] == nlohmann::json{{"quad", 2 * (6 + 12 + 8)}});
  CHECK(info["bounds"] == nlohmann::json{{"lower", {-1, 0, 0.5}}, {"upper", {1, 2, 2.5}}});
  CHECK(info["open_edges"] == 0);

  const Outcome refused = run(folder, "mesh_convert box.msh box.obj");
  CHECK(refused.status == 1);
  CHECK_THAT(refused.errors, mentions("hexahedron") && mentions("--boundary"));
  CHECK(run(folder, "mesh_convert skin.vtu a.obj --boundary").status == 1);
  for (const std::string mistake :
       {"--translate 1,2", "--translate 1,5,2,5,3,5", "--scale 0", "--scale -1", "--ascii --binary"})
    CHECK(run(folder, "mesh_convert skin.vtu a.ply " + mistake).status == 2);
  CHECK(run(folder, "mesh_convert skin.vtu a.ply --scale 1e308").status == 1);
  CHECK(folder.names() == Names{"box.msh", "skin.vtu"});
}

TEST_CASE("the tools work in pipes, and print nothing into the mesh") {
  const Scratch folder;
  const Outcome done =
      run(folder,
          "mesh_generate icosphere --levels 1 -o - --format off | mesh_normals - --format off | "
          "mesh_convert - - --format off --output-format vtu | mesh_info - --format vtu --json");
  const auto info = nlohmann::json::parse(done.out);
  CHECK(info["cells"] == 80);
  CHECK(info["attributes"][0]["name"] == "normal");
  CHECK_THAT(done.errors, mentions("-: 42 vertices, 80 cells"));

  folder.put("a.obj", triangle);
  CHECK_THAT(run(folder, "echo first > log; mesh_convert a.obj /dev/stdout --format off >> log; cat log").out,
             mentions("first\nOFF\n4 1 0\n"));
  CHECK_THAT(run(folder, "mesh_info - < a.obj").errors, mentions("--format"));
  CHECK(run(folder, "mesh_convert a.obj - --format ply > /dev/full").status == 1);
}

TEST_CASE("a link is rewritten through a redirection, and left as it is through a pipe") {
  const Scratch folder;
  folder.put("in/a.obj", "mtllib a.mtl\n" + triangle);
  const auto [command, link] = GENERATE(table<std::string, std::string>({
      {"mesh_normals in/a.obj -o - > in/b.obj; cat in/b.obj", "a.mtl"},
      {"mesh_convert in/a.obj /dev/stdout > b.obj; cat b.obj", "in/a.mtl"},
      {"mesh_convert - b.obj --format obj < in/a.obj; cat b.obj", "in/a.mtl"},
      {"mesh_convert in/a.obj - | cat", "a.mtl"},
      {"cat in/a.obj | mesh_convert /dev/fd/0 in/b.obj --format obj; cat in/b.obj", "a.mtl"},
  }));
  CHECK_THAT(run(folder, command).out, mentions("mtllib " + link + '\n'));
}

TEST_CASE("the default output has the extension of --output-format") {
  const Scratch folder;
  folder.put("a.OBJ", triangle);
  CHECK(run(folder, "mesh_normals a.OBJ --output-format ply && mesh_normals a.OBJ --output-format obj")
            .status == 0);
  CHECK(folder.names() == Names{"a.OBJ", "a.normals.OBJ", "a.normals.ply"});
}
