#include "formats/ajan/translator.hpp"

#include "formats/ajan/node_reader.hpp"
#include "rdf/ajan/kinds.hpp"
#include "rdf/ajan/words.hpp"
#include "rdf/beliefs/setup.hpp"
#include "rdf/store/writer.hpp"
#include "tree/kinds.hpp"

namespace wits::ajan {
namespace {

/// Which of AJAN's repositories a file would be put in.
std::string_view base_of(const File& file) {
  std::string_view base = "domain";
  for (const rdf::Statement& statement : file.statements) {
    if (statement.predicate.text != rdf::rdf_type) continue;
    const std::string type = short_name(statement.object.text);
    if (type == "bt:Root" || type == "bt:BehaviorTree") return "behaviors";
    if (type == "actn:ServiceAction") base = "services";
    if (type == "ajan:AgentTemplate" && base == "domain") base = "";
  }
  return base;
}

}  // namespace

std::string place_key(const Location& where) {
  return join(where.file_name(), ":", where.line, ":", where.column);
}

Node node_of(std::string_view kind, const Location& where, std::vector<Node> children) {
  return {.kind = kind.starts_with("ajan_") ? find_kind(kind) : tree::find_kind(kind),
          .children = std::move(children),
          .where = where};
}

void give(Node& node, std::string_view parameter, std::string text, const Location& where) {
  if (text.empty()) return;
  node.arguments.push_back({{std::string(parameter), where}, {std::move(text), where}});
}

Translator::Translator(Files& files, BrainBuilder& builder, bool checking)
    : files_(files), builder_(builder), checking_(checking) {
  for (const BehaviorDeclaration& known : builder.behaviors) {
    declared_[place_key(known.name.where)] = {known.name.text, false};
    names_.insert(known.name.text);
  }
}

void Translator::error(const Location& where, std::string message, std::string hint) {
  ++flaws_;
  problems.error(where, std::move(message), std::move(hint));
}

void Translator::refuse(const Location& where, std::string message, std::string hint) {
  ++flaws_;
  unsupported.error(where, std::move(message), std::move(hint));
}

const Resource* Translator::resolve(const Fact& reference, std::string_view what) {
  const rdf::OwnedTerm& term = reference.statement->object;
  if (term.kind == rdf::TermKind::literal) {
    error(reference.where(), join("expected ", what, ", not a text"),
          "write an IRI in angle brackets, without quotes");
    return nullptr;
  }
  if (const Resource* const found = files_.find(term)) return found;
  if (term.kind == rdf::TermKind::blank) {
    error(reference.where(), join("expected ", what, ", but nothing is said of this blank node"));
  } else if (!checking_ || files_.knows_namespace_of(term.text)) {
    error(reference.where(), join("no file describes ", what, " ", quote(fragment_of(term.text))),
          "check its IRI, or give the file that does");
  }
  return nullptr;
}

const Resource* Translator::find_action(const Fact& reference) {
  const rdf::OwnedTerm& term = reference.statement->object;
  if (term.kind != rdf::TermKind::iri || files_.find(term) != nullptr) {
    return resolve(reference, "the action");
  }
  if (problems.full()) return nullptr;
  std::vector<std::string_view> known;
  for (const Resource* const action : files_.of_type("actn:ServiceAction")) {
    known.push_back(fragment_of(action->iri));
  }
  const std::string hint = did_you_mean(fragment_of(term.text), known);
  if (!checking_ || !hint.empty()) {
    problems.warning(reference.where(),
                     join("no file describes the action ", quote(fragment_of(term.text)),
                          ", so this node fails"),
                     hint.empty() ? "give the file that does" : hint);
  }
  return nullptr;
}

std::vector<Fact> Translator::list(const Fact& head) {
  std::vector<Fact> items;
  std::set<const Resource*> seen;
  for (Fact link = head; link && link.text() != rdf::rdf_nil;) {
    const Resource* const cell = files_.find(link.statement->object);
    // AJAN's editor ends some lists in a blank node of which nothing is said.
    if (cell == nullptr && link.statement->object.kind == rdf::TermKind::blank) break;
    if (cell == nullptr || !(*cell)["rdf:first"] || !seen.insert(cell).second) {
      error(link.where(), seen.contains(cell) ? "this list runs in a circle" : "expected a list",
            "write its items in round brackets: ( a b )");
      break;
    }
    if (++count_ > detail::max_nodes) break;
    items.push_back((*cell)["rdf:first"]);
    link = (*cell)["rdf:rest"];
  }
  return items;
}

bool Translator::flag(const Resource& resource, std::string_view property, bool otherwise) {
  const Fact given = resource[property];
  if (!given) return otherwise;
  const std::optional<bool> truth = rdf::boolean_of(rdf::literal(given.text(), rdf::xsd_boolean));
  if (!truth) error(given.where(), join(property, " is true or false, not ", quote(given.text())));
  return truth.value_or(otherwise);
}

std::string Translator::declare(const Resource& resource, const std::function<Node()>& body) {
  const auto [entry, is_new] = declared_.try_emplace(place_key(resource.where()));
  Declared& declared = entry->second;
  if (is_new) {
    for (const std::string& name :
         {resource.label(), std::string(fragment_of(resource.iri)), resource.iri, entry->first}) {
      if (declared.name.empty() && !name.empty() && names_.insert(name).second)
        declared.name = name;
    }
    const std::size_t before = flaws_;
    Node made = body();
    declared.is_flawed = flaws_ != before;
    builder_.behavior({declared.name, resource.where()}, std::move(made));
  }
  flaws_ += declared.is_flawed ? 1 : 0;
  return declared.name;
}

std::string Translator::tree(const Resource& root) {
  return declare(root, [&] {
    origins[place_key(root.where())] = {root.iri, bt_term("BehaviorTree").text, {}};
    if (const Fact child = root["bt:hasChild"]) return node(child);
    error(root.where(), "this tree has no bt:hasChild");
    return node_of("fail", root.where());
  });
}

Node Translator::node(const Fact& reference) {
  const Resource* const resource = resolve(reference, "the node");
  std::string limit;
  if (++count_ > detail::max_nodes) {
    limit = join("the trees have more than the limit of ", detail::max_nodes, " nodes");
  } else if (open_.size() >= detail::max_node_depth) {
    limit = join("nodes are nested deeper than the limit of ", detail::max_node_depth);
  } else if (std::ranges::count(open_, resource) != 0) {
    limit = "this node contains itself";
  }
  if (!limit.empty()) error(reference.where(), limit);
  if (resource == nullptr || !limit.empty()) return node_of("fail", reference.where());
  open_.push_back(resource);
  Node made = NodeReader(*this, *resource).read();
  open_.pop_back();
  return made;
}

const std::vector<const Resource*>& Translator::loadable() {
  if (loadable_) return *loadable_;
  std::vector<const Resource*>& trees = loadable_.emplace();
  BrainBuilder unused;
  Translator probe(files_, unused, checking_);
  probe.probing_ = true;
  for (const Resource* const root : trees_in(files_)) {
    const std::size_t before = probe.flaws_;
    probe.tree(*root);
    if (probe.flaws_ == before && !root->iri.empty()) trees.push_back(root);
  }
  return trees;
}

Node Translator::behavior(const Fact& reference, std::string_view role,
                          std::set<std::string>& queues) {
  const Location& where = reference.where();
  const Resource* const resource = resolve(reference, "the behaviour");
  if (resource == nullptr) return {};
  const Fact root = (*resource)["ajan:bt"];
  if (!root)
    error(resource->where(), "this behaviour has no ajan:bt", "name the tree that it runs");
  Node made = node_of("ajan_behavior", resource->where());
  made.children.push_back(root ? node(root) : node_of("fail", where));
  made.name = resource->label();
  std::string triggers;
  for (const Fact& trigger : resource->all("ajan:trigger")) {
    const Resource* const event = resolve(trigger, "the event");
    if (event != nullptr && event->is_a("ajan:ModelQueueEvent")) queues.insert(trigger.text());
    triggers += join(triggers.empty() ? "" : " ", trigger.text());
  }
  std::string id(fragment_of(reference.text()));
  if (id.empty() || !ids_.insert(id).second) id = join(id, "-", ids_.size(), "-", role);
  ids_.insert(id);
  give(made, "id", id, where);
  give(made, "role", std::string(role == "triggered" && triggers.empty() ? "main" : role), where);
  give(made, "iri", resource->iri, where);
  give(made, "triggers", triggers, where);
  give(made, "clear", flag(*resource, "ajan:clearEKB", false) ? "true" : "", where);
  return made;
}

std::string Translator::first_knowledge(const Resource& model) {
  std::string text;
  const auto add = [&text](const rdf::Statement& statement) {
    rdf::append_quad(text, {statement.subject, statement.predicate, statement.object, {}});
  };
  std::set<std::string> graphs;
  std::set<const Resource*> seen;
  std::vector<Fact> waiting = model.all("ajan:agentInitKnowledge");
  for (const Fact& named : waiting) graphs.insert(named.text());
  while (!waiting.empty()) {
    const Resource* const described = files_.known(waiting.back().statement->object);
    waiting.pop_back();
    if (described == nullptr || !seen.insert(described).second) continue;
    for (const Fact& fact : described->facts) {
      add(*fact.statement);
      if (fact.statement->object.kind == rdf::TermKind::blank) waiting.push_back(fact);
    }
  }
  for (const File& file : files_.all()) {
    if (graphs.empty() || (!file.is_given && &file != model.home.file)) continue;
    for (const rdf::Statement& statement : file.statements) {
      if (graphs.contains(statement.graph.text)) add(statement);
    }
  }
  return text;
}

std::string Translator::agent(const Resource& model) {
  return declare(model, [&] {
    Node made = node_of("ajan_agent", model.where());
    made.name = model.label();
    std::set<std::string> queues;
    ids_.clear();
    for (const auto& [property, role] :
         {std::pair("ajan:initialBehavior", "setup"), std::pair("ajan:behavior", "triggered"),
          std::pair("ajan:finalBehavior", "teardown")}) {
      for (const Fact& reference : model.all(property)) {
        Node part = behavior(reference, role, queues);
        if (part.kind != nullptr) made.children.push_back(std::move(part));
      }
    }
    for (const Fact& reference : model.all("ajan:endpoint")) {
      const Resource* const endpoint = resolve(reference, "the endpoint");
      if (endpoint == nullptr) continue;
      const Fact capability = (*endpoint)["ajan:capability"];
      const Fact event = (*endpoint)["ajan:event"];
      if (!capability || !event || capability.text().empty()) {
        error(endpoint->where(), "an endpoint needs ajan:capability and ajan:event");
        continue;
      }
      resolve(event, "the event");
      Node& part = made.children.emplace_back(node_of("ajan_endpoint", endpoint->where()));
      give(part, "capability", capability.text(), capability.where());
      give(part, "event", event.text(), event.where());
    }
    std::string queued;
    for (const std::string& event : queues) queued += join(queued.empty() ? "" : " ", event);
    give(made, "iri", model.iri, model.where());
    give(made, "queues", queued, model.where());
    give(made, "knows", first_knowledge(model), model.where());
    return made;
  });
}

void Translator::check_alone(const Resource& definition) {
  declare(definition, [&] { return NodeReader(*this, definition).alone(); });
}

void Translator::share(const File& file, std::string_view base) {
  const Text name(std::string(base), in_file(file.path));
  const auto has_it = [&](const Node& faculty) {
    return faculty.kind == &beliefs::knowledge_kind() && faculty.target.text == base &&
           faculty.where.file_name() == file.path;
  };
  if (syntax_of(file.path) == rdf::Syntax::nquads ||
      std::ranges::any_of(builder_.faculties, has_it)) {
    return;
  }
  builder_.add(beliefs::store(name, Scope::global));
  builder_.add(beliefs::knowledge({file.text, {name.where.file, 1, 1}}, name));
}

void Translator::fill_shared_bases() {
  if (shared_bases_.empty()) return;
  files_.look_beside();
  for (const File& file : files_.all()) {
    const std::string_view base = base_of(file);
    if (shared_bases_.contains(std::string(base))) share(file, base);
  }
}

std::vector<const Resource*> trees_in(const Files& files) {
  std::vector<const Resource*> trees = files.of_type("bt:Root");
  for (const Resource* const tree : files.of_type("bt:BehaviorTree")) {
    if (!tree->is_a("bt:Root") && (*tree)["bt:hasChild"]) trees.push_back(tree);
  }
  return trees;
}

bool is_plain_data(const File& file) { return base_of(file) == "domain"; }

}  // namespace wits::ajan
