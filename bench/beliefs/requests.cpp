// SPARQL requests over one agent's beliefs. Each is checked against its expected answer first, and
// then evaluated anew every time, up to reading the last cell of its answer.

#include <benchmark/benchmark.h>

#include <filesystem>

#include "../tests/support/sparql_answers.hpp"
#include "beliefs/scene.hpp"
#include "rdf/sparql/results.hpp"
#include "rdf/store/writer.hpp"
#include "wits/host.hpp"

namespace wits::bench {
namespace {

struct SceneSize {
  const char* name;
  int objects;
};

std::string belief_file(const std::string& name) {
  const Result<std::string> text = read_file(WITS_SOURCE_DIR "/bench/beliefs/" + name);
  return text ? *text : "";
}

const rdf::Store& loaded_scene(int objects) {
  static std::map<int, rdf::Store> stores;
  rdf::Store& store = stores[objects];
  if (store.empty()) read_into(store, belief_scene(objects), {});
  return store;
}

/// The quads of `some` that `others` lacks.
test::AnswerRows quads_only_in(const rdf::Store& some, const rdf::Store& others) {
  std::string text;
  some.for_each({}, [&](const rdf::Quad& quad) {
    if (!others.contains(quad)) append_quad(text, quad);
  });
  return test::rows_of_quads(text);
}

/// An update is run twice, which restores the store.
bool answers_rightly(const rdf::Request& request, rdf::Store& store,
                     const nlohmann::json& expected) {
  rdf::Engine engine;
  if (request.form() != rdf::Form::update) {
    return engine.query(request, store) == rdf::Outcome::done &&
           test::is_expected_output({{"expected", expected}},
                                    expected.is_string()
                                        ? write_triples(engine, rdf::Syntax::ntriples)
                                        : write_results(request, engine, rdf::ResultFormat::json));
  }
  const rdf::Store before = store;
  return engine.update(request, store) == rdf::Outcome::done &&
         quads_only_in(before, store) == test::rows_of_quads(expected["removed"]) &&
         quads_only_in(store, before) == test::rows_of_quads(expected["added"]) &&
         engine.update(request, store) == rdf::Outcome::done && store.hash() == before.hash();
}

void run_and_read(rdf::Engine& engine, const rdf::Request& request, rdf::Store& store) {
  const rdf::Form form = request.form();
  benchmark::DoNotOptimize(form == rdf::Form::update ? engine.update(request, store)
                                                     : engine.query(request, store));
  const std::size_t width = form == rdf::Form::construct ? 3 : request.columns().size();
  for (std::size_t row = 0; row < engine.size(); ++row) {
    for (std::size_t column = 0; column < width; ++column) {
      benchmark::DoNotOptimize(engine.term(row, column));
    }
  }
}

enum class Timed : std::uint8_t { compiled, with_parsing, cached };

void time_request(benchmark::State& state, SceneSize size, const std::filesystem::path& file,
                  Timed timed) {
  const std::string text = belief_file("requests/" + file.string());
  const Result<rdf::Request> request = rdf::compile_request(text);
  if (!request) return state.SkipWithError(to_string(request.diagnostics()).c_str());
  const rdf::Store& scene = loaded_scene(size.objects);
  rdf::Store store = scene;
  const auto expected = nlohmann::json::parse(belief_file(join("expected-", size.name, ".json")));
  if (!answers_rightly(*request, store, expected.at(file.stem().string()))) {
    return state.SkipWithError("the answer is wrong");
  }
  rdf::Engine engine;
  const std::array<const rdf::Store*, 1> stores{&store};
  std::uint64_t stamp = 0;
  for ([[maybe_unused]] auto iteration : state) {
    if (timed == Timed::with_parsing) {
      run_and_read(engine, *rdf::compile_request(text), store);
      continue;
    }
    const std::uint64_t now = timed == Timed::compiled ? stamp + 1 : request->stamp({stores});
    if (std::exchange(stamp, now) != now) {
      run_and_read(engine, *request, store);
    }
  }
  state.SetItemsProcessed(state.iterations());
  state.counters["bytes_per_triple"] =
      static_cast<double>(scene.bytes()) / static_cast<double>(scene.size());
  state.SetLabel(join("as expected, ", scene.size(), " triples"));
}

void time_loading(benchmark::State& state, SceneSize size) {
  const std::string text = write_store(loaded_scene(size.objects), rdf::Syntax::ntriples);
  std::size_t triples = 0;
  for ([[maybe_unused]] auto iteration : state) {
    rdf::Store store;
    read_into(store, text, {.syntax = rdf::Syntax::ntriples});
    triples += store.size();
    state.counters["bytes_per_triple"] =
        static_cast<double>(store.bytes()) / static_cast<double>(store.size());
  }
  state.SetItemsProcessed(static_cast<std::int64_t>(triples));
}

[[maybe_unused]] const bool belief_requests_registered = [] {
  constexpr std::array files{
      "01-ask-fact.rq",       "02-ask-false.rq",       "03-ask-join.rq",
      "04-ask-not-exists.rq", "05-select-host.rq",     "06-select-nearest.rq",
      "07-select-path.rq",    "08-select-count.rq",    "09-construct-instruction.rq",
      "10-update-move.ru",    "11-update-positions.ru"};
  constexpr std::array sizes{SceneSize{"small", 200}, SceneSize{"large", 20'000}};
  for (const auto& [engine, timed] :
       {std::pair("wits", Timed::compiled), std::pair("wits_parsing", Timed::with_parsing),
        std::pair("wits_cached", Timed::cached)}) {
    for (const SceneSize size : sizes) {
      for (const std::filesystem::path file : files) {
        if (timed == Timed::cached && file.string().find("-ask-") == std::string::npos) continue;
        const std::string name =
            join("beliefs/", engine, '/', size.name, '/', file.stem().string());
        benchmark::RegisterBenchmark(name.c_str(), time_request, size, file, timed);
      }
    }
  }
  for (const SceneSize size : sizes) {
    benchmark::RegisterBenchmark(join("beliefs/load/", size.name).c_str(), time_loading, size);
  }
  return true;
}();

}  // namespace
}  // namespace wits::bench
