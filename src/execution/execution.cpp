#include <chrono>

#include "execution/description.hpp"
#include "execution/insides.hpp"
#include "rdf/ajan/host.hpp"
#include "rdf/ajan/words.hpp"
#include "rdf/beliefs/scene.hpp"
#include "rdf/store/source.hpp"
#include "rdf/store/writer.hpp"
#include "runtime/engine.hpp"

namespace wits::execution {
namespace {

constexpr std::size_t max_name_bytes = 256;

bool is_fit_name(std::string_view name) {
  const auto is_control = [](char letter) { return static_cast<unsigned char>(letter) < ' '; };
  return !name.empty() && name.size() <= max_name_bytes && name != "." && name != ".." &&
         std::ranges::none_of(name, is_control) && rdf::end_of_utf8(name) == name.size();
}

Answer<> answer_for(const Diagnostics& problems) {
  return {{}, problems.ok() ? Refusal::none : Refusal::invalid, problems};
}

template <class Templates>
std::shared_ptr<Template> template_named(const Templates& templates, std::string_view name) {
  if (const auto exact = templates.find(name); exact != templates.end()) return exact->second;
  std::vector<std::shared_ptr<Template>> labelled;
  for (const auto& [known, one] : templates) {
    if (!name.empty() && one->model.label == name) labelled.push_back(one);
  }
  return labelled.size() == 1 ? labelled.front() : nullptr;
}

/// By its own name, or by that of its tree.
const ajan::Duty* duty_named(const Member& member, std::string_view name) {
  const Model& model = member.from->model;
  const auto& duties = model.roster().duties;
  const auto exact = std::ranges::find(duties, name, &ajan::Duty::name);
  if (exact != duties.end()) return &*exact;
  for (const ajan::Duty& duty : duties) {
    if (duty.node + 1 >= model.brain.nodes().size()) continue;
    const auto tree = model.origins.find(ajan::place_key(model.brain.nodes()[duty.node + 1].where));
    if (tree != model.origins.end() && ajan::fragment_of(tree->second.iri) == name) return &duty;
  }
  return nullptr;
}

Answer<std::string> no_behavior(std::string_view name) {
  return refused<std::string>(Refusal::unknown, "the agent has no behaviour " + quote(name));
}

}  // namespace

Member* Execution::Insides::find(std::string_view name) {
  const auto found = agents.find(name);
  if (found == agents.end()) return nullptr;
  if (found->second->is_alive()) return found->second.get();
  --found->second->from->agents;
  forget(*found->second);
  agents.erase(found);
  return nullptr;
}

Diagnostics Execution::Insides::read(const beliefs::Graph& graph, const Model& model,
                                     std::string_view url, rdf::Store& into) {
  return beliefs::read_graph(
      graph, into,
      {.base = url,
       .prefixes = beliefs::Setup::find(detail::insides(model.brain))->prefixes(),
       .blank_seed = ++count});
}

Execution::Execution(Options options) : insides_(std::make_unique<Insides>()) {
  ajan::offer_motions(options.actions);
  if (!options.clock) {
    options.clock = [start = std::chrono::steady_clock::now(),
                     date = std::chrono::system_clock::now().time_since_epoch()] {
      return std::chrono::duration<double>(date + (std::chrono::steady_clock::now() - start))
          .count();
    };
    insides_->knows_date = true;
  }
  insides_->options = std::move(options);
}

Execution::~Execution() = default;

Answer<std::vector<std::string>> Execution::add_templates(const std::vector<File>& files) {
  using Names = std::vector<std::string>;
  Insides& in = *insides_;
  Result<std::vector<Model>> models = read_models(files, in.options.actions);
  if (!models) return refused<Names>(Refusal::invalid, models.diagnostics());
  const std::scoped_lock lock(in.mutex);
  if (in.templates.size() + models->size() > in.options.max_templates) {
    return refused<Names>(Refusal::limit,
                          join("there can be at most ", in.options.max_templates, " templates"));
  }
  Names names;
  for (const Model& model : *models) {
    if (in.templates.contains(model.name) || std::ranges::count(names, model.name) != 0) {
      return refused<Names>(Refusal::conflict,
                            join("there is a template ", quote(model.name), " already"));
    }
    names.push_back(model.name);
  }
  const auto venue = std::make_shared<Venue>(in.options.seed + ++in.count, in.options.clock());
  // AJAN's queries take NOW() for the date; a brain's clock starts at 0.
  if (in.knows_date && std::ranges::none_of(*models, [](const Model& model) {
        return model.roster().iri.empty();
      })) {
    detail::insides(venue->runtime).world.now = static_cast<std::int64_t>(venue->clock * 1e9);
  }
  for (Model& model : *models) {
    const std::string name = model.name;
    in.templates[name] = std::make_shared<Template>(Template{std::move(model), venue});
  }
  return {names, Refusal::none, models.diagnostics()};
}

Answer<> Execution::delete_template(std::string_view name) {
  const std::scoped_lock lock(insides_->mutex);
  const std::shared_ptr<Template> found = template_named(insides_->templates, name);
  if (!found) return refused(Refusal::unknown, "there is no template " + quote(name));
  if (found->agents != 0) {
    return refused(Refusal::conflict, "the template still has agents", "delete them first");
  }
  insides_->templates.erase(found->model.name);
  std::erase_if(insides_->stirred, [](const auto& venue) { return venue.expired(); });
  return {};
}

std::vector<TemplateInfo> Execution::templates() const {
  const std::scoped_lock lock(insides_->mutex);
  std::vector<TemplateInfo> all;
  for (const auto& [name, one] : insides_->templates) {
    all.push_back({name, one->model.label, one->model.capabilities(), one->agents});
  }
  return all;
}

Answer<AgentInfo> Execution::create_agent(const NewAgent& agent) {
  Insides& in = *insides_;
  const std::scoped_lock lock(in.mutex);
  in.drop_overdue();
  if (!is_fit_name(agent.name)) {
    return refused<AgentInfo>(Refusal::invalid, quote(agent.name) + " is no name for an agent",
                              join("use from 1 to ", max_name_bytes, " bytes of text on one line"));
  }
  const std::shared_ptr<Template> from = template_named(in.templates, agent.from);
  if (!from)
    return refused<AgentInfo>(Refusal::unknown, "there is no template " + quote(agent.from));
  if (in.find(agent.name) != nullptr) {
    return refused<AgentInfo>(Refusal::conflict,
                              join("there is an agent ", quote(agent.name), " already"));
  }
  if (in.agents.size() + in.leaving.size() >= in.options.max_agents) {
    return refused<AgentInfo>(Refusal::limit,
                              join("there can be at most ", in.options.max_agents, " agents"));
  }
  const std::string url = in.options.base_url + path_segment(agent.name);
  rdf::Store known;
  const Diagnostics problems = in.read(agent.knowledge, from->model, url, known);
  if (!problems.ok()) return refused<AgentInfo>(Refusal::invalid, problems);
  auto made = std::make_unique<Member>(from, agent.name, url, ++in.count);
  if (!made->is_alive()) return refused<AgentInfo>(Refusal::invalid, made->runtime().faults());

  Member& member = *in.agents.emplace(agent.name, std::move(made)).first->second;
  ++from->agents;
  rdf::Store first;
  from->model.roster().introduce(first, url, agent.name, &known);
  member.beliefs().merge(first, beliefs::Merge::add);
  if (agent.autonomous) {
    member.is_autonomous = true;
    from->venue->autonomous.emplace(member.number, &member);
    member.start();
    in.decide(member);
  }
  return {member.info()};
}

std::vector<std::string> Execution::agents() const {
  const std::scoped_lock lock(insides_->mutex);
  std::vector<std::string> names;
  for (const auto& [name, member] : insides_->agents) {
    if (member->is_alive()) names.push_back(name);
  }
  return names;
}

Answer<AgentInfo> Execution::info(std::string_view agent) const {
  return insides_->with<AgentInfo>(agent,
                                   [](Member& member) { return Answer<AgentInfo>{member.info()}; });
}

Answer<State> Execution::state(std::string_view agent) const {
  return insides_->with<State>(agent, [](Member& member) { return Answer<State>{member.state()}; });
}

Answer<State> Execution::initialize(std::string_view agent) {
  return insides_->with<State>(agent, [this](Member& member) {
    member.initialize();
    if (member.is_autonomous) member.start();
    insides_->decide(member);
    return Answer<State>{member.state()};
  });
}

Answer<> Execution::perceive(std::string_view agent, const beliefs::Graph& graph) {
  return insides_->with(agent, [&](Member& member) {
    return insides_->with_graph(member, graph, [&](const rdf::Store& seen) {
      return answer_for(member.beliefs().merge(seen, beliefs::Merge::replace));
    });
  });
}

Answer<> Execution::perceive(std::string_view agent, const beliefs::SceneChanges& changes) {
  return insides_->with(agent, [&](Member& member) {
    rdf::Store described;
    const Diagnostics problems = beliefs::describe(changes, described);
    if (!problems.ok()) return answer_for(problems);
    const bool is_shared = beliefs::Setup::find(detail::insides(member.from->model.brain))
                               ->place(beliefs::scene_store)
                               .has_value();
    const auto store = beliefs::HostStore::open(
        member.runtime(), member.agent(), is_shared ? beliefs::scene_store : beliefs::own_store);
    Answer<> answer = answer_for(store->merge(described, beliefs::Merge::scene));
    member.from->venue->is_stirred = is_shared;
    insides_->react(member);
    return answer;
  });
}

Answer<std::optional<Order>> Execution::run(std::string_view agent) {
  return insides_->with<std::optional<Order>>(agent, [this](Member& member) {
    member.start();
    insides_->decide(member);
    Answer<std::optional<Order>> next{member.take_order()};
    insides_->schedule(member);
    return next;
  });
}

Answer<> Execution::complete(std::string_view agent, std::string_view id, bool succeeded,
                             const beliefs::Graph& result) {
  return insides_->with(agent, [&](Member& member) {
    return insides_->with_graph(member, result, [&](const rdf::Store& graph) {
      if (member.complete(id, succeeded, graph)) return Answer<>();
      return refused(Refusal::unknown, "the agent waits for no instruction " + quote(id));
    });
  });
}

Answer<> Execution::abort(std::string_view agent) {
  return insides_->with(agent, [this](Member& member) {
    member.abort();
    insides_->decide(member);
    return Answer<>();
  });
}

Answer<> Execution::fire(std::string_view agent, std::string_view capability,
                         const beliefs::Graph& graph) {
  return insides_->with(agent, [&](Member& member) {
    const auto& endpoints = member.from->model.roster().endpoints;
    const auto found =
        std::ranges::find(endpoints, capability, &ajan::Roster::Endpoint::capability);
    if (found == endpoints.end()) {
      return refused(Refusal::unknown, "the agent has no capability " + quote(capability));
    }
    return insides_->with_graph(member, graph, [&](const rdf::Store& content) {
      if (ajan::fire(member.runtime(), member.agent(), found->event, content) != Error::none) {
        return refused(Refusal::limit, "too many events wait for the agent", "let it run first");
      }
      member.initialize();
      return Answer<>();
    });
  });
}

Answer<> Execution::complete_action(std::string_view agent, std::string_view action,
                                    const beliefs::Graph& result) {
  return insides_->with(agent, [&](Member& member) {
    return insides_->with_graph(member, result, [&](const rdf::Store& graph) {
      const Error error = ajan::complete_action(member.runtime(), member.agent(), action, graph);
      if (error == Error::stale_ticket) {
        return refused(Refusal::unknown, "the agent waits for no action " + quote(action));
      }
      return error == Error::none ? Answer<>() : refused(Refusal::limit, "the result is too large");
    });
  });
}

Answer<std::string> describe(const Execution& all, std::string_view agent) {
  return detail::insides(all).with<std::string>(
      agent, [](Member& member) { return Answer<std::string>{description_of(member)}; });
}

Answer<std::string> describe(const Execution& all, std::string_view agent,
                             std::string_view behavior, bool detail) {
  return detail::insides(all).with<std::string>(agent, [&](Member& member) {
    const ajan::Duty* const duty = duty_named(member, behavior);
    if (duty == nullptr) return no_behavior(behavior);
    return Answer<std::string>{description_of(member, *duty, detail)};
  });
}

Answer<std::string> Execution::knowledge(std::string_view agent, std::string_view behavior) const {
  return insides_->with<std::string>(agent, [&](Member& member) {
    const ajan::Duty* const duty = behavior.empty() ? nullptr : duty_named(member, behavior);
    if (duty == nullptr && !behavior.empty()) return no_behavior(behavior);
    const std::string store =
        duty != nullptr ? "behavior:" + duty->name : std::string(beliefs::own_store);
    return Answer<std::string>{*beliefs::Store(member.runtime(), member.agent(), store).text()};
  });
}

Answer<std::string> Execution::query(std::string_view agent, std::string_view request) const {
  return insides_->with<std::string>(agent, [request](Member& member) {
    const Result<std::string> found =
        beliefs::Store(member.runtime(), member.agent()).query(request);
    return found ? Answer<std::string>{*found}
                 : refused<std::string>(Refusal::invalid, found.diagnostics());
  });
}

Answer<> Execution::update(std::string_view agent, std::string_view request) {
  return insides_->with(agent, [&](Member& member) {
    const Diagnostics problems = beliefs::Store(member.runtime(), member.agent()).update(request);
    if (problems.ok()) insides_->react(member);
    return answer_for(problems);
  });
}

Answer<> Execution::visit(std::string_view agent, const std::function<void(Runtime&, Agent)>& use) {
  return insides_->with(agent, [&](Member& member) {
    use(member.runtime(), member.agent());
    if (member.may_be_concerned()) insides_->react(member);
    return Answer<>();
  });
}

}  // namespace wits::execution
