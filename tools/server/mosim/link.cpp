#include "link.hpp"

#include "core/text.hpp"
#include "leaves.hpp"
#include "server/http/message.hpp"
#include "server/outside/transport.hpp"
#include "servers.hpp"

namespace wits::mosim {
namespace {

/// For the aborts that are sent at the end.
constexpr double grace_seconds = 1;

http::HostList with_named_peers(const http::HostList& allowed, const Options& options) {
  std::vector<std::string> entries = allowed.entries();
  for (const auto& peer : {options.cosimulator, options.scene}) {
    if (peer) entries.push_back(peer->text());
  }
  return *http::HostList::parse(entries);
}

}  // namespace

Link::Link(Options options, const http::HostList& allowed, Motions::Finish finish)
    : options_(std::move(options)),
      peers_(with_named_peers(allowed, options_)),
      motions_(options_, peers_, std::move(finish)) {}

Link::~Link() {
  chores_.close();
  callback_servers_.clear();
  motions_.close();
  peers_.close(grace_seconds);
}

void Link::add_to(Actions& actions) {
  beliefs::add_service(actions, "mosim", std::bind_front(&Link::serve_leaf, this));
  if (options_.scene) {
    beliefs::add_service(actions, "scene", std::bind_front(&Link::serve_scene, this));
  }
}

void Link::serve_leaf(const beliefs::Call& call, const beliefs::Respond& respond) {
  const auto given = [&call](std::string_view name) {
    return http::find_field(call.headers, name).value_or("");
  };
  const auto fail = [respond](const std::string& cause) { respond({0, {cause}}); };
  const auto listener = address_of(options_.callback_host, given("callback"));
  const bool is_chore = call.method.ends_with("CallbackServer");
  if (!listener && (is_chore || call.method.ends_with("Listener"))) {
    return fail(join(quote(given("callback")), " is no port"));
  }
  if (is_chore) {
    const bool opens = call.method == "CreateCallbackServer";
    const auto chore = [this, opens, at = *listener, respond] {
      respond(opens ? open_callback_server(at) : close_callback_server(at));
    };
    if (!chores_.post("", chore)) fail("too many calls are waiting");
    return;
  }
  const auto peer = address_of(given("host"), given("port"));
  if (!peer) return fail(join(quote(join(given("host"), ":", given("port"))), " is no address"));
  const auto use = [leaf = LeafCall{call, *peer, listener.value_or(net::Address())},
                    respond](wire::PeerIf& client) {
    respond({200, carry_out(leaf, client)});
  };
  peers_.call(*peer, call.timeout, use, fail);
}

void Link::serve_scene(const beliefs::Call& call, const beliefs::Respond& respond) {
  std::unique_lock lock(mutex_);
  if (const auto waiting = onlookers_.lock()) return waiting->push_back(respond);
  const auto waiting = std::make_shared<std::vector<beliefs::Respond>>(1, respond);
  onlookers_ = waiting;
  lock.unlock();
  // Whoever asks once a fetch has begun gets the next, which is no older than the question.
  const auto admit_no_more = [this, waiting] {
    const std::lock_guard closing(mutex_);
    if (onlookers_.lock() == waiting) onlookers_.reset();
  };
  const auto tell = [waiting](const beliefs::Reply& reply) {
    for (const beliefs::Respond& each : *waiting) each(reply);
  };
  peers_.call(
      *options_.scene, call.timeout,
      [admit_no_more, tell](wire::PeerIf& client) {
        admit_no_more();
        tell({200, fetch_scene(client)});
      },
      [admit_no_more, tell](const std::string& cause) {
        admit_no_more();
        tell({0, {cause}});
      });
}

beliefs::Reply Link::open_callback_server(const net::Address& at) {
  if (!callback_servers_.contains(at.port)) {
    if (callback_servers_.size() == max_callback_servers) {
      return {0, {join("there are ", max_callback_servers, " callback servers already")}};
    }
    auto listening = listen_for_events(at, std::bind_front(&Motions::on_event, &motions_));
    if (!listening) return outside::no_reply(listening.diagnostics());
    callback_servers_[at.port].listener = *std::move(listening);
  }
  ++callback_servers_[at.port].users;
  return {};
}

beliefs::Reply Link::close_callback_server(const net::Address& at) {
  const auto found = callback_servers_.find(at.port);
  if (found != callback_servers_.end() && --found->second.users == 0) {
    callback_servers_.erase(found);
  }
  return {};
}

}  // namespace wits::mosim
