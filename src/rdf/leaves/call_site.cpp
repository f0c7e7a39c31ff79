#include "rdf/leaves/call_site.hpp"

#include <atomic>

#include "core/packing.hpp"
#include "core/text.hpp"
#include "rdf/leaves/request_site.hpp"
#include "runtime/engine.hpp"

namespace wits::beliefs {
namespace {

// Services are registered as functions of the host, which find their call on the desk.
constexpr std::string_view service_suffix = "#service";
constexpr std::string_view transport_name = "#transport";
constexpr std::uint64_t work_per_look = 10;

std::string packed(const Reply& reply) {
  if (reply.body.text.size() + reply.body.content_type.size() > max_reply_bytes) {
    return packed(
        {0, {join("the reply is larger than the limit of ", max_reply_bytes >> 20, " MiB")}});
  }
  detail::ArchiveWriter out;
  out.number(static_cast<std::uint64_t>(std::clamp(reply.status, 0, 999)));
  out.text(reply.body.text);
  out.text(reply.body.content_type);
  return std::move(out).take();
}

/// Where a service leaves its reply, from any thread.
struct Pigeonhole {
  std::atomic<bool> taken = false;
  std::atomic<bool> filled = false;
  std::string reply;

  void fill(const Reply& given) {
    if (taken.exchange(true)) return;
    reply = packed(given);
    filled = true;
  }
};

class Calling final : public detail::Work {
 public:
  explicit Calling(Memory* memory) : reply_(memory) {}

  void assign(const Work& other) override { hole_ = static_cast<const Calling&>(other).hole_; }
  void hash(Hasher& /*hasher*/) const override {}
  void abandon() override { hole_.reset(); }
  void load(detail::ArchiveReader& /*in*/, const detail::JobSite& /*site*/) override { abandon(); }

  detail::TurnResult start(const detail::Turn& turn) override {
    abandon();
    return resume(turn);
  }

  detail::TurnResult resume(const detail::Turn& turn) override {
    const auto& site = static_cast<const CallSite&>(turn.site);
    const bool arrived = turn.receive(reply_, [&](Bytes& into) {
      if (!hole_) send(site, turn.worker);
      if (!hole_->filled) return false;
      into.resize(hole_->reply.size());
      std::ranges::copy(std::as_bytes(std::span(hole_->reply)), into.data());
      return true;
    });
    if (!arrived) return {detail::TurnResult::Next::outside, work_per_look};
    abandon();
    site.deliver(turn.worker, {reply_.data(), reply_.size()});
    return {detail::TurnResult::Next::done, work_per_look};
  }

 private:
  void send(const CallSite& site, detail::Worker& worker) {
    hole_ = std::make_shared<Pigeonhole>();
    const Call call = site.call_of(worker);
    const bool remote = is_address(call.address);
    const detail::Definition* const service =
        detail::insides(worker.program->source->actions)
            .find(remote ? std::string(transport_name) : join(call.address, service_suffix));
    if (service == nullptr || !service->function) {
      return hole_->fill(
          {0,
           {remote ? "the host allows no calls to addresses" : "the host offers no such service"}});
    }
    Desk& desk = worker.service<Minds>(site.setup().service()).desk(worker);
    desk.call = &call;
    desk.respond = [hole = hole_](const Reply& reply) { hole->fill(reply); };
    Context context(worker);
    detail::Call asked{worker, context};
    service->function(asked);
    desk.call = nullptr;
    desk.respond = nullptr;
  }

  std::shared_ptr<Pigeonhole> hole_;  ///< Null until the call is sent. Snapshots share it.
  Bytes reply_;
};

void register_service(Actions& actions, std::string name, Service service) {
  actions.function(std::move(name), [serve = std::move(service)](Context& agent) {
    const detail::Worker& worker = detail::worker_of(detail::insides(agent).frame);
    const Minds* const minds = Minds::find(*worker.world);
    const Desk* const desk = minds != nullptr ? &minds->desk(worker) : nullptr;
    if (desk != nullptr && desk->call != nullptr && serve) serve(*desk->call, desk->respond);
    return true;
  });
}

bool same_host(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, lower_case, lower_case);
}

}  // namespace

CallSite::CallSite(detail::Compiler& compiler, std::string_view purpose)
    : JobSite(compiler, detail::work_type<Calling>),
      setup_(Setup::of(compiler)),
      spot_{
          &compiler.program.texts.emplace_back("", compiler.program.nodes[compiler.node()].where)},
      message_(declare_node_key(compiler, purpose, Kind::string)),
      deadline_(compiler.keys.reserve(sizeof(detail::Alarm), 4)) {}

void CallSite::start(detail::Worker& worker, const Call& call) const {
  abandon(worker);
  detail::ArchiveWriter out;
  for (const std::string* part :
       {&call.address, &call.method, &call.body.text, &call.body.content_type}) {
    out.text(*part);
  }
  out.plain(call.timeout);
  out.number(call.headers.size());
  for (const auto& [name, value] : call.headers) {
    out.text(name);
    out.text(value);
  }
  if (out.size() > max_value_bytes) {
    write_key(worker, message_, packed({0, {"the call is larger than the limit of 16 MiB"}}),
              spot_);
    return;
  }
  write_key(worker, message_, out.written(), spot_);
  detail::store(worker.record + deadline_, worker.after_seconds(call.timeout));
  request(worker);
}

Call CallSite::call_of(const detail::Worker& worker) const {
  detail::ArchiveReader in(worker.read(worker.program->slots[message_]).text());
  Call call{worker.agent()};
  for (std::string* part :
       {&call.address, &call.method, &call.body.text, &call.body.content_type}) {
    *part = in.text();
  }
  call.timeout = in.plain<double>();
  call.headers.resize(in.count());
  for (auto& [name, value] : call.headers) {
    name = in.text();
    value = in.text();
  }
  return call;
}

void CallSite::deliver(detail::Worker& worker, std::span<const std::byte> reply) const {
  write_key(worker, message_, Value(Kind::string, reply, 0, 0), spot_);
}

std::optional<Reply> CallSite::finish(detail::Worker& worker) const {
  worker.mark_impure();
  const auto deadline = detail::load<detail::Alarm>(worker.record + deadline_);
  if (pending(worker.record) && !worker.is_due(deadline)) {
    worker.wake_at(deadline);
    return std::nullopt;
  }
  Reply reply{0, {"no reply came in time"}};
  if (!pending(worker.record)) {
    detail::ArchiveReader in(worker.read(worker.program->slots[message_]).text());
    reply.status = static_cast<int>(in.below(1000));
    reply.body.text = in.text();
    reply.body.content_type = in.text();
  }
  abandon(worker);
  return reply;
}

void CallSite::abandon(detail::Worker& worker) const {
  cancel(worker.record);
  write_key(worker, message_, "", spot_);
  detail::store(worker.record + deadline_, detail::Alarm{0});
}

bool offers_service(const Actions& actions, std::string_view name) {
  return detail::insides(actions).find(join(name, service_suffix)) != nullptr;
}

std::string failure_of(const Reply& reply) {
  if (reply.status >= 200 && reply.status < 300) return {};
  if (reply.status != 0) return join("the reply has the status ", reply.status);
  return reply.body.text.empty() ? "there was no reply" : reply.body.text;
}

bool is_allowed(std::string_view address, std::span<const std::string> hosts) {
  if (!is_address(address)) return false;
  const std::string_view scheme = address.substr(0, address.find("://"));
  std::string_view authority = address.substr(scheme.size() + 3);
  authority = authority.substr(0, authority.find_first_of("/?#"));
  const auto is_plain = [](char letter) {
    const char lower = lower_case(letter);
    return (lower >= 'a' && lower <= 'z') || (lower >= '0' && lower <= '9') ||
           std::string_view(".-_:[]").find(letter) != std::string_view::npos;
  };
  const auto is_unprintable = [](char letter) { return static_cast<unsigned char>(letter) <= ' '; };
  if (!std::ranges::all_of(scheme, is_plain) || !std::ranges::all_of(authority, is_plain) ||
      std::ranges::any_of(address, is_unprintable)) {
    return false;
  }
  const std::size_t colon =
      authority.ends_with(']') ? std::string_view::npos : authority.rfind(':');
  const std::string_view host = authority.substr(0, colon);
  const std::string_view usual = same_host(scheme, "https") ? "443" : "80";
  const std::string_view port =
      colon == std::string_view::npos ? usual : authority.substr(colon + 1);
  const bool one_host = host.starts_with('[') || host.find(':') == std::string_view::npos;
  if (host.empty() || !one_host || port.find_first_not_of("0123456789") != std::string_view::npos) {
    return false;
  }
  return std::ranges::any_of(hosts, [&](const std::string& listed) {
    return same_host(listed, host) || same_host(listed, join(host, ":", port));
  });
}

void add_service(Actions& actions, std::string name, Service service) {
  name += service_suffix;
  register_service(actions, std::move(name), std::move(service));
}

void add_transport(Actions& actions, Service transport, std::vector<std::string> allowed_hosts) {
  register_service(actions, std::string(transport_name),
                   [send = std::move(transport), hosts = std::move(allowed_hosts)](
                       const Call& call, const Respond& respond) {
                     if (send && is_allowed(call.address, hosts)) return send(call, respond);
                     respond({0, {"its host is not among those that are allowed"}});
                   });
}

}  // namespace wits::beliefs
