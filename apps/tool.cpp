#include "tool.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <exception>
#include <new>

namespace weft::tool {
namespace {

const char* tool_name = "";

void handle_signals() {
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on file size is then an error like a full disk
  const auto discard_and_end = [](int signal) {
    discard_unfinished_file();
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  };
  for (const int signal : {SIGINT, SIGTERM, SIGHUP})
    if (std::signal(signal, discard_and_end) == SIG_IGN) std::signal(signal, SIG_IGN);  // as under nohup
}

}  // namespace

int run(const char* name, void (*body)(int argc, char** argv), int argc, char** argv) {
  tool_name = name;
  handle_signals();
  try {
    body(argc, argv);
    if (std::fflush(stdout) != 0) throw FileError("cannot write to standard output");
    return 0;
  } catch (const std::bad_alloc&) {
    std::fprintf(stderr, "%s: error: out of memory\n", name);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s: error: %s\n", name, error.what());
  }
  return 1;
}

void warn(const Losses& texts) {
  for (const std::string& text : texts) std::fprintf(stderr, "%s: warning: %s\n", tool_name, text.c_str());
}

std::string count_of(std::size_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

std::string summary_of(const MeshData& mesh) {
  return count_of(mesh.vertex_count(), "vertex", "vertices") + ", " +
         count_of(mesh.cells.size(), "cell", "cells");
}

Stages::Stages(bool quiet) : visible_(!quiet && isatty(STDERR_FILENO) == 1) {}

Progress Stages::start(const char* name) {
  finish();
  stage_ = name;
  stage_start_ = Clock::now();
  show(name);
  if (!visible_) return {};
  return [this](double done) { show(fmt::format("{} {:.0f}%", stage_, 100 * done)); };
}

void Stages::finish() {
  if (stage_ == nullptr) return;
  const std::chrono::duration<double, std::milli> taken = Clock::now() - stage_start_;
  timings_ += fmt::format("{}{} {:.1f} ms", timings_.empty() ? "" : ", ", stage_, taken.count());
  stage_ = nullptr;
  show("");
}

void Stages::show(const std::string& text) {
  constexpr std::chrono::milliseconds long_job(500);
  if (!visible_ || text == shown_ || Clock::now() - job_start_ < long_job) return;
  std::fprintf(stderr, "\r%s\x1B[K", text.c_str());
  shown_ = text;
}

}  // namespace weft::tool
