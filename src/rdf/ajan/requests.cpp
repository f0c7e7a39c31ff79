// bt:Condition, bt:Update and bt:Write.

#include "rdf/ajan/parts.hpp"
#include "rdf/leaves/fetching.hpp"
#include "rdf/sparql/results.hpp"

namespace wits::ajan {
namespace {

/// Posts to a remote base the update that `write` gives.
template <class Write>
detail::Compiled compile_remote_update(Requests& requests, const Text& base, const Write& write) {
  const detail::Spot spot{&requests.compiler.program.texts.emplace_back(base)};
  return compile_errand(
      requests,
      {[spot, write](const Access& access, std::string& /*note*/) -> std::optional<beliefs::Call> {
         const std::optional<std::string> update = write(access);
         if (!update) return std::nullopt;
         return beliefs::Call{.address = spot.text->text,
                              .body = {*update, "application/sparql-update"}};
       },
       [spot](const Access& access, const beliefs::Reply& reply, std::string_view /*note*/) {
         return read_reply(access, reply, spot.text->text, false, spot);
       }});
}

detail::Compiled compile_condition(detail::Compiler& compiler, const detail::Bound& bound) {
  Requests requests(compiler);
  const Query ask = requests.over(bound, "request", "from", {Form::ask}, true);
  if (!ask) return {};
  const auto leaf = beliefs::make_leaf(compiler, ask->reads(), [site = *ask](const Access& access) {
    return success_if(site.ask(access).value_or(false));
  });
  return requests.finish(beliefs::with_fetching(compiler, *ask, {}, leaf));
}

detail::Compiled compile_change(detail::Compiler& compiler, const detail::Bound& bound) {
  Requests requests(compiler);
  if (is_remote(bound["from"].text)) {
    std::string update;
    for (const rdf::Prefix& prefix : requests.setup.prefixes()) {
      if (bound["request"].text.find(join(prefix.name, ":")) == std::string::npos) continue;
      if (bound["request"].text.find(join("<", prefix.iri, ">")) != std::string::npos) continue;
      update += join("PREFIX ", prefix.name, ": <", prefix.iri, ">\n");
    }
    update += bound["request"].text;
    return compile_remote_update(requests, bound["from"],
                                 [update](const Access&) { return std::optional(update); });
  }
  const std::optional<Place> target = requests.place(bound["from"]);
  const Query update = requests.over(bound, "request", "from", {Form::update}, true);
  return target && update ? beliefs::update_leaf(compiler, *update, *target) : detail::Compiled();
}

detail::Compiled compile_write(detail::Compiler& compiler, const detail::Bound& bound) {
  Requests requests(compiler);
  const bool remote = is_remote(bound["to"].text);
  const Query made =
      requests.over(bound, "request", "from", {Form::construct, Form::describe}, !remote);
  if (!made) return {};
  if (remote) {
    return compile_remote_update(
        requests, bound["to"], [site = *made](const Access& access) -> std::optional<std::string> {
          if (!site.query(access)) return std::nullopt;
          return join("INSERT DATA {\n",
                      rdf::write_triples(access.desk.engine, rdf::Syntax::ntriples), "}");
        });
  }
  const auto leaf = beliefs::make_leaf(
      compiler, detail::impure, [site = *made, to = requests.target(bound)](const Access& access) {
        access.worker.mark_impure();
        return success_if(gather(access, {&site, 1}) && store_graph(access, to, site.spot()));
      });
  return requests.finish(beliefs::with_fetching(compiler, *made, {}, leaf));
}

}  // namespace

Kinds request_kinds() {
  static const detail::NodeKind kinds[] = {
      {"ajan_condition", 0, 0, {word("request"), base("from")}, compile_condition},
      {"ajan_update", 0, 0, {word("request"), base("from")}, compile_change},
      {"ajan_write", 0, 0, {word("request"), base("from"), base("to")}, compile_write},
      {"ajan_input", 0, 0, {word("request"), base("from"), optional_word("as")}},
  };
  return kinds;
}

}  // namespace wits::ajan
