#include "rdf/ajan/roster.hpp"

#include "rdf/ajan/words.hpp"

namespace wits::ajan {
namespace {

/// Its initial value says which of the program's passes is the Roster.
constexpr std::string_view roster_key = "ajan#roster";

}  // namespace

Letters unpacked(std::string_view text) {
  Letters letters;
  for (detail::ArchiveReader in(text); in.ok() && !in.at_end();) {
    Letter& letter = letters.emplace_back();
    letter.name = in.text();
    letter.graph = in.text();
  }
  return letters;
}

Letter take_letter(std::string_view& text) {
  detail::ArchiveReader in(text);
  Letter letter{std::string(in.text()), std::string(in.text())};
  text.remove_prefix(in.ok() ? std::min(packed(Letters{letter}).size(), text.size()) : text.size());
  return letter;
}

std::size_t count_letters(std::string_view text) {
  std::size_t texts = 0;
  for (detail::ArchiveReader in(text); in.ok() && !in.at_end(); ++texts) std::ignore = in.text();
  return texts / 2;
}

std::string packed(const Letters& letters) {
  detail::ArchiveWriter out;
  for (const Letter& letter : letters) {
    out.text(letter.name);
    out.text(letter.graph);
  }
  return std::move(out).take();
}

std::string packed(const rdf::Store& graph) {
  std::vector<std::byte> bytes;
  graph.save(bytes);
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

void unpack(std::string_view bytes, rdf::Store& into) {
  if (!into.load(std::as_bytes(std::span(bytes)))) into.clear();
}

Pocket::Pocket(detail::Compiler& compiler, std::string name)
    : key(compiler.keys.declare(std::move(name), Kind::string, {}, true)),
      bit(key == detail::no_key ? 0 : compiler.program.slots[key].bit),
      spot{&compiler.program.texts.emplace_back("",
                                                compiler.program.nodes[compiler.node()].where)} {}

Pocket Pocket::of_node(detail::Compiler& compiler, std::string_view purpose) {
  return {compiler, join("ajan#", compiler.node(), "/", purpose)};
}

std::string_view Pocket::text(const detail::Worker& worker) const {
  return worker.read(worker.program->slots[key]).text();
}

bool Pocket::keep(detail::Worker& worker, std::string_view text) const {
  return worker.edit(key, {.value = text}, spot);
}

bool Duty::hears(std::string_view event) const {
  return std::ranges::find(triggers, event) != triggers.end();
}

Roster& Roster::of(detail::Compiler& compiler) {
  detail::Program& program = compiler.program;
  if (const Roster* const known = find(program)) return const_cast<Roster&>(*known);
  beliefs::Setup::of(compiler);
  const auto position = static_cast<int>(program.passes.size());
  auto made = std::make_unique<Roster>();
  Roster& roster = *made;
  program.passes.push_back(std::move(made));
  compiler.keys.declare(
      {std::string(roster_key), Kind::int32, Scope::agent, Value(position), {}, true});
  roster.orders = compiler.keys.declare(std::string(orders_key), Kind::int32, {}, true);
  roster.inbox = {compiler, std::string(inbox_key)};
  roster.results = {compiler, std::string(results_key)};
  roster.room = compiler.keys.reserve_as("ajan", sizeof(Bearing), 1);
  return roster;
}

const Roster* Roster::find(const detail::Program& program) {
  const std::uint32_t key = program.find_key(roster_key);
  if (key == detail::no_key || !program.keys[key].internal) return nullptr;
  const auto position = static_cast<std::size_t>(program.keys[key].initial.view().number());
  return static_cast<const Roster*>(program.passes[position].get());
}

Duty& Roster::enrol(detail::Compiler& compiler, const std::string& name) {
  Duty& duty = duties.emplace_back();
  duty.name = name;
  duty.node = compiler.node();
  duty.knowledge = beliefs::Setup::of(compiler).declare(compiler, "behavior:" + name,
                                                        beliefs::Place::Reach::named);
  duty.pending = {compiler, join("ajan#of ", name, "/event")};
  duty.queue = {compiler, join("ajan#of ", name, "/queue")};
  duty.room = compiler.keys.reserve_as("ajan of " + name, sizeof(Standing), 4);
  return duty;
}

const Duty& Roster::present(detail::Compiler& compiler) {
  return duties.empty() ? enrol(compiler, "ajan") : duties.back();
}

bool Roster::deliver(detail::Worker& worker, const Letter& event) const {
  worker.mark_impure();
  const bool queues = std::ranges::count(queue_events, event.name) != 0;
  bool delivered = true;
  for (const Duty& duty : duties) {
    if (!duty.hears(event.name)) continue;
    const std::string_view earlier = queues ? duty.queue.text(worker) : "";
    if (count_letters(earlier) >= max_waiting_events) {
      worker.fault(duty.queue.spot,
                   join("more than ", max_waiting_events, " events wait in a behaviour's queue"),
                   "take them with bt:HandleQueueEvent");
      delivered = false;
      continue;
    }
    delivered =
        (queues ? duty.queue : duty.pending).keep(worker, join(earlier, packed(Letters{event}))) &&
        delivered;
    duty.change(worker.record, [](Standing& standing) {
      ++standing.events;
      standing.is_due = 1;
    });
  }
  return delivered;
}

void Roster::introduce(rdf::Store& beliefs, std::string_view url, std::string_view id,
                       const rdf::Store* more) const {
  const rdf::Term self = rdf::iri(url);
  const rdf::OwnedTerm this_agent = ajan_term("This");
  const auto learn = [&](rdf::Quad quad) {
    if (quad.subject == this_agent.view()) quad.subject = self;
    beliefs.insert(quad);
  };
  knowledge.for_each({}, learn);
  if (more != nullptr) more->for_each({}, learn);
  if (!speaks_ajan && iri.empty()) return;
  beliefs.insert({self, beliefs::vocabulary::type, ajan_term("Agent"), {}});
  beliefs.insert({self, beliefs::vocabulary::type, this_agent, {}});
  beliefs.insert({self, ajan_term("agentId"), rdf::literal(id), {}});
  if (!iri.empty()) beliefs.insert({self, ajan_term("agentTemplate"), rdf::iri(iri), {}});
}

std::string url_in(const rdf::Store& beliefs) {
  std::string url;
  beliefs.for_each({rdf::no_term, rdf::id_of(beliefs::vocabulary::type),
                    rdf::id_of(ajan_term("This")), rdf::no_term},
                   [&url](const rdf::Quad& quad) { url = quad.subject.text; });
  return url;
}

}  // namespace wits::ajan
