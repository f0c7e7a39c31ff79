#include "formats/ajan/node_reader.hpp"

#include "rdf/ajan/words.hpp"
#include "runtime/compiler.hpp"

namespace wits::ajan {

std::span<const NodeReader::Reading> NodeReader::readings() {
  static constexpr Reading table[] = {
      {"bt:Root", &NodeReader::subtree},
      {"bt:BehaviorTree", &NodeReader::subtree},
      {"bt:Action", &NodeReader::action},
      {"bt:Sequence", &NodeReader::composite, "sequence"},
      {"bt:Priority", &NodeReader::composite, "selector"},
      {"bt:Parallel", &NodeReader::parallel, "Sequence"},
      {"bt:PrioParallel", &NodeReader::parallel, "Priority"},
      {"bt:Executor", &NodeReader::executor},
      {"bt:Invert", &NodeReader::decorator, "invert"},
      {"bt:IsSucceeding", &NodeReader::decorator, "force_success"},
      {"bt:IsFailing", &NodeReader::decorator, "force_failure"},
      {"bt:UntilSuccess", &NodeReader::decorator, "retry"},
      {"bt:UntilFail", &NodeReader::until_fail},
      {"bt:Random", &NodeReader::coin_toss},
      {"bt:Repeater", &NodeReader::repeater},
      {"bt:LoadBehavior", &NodeReader::loader},
      {"bt:Success", &NodeReader::constant, "succeed"},
      {"bt:Fail", &NodeReader::constant, "fail"},
      {"bt:Wait", &NodeReader::wait},
      {"bt:Condition", &NodeReader::request, "ajan_condition"},
      {"bt:Update", &NodeReader::request, "ajan_update"},
      {"bt:Write", &NodeReader::request, "ajan_write"},
      {"bt:HandleEvent", &NodeReader::handler},
      {"bt:HandleQueueEvent", &NodeReader::handler, "true"},
      {"bt:EventProducer", &NodeReader::event_producer},
      {"bt:GoalProducer", &NodeReader::goal_producer},
      {"bt:Message", &NodeReader::message, "plain"},
      {"bt:SyncMessage", &NodeReader::message, "filtered"},
      {"bt:QueryDomain", &NodeReader::message, "get"},
      {"bt-mosim:CreateCallbackServer", &NodeReader::mosim_call, "callback"},
      {"bt-mosim:DeleteCallbackServer", &NodeReader::mosim_call, "callback"},
      {"bt-mosim:RegisterListener", &NodeReader::mosim_call, "host callback eventType"},
      {"bt-mosim:UnregisterListener", &NodeReader::mosim_call, "host callback eventType"},
      {"bt-mosim:AbortInstruction", &NodeReader::mosim_call, "host id"},
      {"bt-mosim:GetScene", &NodeReader::mosim_call, "host"},
      {"bt-mosim:GetAvailableMMUs", &NodeReader::mosim_call, "host"},
      {"bt-mosim:GetAvatarTransform", &NodeReader::mosim_call, "host avatar"},
      {"bt-mosim:GetWalkPoints", &NodeReader::mosim_call, "host object target"},
      {"bt-mosim:PathAvailable", &NodeReader::mosim_call, "host object from to"},
  };
  return table;
}

Node NodeReader::read() {
  for (const Fact& type : resource_.all("rdf:type")) {
    const auto reading = std::ranges::find(readings(), short_name(type.text()), &Reading::type);
    if (reading == readings().end()) continue;
    origin_ = {resource_.iri, type.text(), {}};
    Node made = (this->*reading->read)(reading->detail);
    if (!is_whole_) made = node_of("fail", where_);
    made.name = resource_.label();
    translator_.origins.try_emplace(place_key(where_), std::move(origin_));
    return made;
  }
  return unknown();
}

Node NodeReader::unknown() {
  if (!resource_.is_typed) {
    translator_.error(where_, "this node has no type", "give it one, such as 'a bt:Sequence'");
    return node_of("fail", where_);
  }
  const std::string type = short_name(resource_.home.text());
  std::vector<std::string_view> known;
  for (const Reading& reading : readings()) known.push_back(reading.type);
  // These are AJAN's own, not slips for the nodes that they resemble.
  const bool maps = type.find("Mapping") != std::string::npos || type == "bt:QueryJsonDomain";
  const std::string hint = maps ? "" : did_you_mean(type, known);
  translator_.refuse(where_, join("the node type ", type, " is not supported"),
                     hint.empty() ? "docs/ajan.md lists those that are" : hint);
  // What lies below may have problems of its own.
  if (const Fact below = resource_["bt:hasChild"]) translator_.node(below);
  for (const Fact& below : translator_.list(resource_["bt:hasChildren"])) translator_.node(below);
  return node_of("fail", where_);
}

Fact NodeReader::need(const Resource& of, std::string_view property) {
  const Fact value = of[property];
  if (value) return value;
  is_whole_ = false;
  translator_.error(of.where(),
                    join(of.is_typed ? short_name(of.home.text()) : "this", " needs ", property));
  return value;
}

NodeReader::Query NodeReader::query(const Fact& reference) {
  if (!reference) return {};
  // Some properties hold the text itself.
  const bool is_text = reference.statement->object.kind == rdf::TermKind::literal;
  const Resource* const holder = is_text ? nullptr : translator_.resolve(reference, "the query");
  Fact text = is_text ? reference : Fact();
  if (holder != nullptr) text = (*holder)["bt:sparql"];
  if (holder != nullptr && !text) text = (*holder)["actn:sparql"];
  is_whole_ = is_whole_ && (is_text || holder != nullptr);
  if (!text || trim(text.text()).empty()) return {{}, holder};
  const Diagnostics& problems = translator_.files_.check_request(text);
  translator_.problems.add(problems);
  translator_.flaws_ += problems.ok() ? 0 : 1;
  is_whole_ = is_whole_ && problems.ok();
  origin_.requests.push_back(text.text());
  return {text, holder};
}

void NodeReader::give_query(Node& node, std::string_view parameter, const Query& query,
                            std::string_view from) {
  if (!query.text) return;
  // A query may serve many nodes, each of which holds a copy.
  if ((translator_.text_bytes_ += query.text.text().size()) > detail::max_brain_text) {
    is_whole_ = false;
    return translator_.error(query.text.where(),
                             join("the trees have more than the limit of ",
                                  detail::max_brain_text >> 20, " MiB of text"));
  }
  give(node, parameter, query.text.text(), query.text.statement->text_start);
  if (from.empty() || query.resource == nullptr) return;
  const Fact base = (*query.resource)["bt:originBase"];
  give_base(node, from, base);
  if (base && base.text().starts_with(ajan_namespace) && !node.arguments.empty()) {
    const std::string& name = node.arguments.back().value.text;
    if (name == "domain" || name == "services" || name == "behaviors") {
      translator_.shared_bases_.insert(name);
    }
  }
}

void NodeReader::give_needed_query(Node& node, std::string_view property) {
  const Fact reference = need(resource_, property);
  const Query found = query(reference);
  if (reference && !found.text && is_whole_) {
    translator_.error(reference.where(), "this query has no bt:sparql");
    is_whole_ = false;
  }
  give_query(node, "request", found, "from");
  if (node.kind->name == "ajan_write" && found.resource != nullptr) {
    give_base(node, "to", (*found.resource)["bt:targetBase"]);
  }
}

void NodeReader::give_base(Node& node, std::string_view parameter, const Fact& base) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 5> bases{{
      {"ajan:AgentKnowledge", ""},
      {"ajan:ExecutionKnowledge", "execution"},
      {"ajan:DomainKnowledge", "domain"},
      {"ajan:ServiceKnowledge", "services"},
      {"ajan:BehaviorKnowledge", "behaviors"},
  }};
  if (!base) return;
  const std::string name = short_name(base.text());
  std::vector<std::string_view> known;
  for (const auto& [iri, word] : bases) {
    if (iri == name) return give(node, parameter, std::string(word), base.where());
    known.push_back(iri);
  }
  if (!name.starts_with("ajan:") && base.text().find("://") != std::string::npos) {
    return give(node, parameter, base.text(), base.where());
  }
  const std::string hint = did_you_mean(name, known);
  translator_.error(base.where(), "there is no knowledge base " + quote(name),
                    hint.empty() ? "name one of AJAN's, or the URL of a SPARQL endpoint" : hint);
}

void NodeReader::give_flag(Node& node, std::string_view parameter, std::string_view property,
                           bool otherwise) {
  give(node, parameter, translator_.flag(resource_, property, otherwise) ? "true" : "false",
       where_);
}

void NodeReader::give_int_value(Node& node, std::string_view property) {
  const Fact reference = resource_[property];
  if (!reference) return;
  std::vector<Fact> numbers{reference};
  if (reference.statement->object.kind != rdf::TermKind::literal) {
    const Resource* const value = translator_.resolve(reference, "the bt:IntValue");
    if (value == nullptr) return;
    give_query(node, "request", query((*value)["bt:query"]), "from");
    numbers = value->all("bt:intValue");
    if (numbers.size() == 1 && numbers[0].statement->object.kind != rdf::TermKind::literal) {
      numbers = translator_.list(numbers[0]);
    }
  }
  std::string listed;
  for (const Fact& number : numbers) {
    const std::string_view text = trim(number.text());
    if (!text.empty() && !rdf::number_of(rdf::literal(text, rdf::xsd_integer))) {
      translator_.error(number.where(), quote(text) + " is no whole number");
    }
    listed += join(listed.empty() ? "" : " ", text);
  }
  give(node, "values", listed, reference.where());
}

std::vector<Node> NodeReader::children() {
  const Fact head = need(resource_, "bt:hasChildren");
  const std::size_t flaws = translator_.flaws_;
  const std::vector<Fact> items = translator_.list(head);
  if (head && items.empty() && flaws == translator_.flaws_) {
    translator_.error(head.where(), "this node needs at least one child");
  }
  is_whole_ = is_whole_ && !items.empty();
  std::vector<Node> nodes;
  nodes.reserve(items.size());
  for (const Fact& item : items) nodes.push_back(translator_.node(item));
  return nodes;
}

Node NodeReader::child() {
  const Fact reference = need(resource_, "bt:hasChild");
  return reference ? translator_.node(reference) : node_of("fail", where_);
}

namespace {

Node wrapped(std::string_view kind, const Location& where, Node child) {
  Node node = node_of(kind, where);
  node.children.push_back(std::move(child));
  return node;
}

}  // namespace

Node NodeReader::subtree(std::string_view /*unused*/) {
  Node node = use({translator_.tree(resource_), where_});
  node.where = where_;
  return node;
}

Node NodeReader::composite(std::string_view kind) { return node_of(kind, where_, children()); }
Node NodeReader::decorator(std::string_view kind) { return wrapped(kind, where_, child()); }

Node NodeReader::parallel(std::string_view policy) {
  const Fact given = resource_["bt:policy"];
  const bool first_wins = policy == "Priority" || (given && given.text().ends_with("#Priority"));
  if (!translator_.flag(resource_, "bt:join", false)) {
    Node node = node_of("ajan_parallel", where_, children());
    give(node, "priority", first_wins ? "true" : "", where_);
    return node;
  }
  Node node = node_of("parallel", where_, children());
  give(node, "successes", first_wins ? "1" : "-1", where_);
  give(node, "failures", first_wins ? "-1" : "1", where_);
  return node;
}

Node NodeReader::executor(std::string_view /*unused*/) {
  Node node = node_of("ajan_executor", where_, children());
  give_int_value(node, "bt:selectChild");
  give_flag(node, "sequence", "bt:sequence", false);
  return node;
}

Node NodeReader::until_fail(std::string_view /*unused*/) {
  return wrapped("retry", where_, wrapped("invert", where_, child()));
}

Node NodeReader::coin_toss(std::string_view /*unused*/) {
  Node node = wrapped("sequence", where_, wrapped("force_success", where_, child()));
  node.children.push_back(node_of("check", where_));
  node.children.back().arguments.push_back({{}, {"chance(0.5)", where_}});
  return node;
}

Node NodeReader::repeater(std::string_view /*unused*/) {
  Node node = wrapped("ajan_repeater", where_, child());
  give_int_value(node, "bt:setTimes");
  return node;
}

Node NodeReader::loader(std::string_view /*unused*/) {
  Node node = node_of("ajan_load", where_);
  give_needed_query(node, "bt:behaviorUri");
  give_flag(node, "reset", "bt:resetBehavior", false);
  if (translator_.probing_) {
    ++translator_.flaws_;
    return node;
  }
  std::string iris;
  for (const Resource* const tree : translator_.loadable()) {
    if (++translator_.count_ > detail::max_nodes) break;
    iris += join(iris.empty() ? "" : " ", tree->iri);
    node.children.push_back(NodeReader(translator_, *tree).read());
  }
  give(node, "trees", iris, where_);
  return node;
}

}  // namespace wits::ajan
