#include "host.hpp"

#include "runtime/engine.hpp"

namespace wits::python {
namespace {

constexpr std::string_view runtime_in_use =
    "the runtime is in use: call it from one thread at a time, and from a callback use its Context";

/// A runtime's log, through which a callback finds the host: brains are shared among runtimes.
struct HostLog {
  void operator()(const Diagnostic& /*fault*/) const {}

  Host* host;
};

}  // namespace

Host::Host(std::uint64_t seed, std::uint32_t threads, bool asks_line_of_sight) {
  RuntimeOptions options{.seed = seed, .threads = threads, .log = HostLog{this}};
  if (asks_line_of_sight) {
    options.line_of_sight = [this](Vec3 from, Vec3 to) {
      bool is_free = false;
      call_back(line_of_sight_callback, {}, [&](py::handle function) {
        is_free = py::bool_(call_python(function, codec.to_python(from), codec.to_python(to)));
      });
      return is_free;
    };
  }
  runtime_.emplace(std::move(options));
}

Host::Use::Use(Host& host) : host_(host), turn_(host.busy_, runtime_in_use) {
  if (!host.runtime_) fail(PyExc_RuntimeError, "the runtime is closed");
}

Host& Host::of(detail::Frame& frame) {
  return *detail::worker_of(frame).engine->options.log.target<HostLog>()->host;
}

void Host::perform(py::handle callbacks, const std::function<void()>& work) {
  callbacks_ = callbacks;
  without_gil(work);
  callbacks_ = {};
  if (raised_) std::rethrow_exception(std::exchange(raised_, nullptr));
}

bool Host::call_back(std::uint64_t number, Agent agent,
                     const std::function<void(py::handle)>& use) noexcept {
  bool has_returned = false;
  with_gil([&] {
    if (!callbacks_) return;
    try {
      use(call_python(callbacks_, py::int_(number)));
      has_returned = true;
    } catch (...) {
      // Dropping an exception may run Python, and so let another thread in: that comes last.
      std::exception_ptr dropped = std::current_exception();
      if (!raised_ || agent.index < raised_by_) {
        std::swap(raised_, dropped);
        raised_by_ = agent.index;
      }
    }
  });
  return has_returned;
}

bool Host::is_replaced(const Brain& brain) const {
  bool has_successor = false;
  for (const detail::Population& population : detail::insides(*runtime_).world.populations) {
    if (population.brain == brain) return false;
    has_successor = has_successor || population.replaces(&detail::insides(brain));
  }
  return has_successor;
}

void Host::know(const Brain& brain) {
  if (std::ranges::find(brains_, brain) != brains_.end() || is_replaced(brain)) return;
  brains_.insert(brains_.begin(), brain);
  codec.learn(brain);
  for (const auto& action : detail::insides(detail::insides(brain).source->actions).definitions()) {
    if (action.form == detail::Definition::Form::instruction)
      instructions_[action.name] = action.parameters;
  }
}

void Host::know_only(std::span<const Brain> newest_first) {
  brains_.clear();
  std::for_each(newest_first.rbegin(), newest_first.rend(),
                [this](const Brain& brain) { know(brain); });
}

void Host::note_reload(const Brain& earlier, const Brain& edited) {
  std::erase_if(brains_, [&](const Brain& one) { return one == earlier || is_replaced(one); });
  know(edited);
}

const Brain& Host::brain_with(std::string_view key) const {
  for (const Brain& brain : brains_) {
    if (brain.key(key)) return brain;
  }
  std::vector<std::string_view> known;
  for (const Brain& brain : brains_) {
    for (const KeyInfo& info : brain.keys()) known.emplace_back(info.name);
  }
  fail_unknown("no brain that was spawned in this runtime has the key", key, known);
}

Type Host::agreed_event_type(std::string_view event) const {
  std::optional<Type> agreed;
  for (const Brain& brain : brains_) {
    if (!declares_event(brain, event)) continue;
    const Type type = event_type(brain, event);
    if (agreed && *agreed != type) return Kind::any;
    agreed = type;
  }
  return agreed.value_or(Kind::any);
}

void Host::record(const std::string& path) {
  const Use runtime(*this);
  recorder_.emplace(checked(Recorder::start(*runtime, {.path = path})));
}

std::string Host::open_studio(const StudioOptions& options) {
  const Use runtime(*this);
  if (!studio_) studio_.emplace(checked(Studio::attach(*runtime, options)));
  return studio_->address();
}

void Host::close() {
  const Turn turn(busy_, runtime_in_use);
  check(without_gil([this] {
    studio_.reset();
    Diagnostics problems = recorder_ ? recorder_->finish() : Diagnostics();
    recorder_.reset();
    runtime_.reset();
    return problems;
  }));
}

Brain brain_of(const Runtime& runtime, Agent agent) {
  std::optional<Brain> brain = runtime.brain(agent);
  if (!brain) check(Error::stale_agent);
  return *std::move(brain);
}

}  // namespace wits::python
