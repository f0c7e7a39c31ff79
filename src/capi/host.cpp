#include "capi/host.hpp"

#include <mutex>
#include <unordered_set>

namespace wits::capi {
namespace {

/// The runtime cannot be told that there is no memory, so the heap stands in for a failed host.
class HostMemory final : public std::pmr::memory_resource {
 public:
  HostMemory(Instance& wits, const wits_runtime_desc& desc) : wits_(wits), desc_(desc) {}

 private:
  void* do_allocate(std::size_t size, std::size_t alignment) override {
    void* memory = nullptr;
    wits_.shielded([&] { memory = desc_.allocate(desc_.user, size, alignment); });
    if (memory != nullptr) return memory;
    wits_.callback_failed = true;
    const std::scoped_lock lock(mutex_);
    has_borrowed_ = true;
    return *borrowed_.insert(std::pmr::new_delete_resource()->allocate(size, alignment)).first;
  }

  void do_deallocate(void* memory, std::size_t size, std::size_t alignment) override {
    if (has_borrowed_) {
      const std::scoped_lock lock(mutex_);
      if (borrowed_.erase(memory) != 0) {
        return std::pmr::new_delete_resource()->deallocate(memory, size, alignment);
      }
    }
    wits_.shielded([&] { desc_.deallocate(desc_.user, memory, size, alignment); });
  }

  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
    return this == &other;
  }

  Instance& wits_;
  wits_runtime_desc desc_;
  std::atomic<bool> has_borrowed_ = false;
  std::mutex mutex_;
  std::unordered_set<void*> borrowed_;
};

/// The tasks of one step. Each runs once, however often the host asks for it.
class Tasks {
 public:
  Tasks(std::uint32_t count, const std::function<void(std::uint32_t)>& task)
      : count_(std::min(count, most)), task_(task) {}

  static void run_one(void* work, std::uint32_t index) {
    auto* const tasks = static_cast<Tasks*>(work);
    if (tasks == nullptr || index >= tasks->count_) return;
    if (!tasks->taken_[index].exchange(true)) tasks->task_(index);
  }
  /// For a host that threw, or left some out.
  void run_rest() {
    for (std::uint32_t index = 0; index < count_; ++index) run_one(this, index);
  }

 private:
  static constexpr std::uint32_t most = 256;  ///< As many as a runtime has threads.

  std::uint32_t count_;
  const std::function<void(std::uint32_t)>& task_;
  std::array<std::atomic<bool>, most> taken_{};
};

void add_functions(Instance& wits, const wits_runtime_desc& desc, RuntimeOptions& options) {
  if (desc.run_tasks != nullptr) {
    options.run_tasks = [&wits, desc](std::uint32_t count, const auto& task) {
      Tasks tasks(count, task);
      wits.shielded([&] { desc.run_tasks(desc.user, count, Tasks::run_one, &tasks); });
      tasks.run_rest();
    };
  }
  if (desc.log != nullptr) {
    options.log = [&wits, desc](const Diagnostic& fault) {
      const std::string line = to_string(fault);
      const wits_diagnostic converted = to_c(fault, line);
      wits.shielded([&] { desc.log(desc.user, &converted); });
    };
  }
  if (desc.line_of_sight != nullptr) {
    options.line_of_sight = [&wits, desc](Vec3 from, Vec3 to) {
      const std::array ends{to_c(from), to_c(to)};
      bool is_clear = false;
      wits.shielded([&] { is_clear = desc.line_of_sight(desc.user, &ends[0], &ends[1]); });
      return is_clear;
    };
  }
}

}  // namespace

void make_runtime(Instance& wits, const wits_runtime_desc& desc, RuntimeObject& object) {
  if ((desc.allocate == nullptr) != (desc.deallocate == nullptr)) {
    refuse(WITS_ERROR_NULL, "only one of `allocate` and `deallocate` is given");
  }
  RuntimeOptions options{
      .seed = desc.seed,
      .threads = desc.threads,
      .jobs = {desc.work_per_step, desc.seconds_per_step, desc.long_jobs, desc.cache_jobs},
      .solver = {desc.solver_workers, desc.solver_max_memory_bytes, desc.solver_in_process,
                 text_or(desc.keep_facts)}};
  if (desc.allocate != nullptr) {
    object.memory = std::make_shared<HostMemory>(wits, desc);
    options.memory = object.memory.get();
  }
  add_functions(wits, desc, options);
  object.runtime = &object.made.emplace(std::move(options));
}

}  // namespace wits::capi

wits_error wits_default_runtime_desc(wits_runtime_desc* desc, size_t size) {
  const wits::RuntimeOptions usual;
  return wits::capi::give_defaults(desc, size,
                                   {.seed = usual.seed,
                                    .work_per_step = usual.jobs.work_per_step,
                                    .seconds_per_step = usual.jobs.seconds_per_step,
                                    .solver_max_memory_bytes = usual.solver.max_memory_bytes,
                                    .threads = usual.threads,
                                    .long_jobs = usual.jobs.long_jobs,
                                    .solver_workers = usual.solver.workers,
                                    .cache_jobs = usual.jobs.cache,
                                    .solver_in_process = usual.solver.in_process});
}
