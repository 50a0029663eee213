#pragma once

// The conventions that all tools share.

#include <chrono>
#include <cstddef>
#include <string>
#include <string_view>
#include <weft/io/mesh_file.hpp>

#include "command_line.hpp"
#include "files.hpp"

namespace weft::tool {

/// Runs a tool. An exception becomes a message on stderr and status 1.
int run(const char* name, void (*body)(int argc, char** argv), int argc, char** argv);

/// "<tool>: warning: <text>" on stderr, for each.
void warn(const Losses& texts);

/// "1 vertex", "8 vertices".
std::string count_of(std::size_t count, std::string_view one, std::string_view many);
/// "8 vertices, 6 cells".
std::string summary_of(const MeshData& mesh);

/// Times the stages of a job, and shows on a terminal how far a long job has come.
class Stages {
 public:
  explicit Stages(bool quiet);
  Stages(const Stages&) = delete;
  Stages& operator=(const Stages&) = delete;
  ~Stages() { finish(); }

  /// Ends the stage before. The result is for the library to report to.
  Progress start(const char* name);
  /// Ends the last stage, and clears the terminal's line.
  void finish();
  /// "reading 12.0 ms, writing 30.5 ms".
  const std::string& timings() const { return timings_; }

 private:
  using Clock = std::chrono::steady_clock;

  void show(const std::string& text);

  bool visible_;
  const char* stage_ = nullptr;
  Clock::time_point job_start_ = Clock::now();
  Clock::time_point stage_start_;
  std::string shown_;
  std::string timings_;
};

}  // namespace weft::tool
