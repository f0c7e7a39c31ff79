#include "requests.hpp"

#include <fmt/core.h>

#include <chrono>
#include <filesystem>

#include "core/read_file.hpp"
#include "core/text.hpp"
#include "rdf/store/gzip.hpp"
#include "rdf/store/source.hpp"

namespace wits::cli {
namespace {

constexpr std::size_t max_data_bytes = std::size_t{1} << 30;

/// Data may be larger than other files.
Result<std::string> read_data_file(const std::string& path) {
  Result<std::string> bytes = read_file_up_to(path, max_data_bytes);
  if (!bytes) return bytes;
  return rdf::inflated(path, std::move(*bytes), max_data_bytes);
}

}  // namespace

std::string base_for(const std::string& path, const std::string& base) {
  if (!base.empty()) return base;
  std::error_code ignored;
  std::string address = "file://";
  for (const char letter : std::filesystem::absolute(path, ignored).lexically_normal().string()) {
    const bool is_plain = rdf::is_letter(letter) || rdf::is_digit(letter) ||
                          std::string_view("/-_.~").find(letter) != std::string_view::npos;
    address += is_plain ? join(letter) : fmt::format("%{:02X}", static_cast<unsigned char>(letter));
  }
  return address;
}

Diagnostics load_data(rdf::Store& store, const std::string& path, const std::string& base) {
  const auto syntax = rdf::syntax_of_file(rdf::without_gz(path));
  if (!syntax) {
    Diagnostics problems;
    problems.error(in_file(path), "Wits does not read this kind of data",
                   "it knows files by their ending: .ttl, .trig, .nt, .nq");
    return problems;
  }
  const Result<std::string> text = read_data_file(path);
  if (!text) return text.diagnostics();
  return read_into(store, *text, {*syntax, in_file(path), base_for(path, base)});
}

rdf::RunOptions request_options() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return {.budget = command_budget,
          .now_ms = std::chrono::duration_cast<std::chrono::milliseconds>(now).count(),
          .random = static_cast<std::uint64_t>(now.count())};
}

std::string answer_text(const rdf::Request& request, rdf::Engine& engine,
                        rdf::ResultFormat format) {
  const bool has_rows = request.form() == rdf::Form::ask || request.form() == rdf::Form::select;
  return has_rows ? write_results(request, engine, format)
                  : write_triples(engine, rdf::Syntax::ntriples);
}

}  // namespace wits::cli
