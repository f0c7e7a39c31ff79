#include "runtime/engine.hpp"
#include "runtime/jobs/queue.hpp"

namespace wits::detail {
namespace {

using Job = JobQueue::Job;

constexpr std::array saved_counters{
    &JobCounters::requested, &JobCounters::finished, &JobCounters::longest_wait, &JobCounters::work,
    &JobCounters::plans,     &JobCounters::replans,  &JobCounters::solves};

void save_job(ArchiveWriter& out, const Job& job) {
  out.agent(job.owner);
  out.number(job.site->id());
  out.number(job.serial);
  out.signed_number(job.requested_at);
}

/// Nothing if its brain was edited, or after a mistake.
std::optional<Job> load_job(ArchiveReader& in, const Loading& loading) {
  Job job{.owner = in.agent()};
  const std::uint32_t id = in.word();
  job.serial = in.word();
  job.requested_at = in.signed_number();
  const World& world = loading.engine.world;
  const Block* const block = world.block_at(job.owner);
  if (!in.expect(block != nullptr) || loading.edited[block->population] != 0) return std::nullopt;
  const std::vector<const JobSite*>& sites = block->program->job_sites;
  const auto site = std::ranges::find(sites, id, &JobSite::id);
  if (!in.expect(site != sites.end())) return std::nullopt;
  job.site = *site;
  return job;
}

}  // namespace

void JobQueue::save(ArchiveWriter& out, const World& /*world*/) const {
  for (const Vector<Job>* jobs : {&fresh_, &deferred_}) {
    out.number(jobs->size());
    for (const Job& job : *jobs) save_job(out, job);
  }
  for (const Vector<Desk>* desks : {&desks_, &outside_}) {
    out.number(desks->size());
    for (const Desk& desk : *desks) {
      save_job(out, desk.job);
      ArchiveWriter progress;
      desk.work->save(progress);
      out.text(progress.written());
    }
  }
  out.signed_number(fresh_lead_);
  for (const auto counter : saved_counters) out.number(counters_.*counter);
}

void JobQueue::load(ArchiveReader& in, const Loading& loading) {
  for (Vector<Job>* jobs : {&fresh_, &deferred_}) {
    for (std::uint32_t left = in.count(); left != 0; --left) {
      if (const std::optional<Job> job = load_job(in, loading)) jobs->push_back(*job);
    }
  }
  for (Vector<Desk>* desks : {&desks_, &outside_}) {
    for (std::uint32_t left = in.count(); left != 0; --left) {
      const std::optional<Job> job = load_job(in, loading);
      ArchiveReader progress(in.bytes());
      if (!job) continue;
      desks->push_back(open_desk(*job, job->site->type()));
      desks->back().work->load(progress, *job->site);
      in.expect(progress.ok());
    }
  }
  fresh_lead_ = in.signed_number();
  for (const auto counter : saved_counters) counters_.*counter = in.number();

  const World& world = loading.engine.world;
  for (const Block& block : world.blocks) {
    if (loading.edited[block.population] == 0) continue;
    each_bit(block.alive, [&](std::uint32_t slot) { ask_again(world, block.agent(slot)); });
  }
}

void JobQueue::load_agent(ArchiveReader& /*in*/, Engine& engine, Agent agent) {
  ask_again(engine.world, agent);
}

void JobQueue::ask_again(const World& world, Agent agent) {
  const Block& block = *world.block_of(agent);
  const std::byte* const record = block.record(agent.index % block_size);
  for (const JobSite* const site : block.program->job_sites) {
    if (site->pending(record)) fresh_.push_back({site, agent, site->serial(record), world.tick});
  }
}

}  // namespace wits::detail
