#include "command_line.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <cstdlib>

namespace weft::tool {

CommandLine::CommandLine(const std::string& tool, const std::string& description)
    : app_(std::make_unique<CLI::App>(description, tool)) {
  app_->set_version_flag("--version", tool + " (Weft) " WEFT_VERSION);
}

CommandLine::~CommandLine() = default;

void CommandLine::flag(const std::string& name, bool& value, const std::string& help) {
  app_->add_flag(name, value, help);
}

void CommandLine::path(const std::string& name, std::string& value, const std::string& help) {
  const auto check = [](const std::string& text) { return text.empty() ? "the file name is empty" : ""; };
  app_->add_option(name, value, help)->type_name("FILE")->check(check)->required(name[0] != '-');
}

void CommandLine::choice(const std::string& name, std::size_t& chosen, const std::vector<std::string>& words,
                         const std::string& help) {
  const auto choose = [&chosen, words](const std::string& word) {
    chosen = std::ranges::find(words, word) - words.begin();
  };
  app_->add_option_function<std::string>(name, choose, help)
      ->type_name(fmt::format("{}", fmt::join(words, "|")))
      ->transform(CLI::IsMember(words, CLI::ignore_case).description(""))
      ->required(name[0] != '-');
}

template <class T>
void CommandLine::number(const std::string& name, std::optional<T>& value, T least, T most,
                         const std::string& help) {
  // CLI11's own conversion reads 010 as eight, and lets NaN through a range.
  const auto convert = [&value, name, least, most](const std::string& text) {
    T number{};
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || *stop != '\0' || !(number >= least && number <= most))
      throw CLI::ValidationError(name, fmt::format("'{}' is not a {}number from {} to {}", text,
                                                   std::is_integral_v<T> ? "whole " : "", least, most));
    value = number;
  };
  app_->add_option_function<std::string>(name, convert, help)->type_name(fmt::format("{}..{}", least, most));
}
template void CommandLine::number(const std::string&, std::optional<int>&, int, int, const std::string&);
template void CommandLine::number(const std::string&, std::optional<double>&, double, double,
                                  const std::string&);

void CommandLine::exclude(const std::string& option, const std::string& other) {
  app_->get_option(option)->excludes(other);
}

void CommandLine::parse(int argc, char** argv) {
  try {
    app_->parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    std::exit(app_->exit(error) == 0 ? 0 : 2);
  }
}

}  // namespace weft::tool
