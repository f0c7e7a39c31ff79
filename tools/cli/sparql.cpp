// `wits query` and `wits update`, and `wits check` for requests and plain RDF.

#include <fmt/core.h>

#include <memory>

#include "check.hpp"
#include "command.hpp"
#include "console.hpp"
#include "core/text.hpp"
#include "rdf/store/source.hpp"
#include "rdf/store/writer.hpp"
#include "requests.hpp"
#include "server/outside/transport.hpp"
#include "wits/host.hpp"

namespace wits::cli {
namespace {

/// For all the calls of SERVICE and LOAD together.
constexpr double remote_seconds = 60;

struct SparqlArguments {
  bool is_update = false;
  std::string file;
  std::vector<std::string> data;
  std::vector<std::string> allowed_hosts;
  std::string base;
  std::string format = "table";
  bool is_union = false;
  std::optional<std::uint64_t> seed;
  std::optional<std::uint64_t> max_work;
  std::optional<std::uint64_t> max_memory;
};

Result<rdf::Request> load_request(const std::string& path, bool is_update,
                                  const std::string& base) {
  const Result<std::string> text = read_file(path);
  if (!text) return text.diagnostics();
  const Result<rdf::Request> request = (is_update ? rdf::compile_update : rdf::compile_query)(
      *text, {.start = in_file(path), .base = base_for(path, base)});
  Diagnostics problems = request.diagnostics();
  if (!request) return problems;
  problems.add(request->unbound_variables());
  return {*request, problems};
}

std::optional<rdf::ResultFormat> format_named(std::string_view name) {
  constexpr std::array<std::string_view, 5> names{"json", "xml", "csv", "tsv", "table"};
  const auto* const found = std::ranges::find(names, name);
  if (found == names.end()) return {};
  return static_cast<rdf::ResultFormat>(found - names.begin());
}

rdf::RunOptions run_options(const SparqlArguments& arguments) {
  rdf::RunOptions options = request_options();
  options.budget = {arguments.max_work.value_or(command_budget.work),
                    arguments.max_memory.value_or(command_budget.bytes >> 20) << 20};
  options.random = arguments.seed.value_or(options.random);
  return options;
}

Exit run_request(const SparqlArguments& arguments, bool json) {
  const auto format = format_named(json ? "json" : arguments.format);
  if (!format) {
    return refuse({}, join("--format: ", quote(arguments.format), " is not a format"),
                  "choose table, json, xml, csv or tsv", json);
  }
  if (!arguments.base.empty() && !rdf::has_scheme(arguments.base)) {
    return refuse({}, join("--base: ", quote(arguments.base), " is not an absolute IRI"),
                  "write it without angle brackets, as in http://example.org/", json);
  }
  const auto request = load_request(arguments.file, arguments.is_update, arguments.base);
  const auto allowed = http::HostList::parse(arguments.allowed_hosts);
  Diagnostics problems = request.diagnostics();
  problems.add(allowed.diagnostics());
  rdf::Store store;
  for (const std::string& path : arguments.data)
    problems.add(load_data(store, path, arguments.base));
  if (!problems.ok()) return conclude(problems, json);

  const outside::Transport transport(*allowed);
  const rdf::Remote remote = transport.remote(remote_seconds);
  rdf::RunOptions options = run_options(arguments);
  options.remote = &remote;
  rdf::Engine engine;
  const std::array<const rdf::Store*, 1> stores{&store};
  const rdf::Dataset dataset{stores, arguments.is_union};
  const rdf::Outcome outcome = arguments.is_update
                                   ? engine.update(*request, store, dataset, options)
                                   : engine.query(*request, dataset, options);
  if (outcome != rdf::Outcome::done) {
    problems.add(engine.error());
    conclude(problems, json);
    return outcome == rdf::Outcome::over_budget ? Exit::out_of_budget : Exit::bad_input;
  }
  report(problems);
  fmt::print("{}", arguments.is_update ? write_store(store, rdf::Syntax::nquads)
                                       : answer_text(*request, engine, *format));
  return Exit::done;
}

Command request_command(bool is_update, Command command) {
  const auto arguments = std::make_shared<SparqlArguments>(SparqlArguments{is_update});
  command.options = {
      {"FILE", "", is_update ? "The update" : "The query", &arguments->file},
      {"--data", "F", "A .ttl, .trig, .nt or .nq file to load; may be repeated", &arguments->data},
      {"--base", "IRI", "What relative IRIs start from (each file's own address)",
       &arguments->base},
      {"--union", "", "Take all graphs together as the default graph", &arguments->is_union},
      allow_host_option(arguments->allowed_hosts),
      {"--seed", "S", "Make RAND, UUID and new blank nodes repeat", Count{&arguments->seed}},
      {"--max-work", "N", join("Give up after N units of work (", command_budget.work, ")"),
       Count{&arguments->max_work, 1}},
      {"--max-memory", "MIB",
       join("Give up when rows fill this much memory (", command_budget.bytes >> 20, ")"),
       Count{&arguments->max_memory, 1, 8192}}};
  if (!is_update) {
    command.options.push_back({"--format", "NAME",
                               "For ASK and SELECT: table, json, xml, csv or tsv",
                               &arguments->format});
  }
  command.run = [arguments](bool json) { return run_request(*arguments, json); };
  return command;
}

}  // namespace

Diagnostics check_sparql(const std::string& path, CheckedFiles) {
  return load_request(path, has_suffix(path, ".ru"), "").diagnostics();
}

Diagnostics check_rdf_data(const std::string& path, CheckedFiles) {
  rdf::Store store;
  return load_data(store, path, "");
}

Command query_command() {
  return request_command(false, {"query", "Run a SPARQL query over RDF files",
                                 "wits query docs/sparql/near.rq --data docs/sparql/workshop.ttl"});
}

Command update_command() {
  return request_command(true, {"update", "Run a SPARQL update in memory, and print the dataset",
                                "wits update docs/sparql/walk.ru --data docs/sparql/workshop.ttl"});
}

}  // namespace wits::cli
