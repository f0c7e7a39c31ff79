#include "core/text.hpp"
#include "runtime/save/envelope.hpp"
#include "runtime/save/migration.hpp"
#include "runtime/save/saved_world.hpp"

namespace wits {
namespace detail {
namespace {

void write_lone_agent(ArchiveWriter& out, const World& world, Agent agent) {
  const Block& block = *world.block_of(agent);
  const std::uint32_t slot = agent.index % block_size;
  const Population& population = world.populations[block.population];
  const Program& program = population.program();
  out.text(bytes_of(manifest_of(program)));
  AgentWriter().write(out, block, slot);
  for (const KeySlot& key : program.slots) {
    if (key.scope != Scope::published) continue;
    const Column& column = world.columns[population.columns[key.offset]];
    SavedCell::of(key.type, column.cell(agent.index), world.heap).write(out, key.type);
  }
  std::vector<std::array<std::uint32_t, 2>> results;
  for (std::uint32_t ticket = 0; ticket < block.tickets.size(); ++ticket) {
    const TicketSlot& open = block.tickets[ticket];
    if (open.serial != 0 && open.link == slot) results.push_back({ticket, open.result});
  }
  out.list(results);
  for (const std::uint32_t service : population.services) {
    ArchiveWriter state;
    world.services[service]->save_agent(state, world, agent);
    out.text(state.written());
  }
}

class LoneAgent {
 public:
  /// False if the bytes make no sense.
  bool read(ArchiveReader& in) {
    std::optional<Manifest> manifest = read_manifest(in.text());
    if (!manifest) return false;
    manifest_ = *std::move(manifest);
    agent_.read(in, manifest_, arena_);
    for (std::size_t key = 0; key < manifest_.keys.size(); ++key) {
      if (manifest_.keys[key].scope != Scope::published) continue;
      agent_.keys[key] = SavedCell::read(in, manifest_.keys[key].type, arena_);
    }
    in.list(results_);
    for (const std::string& service : manifest_.services) services_.emplace(service, in.bytes());
    return in.ok();
  }

  Result<Agent> add_to(Engine& engine, const Program& program) {
    const Agent agent = engine.spawn(program);
    if (!agent) return engine.faults;
    Block& block = *engine.world.block_of(agent);
    const std::uint32_t slot = agent.index % block_size;
    Migration migration(manifest_, *block.program);
    const auto keep = [&](std::uint32_t earlier) { return reopen(earlier, block, slot); };
    publish(engine, agent, migration);
    if (!migration.move(agent_, block, slot, keep, engine.arena) || !load_services(engine, agent))
      return malformed_save();
    block.rouse(slot, engine.world.tick);
    Diagnostics warnings;
    migration.report(warnings);
    return {agent, std::move(warnings)};
  }

 private:
  std::optional<std::uint32_t> reopen(std::uint32_t earlier, Block& block,
                                      std::uint32_t slot) const {
    const auto found =
        std::ranges::find(results_, earlier, [](const auto& result) { return result[0]; });
    if (found == results_.end() || (*found)[1] > static_cast<std::uint32_t>(Status::skipped))
      return std::nullopt;
    const std::uint32_t ticket = block.open_ticket(slot);
    block.tickets[ticket].result = (*found)[1];
    return ticket;
  }

  void publish(Engine& engine, Agent agent, Migration& migration) const {
    const Population& population =
        engine.world.populations[engine.world.block_of(agent)->population];
    for (std::uint32_t key = 0; key < manifest_.keys.size(); ++key) {
      if (manifest_.keys[key].scope != Scope::published ||
          !migration.carries(key, agent_.keys[key].value))
        continue;
      const std::uint32_t column =
          population.columns[population.program().slots[migration.key_now(key)].offset];
      if (!agent_.keys[key].put_into(engine.world.cell(column, agent.index, engine.arena),
                                     engine.arena)) {
        migration.note_misfit(key);
      }
    }
  }

  bool load_services(Engine& engine, Agent agent) const {
    const Population& population =
        engine.world.populations[engine.world.block_of(agent)->population];
    return std::ranges::all_of(population.services, [&](std::uint32_t number) {
      const OwnedService& service = engine.world.services[number];
      const auto state = services_.find(service.type()->name);
      if (state == services_.end()) return true;
      ArchiveReader in(state->second);
      service->load_agent(in, engine, agent);
      return in.ok();
    });
  }

  Manifest manifest_;
  Arena arena_;
  SavedAgent agent_;
  std::vector<std::array<std::uint32_t, 2>> results_;  ///< Each open ticket's position and Status.
  std::map<std::string_view, std::span<const std::byte>> services_;
};

}  // namespace
}  // namespace detail

Result<std::string> save_agent(const Runtime& runtime, Agent agent, std::string_view host_data) {
  if (detail::insides(runtime).busy) return detail::refusal_in_step();
  if (!runtime.alive(agent)) {
    Diagnostics problems;
    problems.error({}, "there is no such agent", "save it before it is despawned");
    return problems;
  }
  detail::ArchiveWriter body;
  body.text(host_data);
  body.signed_number(detail::insides(runtime).world.tick);
  body.signed_number(detail::insides(runtime).world.now);
  detail::write_lone_agent(body, detail::insides(runtime).world, agent);
  return detail::seal_save(detail::SaveKind::agent, body.written());
}

Result<Loaded> load_agent(Runtime& runtime, std::string_view save, const Brain& brain) {
  detail::Engine& engine = detail::insides(runtime);
  if (engine.busy) return detail::refusal_in_step();
  const Result<std::string_view> body = open_save(save, detail::SaveKind::agent);
  if (!body) return body.diagnostics();
  detail::ArchiveReader in(*body);
  Loaded loaded{.host_data = std::string(in.text())};
  const std::int64_t saved_tick = in.signed_number();
  const std::int64_t saved_time = in.signed_number();
  detail::LoneAgent saved;
  if (!saved.read(in) || !detail::is_moment(saved_tick) || !detail::is_moment(saved_time))
    return detail::malformed_save();
  // A trial on the side, so that a failure leaves the runtime alone.
  const Result<Agent> trial = saved.add_to(*make_workshop(engine), detail::insides(brain));
  if (!trial) return trial.diagnostics();
  if (engine.journal != nullptr) engine.journal->note_jump();
  if (engine.world.tick == 0 && runtime.agent_count() == 0) {  // An unused runtime takes its clock.
    engine.world.tick = saved_tick;
    engine.world.now = saved_time;
  }
  const Result<Agent> added = saved.add_to(engine, detail::insides(brain));
  if (!added) return added.diagnostics();
  loaded.agent = *added;
  Diagnostics warnings = added.diagnostics();
  if (saved_tick > engine.world.tick || saved_time > engine.world.now) {
    warnings.warning(
        {}, "the agent was saved at a later time than this runtime's, so its timers end late",
        "load it into the runtime that it came from, or into a load of that");
  }
  engine.busy = true;
  announce_runs(engine, *added, loaded.instructions);
  engine.commit_host();
  engine.keep_stops();
  engine.busy = false;
  return {std::move(loaded), std::move(warnings)};
}

}  // namespace wits
