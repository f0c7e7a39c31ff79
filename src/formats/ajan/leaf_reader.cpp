// The leaves of AJAN's trees.

#include "formats/ajan/node_reader.hpp"
#include "rdf/ajan/words.hpp"
#include "rdf/leaves/motion_site.hpp"

namespace wits::ajan {
namespace {

constexpr const char* older_form =
    "use actn:variables, actn:consumes, actn:produces and bt:content";

/// The properties that may give a bt-mosim leaf one of its inputs. Older files use the second.
struct MosimInput {
  std::string_view role;
  std::string_view property;
  std::string_view older_property;
};

constexpr std::array mosim_inputs{
    MosimInput{"host", "bt-mosim:coSim", "bt-mosim:host"},
    MosimInput{"callback", "bt-mosim:callback", "bt-mosim:callback"},
    MosimInput{"eventType", "bt-mosim:eventTypeQuery", "bt-mosim:eventType"},
    MosimInput{"id", "bt-mosim:instructionID", "bt-mosim:instructionID"},
    MosimInput{"avatar", "bt-mosim:avatarID", "bt-mosim:avatarID"},
    MosimInput{"object", "bt-mosim:sceneObjects", "bt-mosim:sceneObjects"},
    MosimInput{"target", "bt-mosim:walkTarget", "bt-mosim:walkTarget"},
    MosimInput{"from", "bt-mosim:avatar", "bt-mosim:avatar"},
    MosimInput{"to", "bt-mosim:walkTarget", "bt-mosim:walkTarget"},
};

std::string in_capitals(std::string_view word) {
  std::string capitals(word);
  for (char& letter : capitals) {
    if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
  }
  return capitals;
}

}  // namespace

void offer_motions(Actions& actions) {
  if (detail::insides(actions).find(beliefs::motion_action) == nullptr)
    beliefs::add_motions(actions);
}

Node NodeReader::constant(std::string_view kind) { return node_of(kind, where_); }

Node NodeReader::wait(std::string_view /*unused*/) {
  Node node = node_of("wait", where_);
  const Fact given = need(resource_, "bt:milliseconds");
  if (!given) return node;
  const double milliseconds = parse_number(trim(given.text())).value_or(-1);
  if (milliseconds < 0) {
    translator_.error(given.where(), quote(given.text()) + " is no number of milliseconds");
  }
  node.arguments.push_back({{}, {join(std::max(milliseconds, 0.0) / 1000), given.where()}});
  return node;
}

Node NodeReader::request(std::string_view kind) {
  Node node = node_of(kind, where_);
  give_needed_query(node, "bt:query");
  return node;
}

Node NodeReader::handler(std::string_view queue) {
  Node node = node_of("ajan_handle", where_);
  if (const Fact event = resource_["ajan:event"]; event && short_name(event.text()) != "ajan:All") {
    translator_.resolve(event, "the event");
    give(node, "event", event.text(), event.where());
  }
  const Query filter = query(resource_["bt:validate"]);
  give_query(node, "request", filter);
  if (filter.resource != nullptr) give_base(node, "to", (*filter.resource)["bt:targetBase"]);
  give(node, "queue", std::string(queue), where_);
  return node;
}

Node NodeReader::event_producer(std::string_view /*unused*/) {
  Node node = node_of("ajan_fire", where_);
  if (const Fact event = need(resource_, "ajan:event")) {
    translator_.resolve(event, "the event");
    give(node, "event", event.text(), event.where());
  }
  give_query(node, "request", query(resource_["bt:content"]), "from");
  return node;
}

void NodeReader::give_contract(Node& node, const Resource& definition) {
  if (definition["ajan:variables"] || definition["ajan:condition"]) {
    is_whole_ = false;
    return translator_.refuse(definition.where(),
                              "a goal with ajan:Variable and ajan:condition is not supported",
                              older_form);
  }
  std::string names;
  for (const Fact& item : translator_.list(definition["actn:variables"])) {
    const Resource* const variable = translator_.resolve(item, "the variable");
    if (const Fact name = variable != nullptr ? need(*variable, "sp:varName") : Fact()) {
      names += join(names.empty() ? "" : " ", trim(name.text()));
    }
  }
  give(node, "variables", names, where_);
  give_query(node, "consumes", query(definition["actn:consumes"]));
  give_query(node, "produces", query(definition["actn:produces"]));
}

Node NodeReader::goal_producer(std::string_view /*unused*/) {
  Node node = node_of("ajan_goal", where_);
  if (resource_["ajan:bindings"] && !resource_["bt:content"]) {
    is_whole_ = false;
    translator_.refuse(where_, "a bt:GoalProducer with ajan:bindings is not supported", older_form);
    return node;
  }
  give_needed_query(node, "bt:content");
  if (const Fact goal = need(resource_, "ajan:goal")) {
    give(node, "goal", goal.text(), goal.where());
    if (const Resource* const found = translator_.resolve(goal, "the goal")) {
      give_contract(node, *found);
    }
  }
  return node;
}

void NodeReader::add_input(Node& node, const Fact& reference, std::string_view role) {
  const Query found = query(reference);
  if (!found.text) return;
  Node input = node_of("ajan_input", where_);
  give_query(input, "request", found, "from");
  give(input, "as", std::string(role), where_);
  node.children.push_back(std::move(input));
}

std::string NodeReader::headers_of(const Resource& binding) {
  std::string lines;
  for (const Fact& item : translator_.list(binding["http:headers"])) {
    const Resource* const header = translator_.resolve(item, "the header");
    if (header == nullptr) continue;
    const Fact name = need(*header, "http:hdrName");
    const Fact value = need(*header, "http:fieldValue");
    if (!name || !value) continue;
    const std::string line = join(fragment_of(name.text()), ": ", trim(value.text()));
    if (line.find_first_of("\r\n") != std::string::npos) {
      translator_.error(value.where(), "a header cannot hold a line break");
    }
    lines += join(lines.empty() ? "" : "\n", line);
  }
  return lines;
}

void NodeReader::add_binding(Node& node, const Fact& reference, std::string_view role) {
  const Resource* const binding =
      reference ? translator_.resolve(reference, "the binding") : nullptr;
  if (binding == nullptr) {
    is_whole_ = false;
    return;
  }
  Node part = node_of("ajan_binding", where_);
  give(part, "as", std::string(role), where_);
  if (const Fact address = role.empty() ? Fact() : need(*binding, "http:requestURI")) {
    if (address.text().find("://") == std::string::npos) {
      translator_.error(address.where(), quote(address.text()) + " is no URL");
    }
    give(part, "address", address.text(), address.where());
  }
  if (const Fact method = (*binding)["http:mthd"]) {
    give(part, "method", in_capitals(fragment_of(method.text())), method.where());
  }
  give(part, "headers", headers_of(*binding), where_);
  const Fact more = (*binding)["bt:headers"];
  give_query(part, "more", query(more ? more : (*binding)["actn:headers"]), "more_from");
  const Fact body = (*binding)["http:body"];
  if (const Resource* const payload = body ? translator_.resolve(body, "the payload") : nullptr) {
    if (const Fact form = (*payload)["bt:template"]) {
      translator_.refuse(form.where(), "a payload with bt:template is not supported",
                         "construct its text as an ajan:plainText");
    }
    const Fact asked = (*payload)["bt:query"];
    give_query(part, "request", query(asked ? asked : body), "from");
  }
  node.children.push_back(std::move(part));
}

void NodeReader::give_service(Node& node, const Resource& definition) {
  give_contract(node, definition);
  const Fact way = definition["actn:communication"];
  const std::string named = way ? short_name(way.text()) : "actn:Synchronous";
  if (named != "actn:Synchronous" && named != "actn:Asynchronous") {
    translator_.error(way.where(), quote(named) + " is no way to communicate",
                      "use actn:Synchronous or actn:Asynchronous");
  }
  give(node, "asynchronous", named == "actn:Asynchronous" ? "true" : "", where_);
  add_binding(node, need(definition, "actn:runBinding"), "run");
  if (const Fact abort = definition["actn:abortBinding"]) add_binding(node, abort, "abort");
}

Node NodeReader::action(std::string_view /*unused*/) {
  const Fact named = need(resource_, "bt:definition");
  const std::string_view name = named ? fragment_of(named.text()) : "";
  const bool moves = name == "AsyncMMUInstruction" || name == "MMUInstruction";
  Node node = node_of(moves ? "ajan_motion" : "ajan_action", where_);
  for (const Fact& input : translator_.list(resource_["bt:inputs"])) add_input(node, input, {});
  give_base(node, "to", resource_["bt:targetBase"]);
  if (moves) {
    offer_motions(translator_.builder_.actions);
    give(node, "iri", resource_.iri, where_);
    give(node, "awaited", name == "MMUInstruction" ? "false" : "", where_);
    return node;
  }
  const Resource* const definition = named ? translator_.find_action(named) : nullptr;
  if (definition == nullptr) {
    is_whole_ = false;
  } else if (definition->is_typed && !definition->is_a("actn:ServiceAction")) {
    is_whole_ = false;
    translator_.refuse(
        named.where(),
        join("an action of the type ", short_name(definition->home.text()), " is not supported"),
        "define it as an actn:ServiceAction");
  } else {
    give_flag(node, "evaluate", "bt:evaluate", true);
    give_service(node, *definition);
  }
  return node;
}

Node NodeReader::alone() {
  const bool is_goal = resource_.is_a("ajan:Goal");
  Node node = node_of(is_goal ? "ajan_goal" : "ajan_action", where_);
  if (is_goal) {
    give(node, "goal", "any", where_);
    give(node, "request", "CONSTRUCT WHERE { ?s ?p ?o }", where_);
    give_contract(node, resource_);
  } else {
    give_service(node, resource_);
  }
  return is_whole_ ? node : node_of("fail", where_);
}

Node NodeReader::message(std::string_view variant) {
  Node node = node_of("ajan_message", where_);
  give_needed_query(node, "bt:queryUri");
  if (variant != "get") add_binding(node, need(resource_, "bt:binding"), {});
  const Query filter = variant == "filtered" ? query(resource_["bt:validate"]) : Query();
  give_query(node, "validate", filter);
  const Fact target = filter.resource != nullptr ? (*filter.resource)["bt:targetBase"] : Fact();
  give_base(node, "to", target ? target : resource_["bt:targetBase"]);
  if (const Fact context = resource_["bt:context"]; context && variant == "filtered") {
    give(node, "context", context.text(), context.where());
  }
  return node;
}

Node NodeReader::mosim_call(std::string_view inputs) {
  Node node = node_of("ajan_mosim", where_);
  give(node, "operation", std::string(fragment_of(origin_.type)), where_);
  give_base(node, "to", resource_["bt:targetBase"]);
  const std::string roles = join(" ", inputs, " ");
  for (const auto& [role, property, older_property] : mosim_inputs) {
    if (roles.find(join(" ", role, " ")) == std::string::npos) continue;
    Fact given = resource_[property];
    if (!given) given = role == "id" ? Fact() : resource_[older_property];
    if (!given && role != "id") need(resource_, role == "host" ? older_property : property);
    if (given && role == "eventType" && given.statement->object.kind == rdf::TermKind::literal) {
      give(node, "event_type", given.text(), given.where());
    } else {
      add_input(node, given, role);
    }
  }
  return node;
}

}  // namespace wits::ajan
