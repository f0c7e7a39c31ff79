#include "runtime/jobs/job.hpp"

#include "runtime/compiler.hpp"
#include "runtime/engine.hpp"
#include "runtime/jobs/queue.hpp"

namespace wits {
namespace detail {

JobSite::JobSite(Compiler& compiler, const WorkType& type)
    : type_(type),
      owner_node_(compiler.node()),
      service_(compiler.service<JobQueue>()),
      serial_(compiler.keys.reserve(sizeof(std::uint32_t), 4)) {
  compiler.program.job_sites.push_back(this);
}

bool Turn::is_replay() const { return worker.engine->is_replay(); }

void Turn::pass_through_journal(bool& arrived, Bytes& what) const {
  if (Journal* const journal = worker.engine->journal) journal->pass(arrived, what);
}

void JobSite::request(Worker& worker) const {
  if (pending(worker.record)) return;
  const std::uint32_t next = serial(worker.record) + 1;
  store(worker.record + serial_, next);
  worker.post(service_, JobQueue::Job{this, worker.agent(), next, worker.tick});
}

}  // namespace detail

JobCounters Runtime::job_counters() const {
  for (const detail::OwnedService& service : engine_->world.services) {
    if (service.type() == &detail::service_type<detail::JobQueue> && !engine_->busy) {
      return static_cast<const detail::JobQueue&>(*service).counters(engine_->world);
    }
  }
  return {};
}

}  // namespace wits
