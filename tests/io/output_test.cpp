#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <stdexcept>
#include <weft/mesh/generate.hpp>

#include "io/scratch.hpp"

using namespace weft;
namespace fs = std::filesystem;

TEST_CASE("a write that is abandoned leaves the folder as it was") {
  const Scratch scratch;
  const fs::path path = scratch.put("old.obj", "precious");
  const MeshData mesh = grid(150, 150);

  SECTION("by an exception") {
    const auto give_up = [](double done) {
      if (done > 0.5) throw std::runtime_error("cancelled");
    };
    CHECK_THROWS_WITH(write_mesh(path, mesh, {.progress = give_up}), "cancelled");
  }
  SECTION("by a signal") {
    const pid_t child = fork();
    if (child == 0) {
      const auto die = [](double /*done*/) {
        discard_unfinished_file();
        std::raise(SIGKILL);
      };
      write_mesh(Cpu(1), path, mesh, {.progress = die});
      _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    CHECK(WIFSIGNALED(status));
  }
  CHECK(scratch.names() == std::set<std::string>{"old.obj"});
  CHECK(scratch.get("old.obj") == "precious");
}

TEST_CASE("replacing a file keeps its permissions, and links to it") {
  const Scratch scratch;
  constexpr auto own_only = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(scratch.put("real.obj", "old"), own_only);
  fs::create_symlink("real.obj", scratch / "link.obj");
  write_mesh(scratch / "link.obj", grid(1, 1));
  CHECK(fs::is_symlink(scratch / "link.obj"));
  CHECK(fs::status(scratch / "real.obj").permissions() == own_only);
  CHECK(read_mesh(scratch / "real.obj").vertex_count() == 4);
}

TEST_CASE("a large new file is whole, and takes no more of the disk than it needs") {
  const Scratch scratch;
  const MeshData mesh = grid(300, 300);
  write_mesh(scratch / "a.obj", mesh);
  CHECK((read_mesh(scratch / "a.obj").cells == mesh.cells));
  struct stat status{};
  REQUIRE(stat((scratch / "a.obj").c_str(), &status) == 0);
  CHECK(status.st_size > 2 << 20);
  CHECK(status.st_blocks * 512 < status.st_size + (1 << 20));
}

TEST_CASE("a pipe is written and read, not replaced") {
  int ends[2];
  REQUIRE(pipe(ends) == 0);
  const MeshData mesh = grid(2, 2);
  write_mesh("/dev/fd/" + std::to_string(ends[1]), mesh, {.format = Format::ply});
  close(ends[1]);
  CHECK(read_mesh("/dev/fd/" + std::to_string(ends[0]), {.format = Format::ply}).cells == mesh.cells);
  close(ends[0]);
}

TEST_CASE("a write that cannot work says why") {
  const Scratch scratch;
  MeshData mesh = grid(1, 1);
  CHECK_THROWS_WITH(write_mesh(scratch / "no/a.obj", mesh), mentions("a.obj: cannot write: No such file"));
  CHECK_THROWS_WITH(write_mesh(scratch / "a.obj", mesh, {.encoding = Encoding::binary}),
                    mentions("no binary"));
  CHECK_THROWS_AS(write_mesh("", mesh, {.format = Format::obj}), FileError);
  mesh.cells.corners[0] = 4;
  CHECK_THROWS_AS(write_mesh(scratch / "a.obj", mesh), ArgumentError);
  CHECK(scratch.names().empty());
}

TEST_CASE("progress rises to one") {
  const Scratch scratch;
  const fs::path path = scratch / GENERATE("a.obj", "a.ply");
  std::vector<double> writing, reading;
  write_mesh(path, grid(150, 150), {.progress = [&](double done) { writing.push_back(done); }});
  read_mesh(path, {.progress = [&](double done) { reading.push_back(done); }});
  for (const std::vector<double>& reports : {writing, reading}) {
    REQUIRE(reports.size() > 2);
    CHECK(std::ranges::is_sorted(reports));
    CHECK(reports.back() == 1);
  }
}
