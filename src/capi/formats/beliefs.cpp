#include "wits/beliefs.hpp"

#include "capi/objects.hpp"

namespace wits::capi {
namespace {

struct RequestObject : Object {
  explicit RequestObject(beliefs::Respond function)
      : Object(Is::request), respond(std::move(function)) {}

  beliefs::Respond respond;
};

/// Set while a service runs: of all callbacks, only it may respond.
thread_local const Instance* serving = nullptr;

beliefs::Graph graph_from_c(const wits_graph* graph) {
  return {std::string(view_of(needed(graph, "graph")->text, "the graph's text")),
          text_or(graph->content_type, "text/turtle")};
}

beliefs::Store::Variables variables_from_c(const wits_variable* variables, std::size_t count) {
  beliefs::Store::Variables converted;
  for (const wits_variable& variable : array_of(variables, count, "variables")) {
    converted[needed(variable.name, "a variable's name")] = checked(&variable.value, "a variable");
  }
  return converted;
}

enum class Use : std::uint8_t { reading, writing };

/// Runs `body(instance, store)`.
template <class Function>
wits_error with_store(const wits_store* store, Use use, const Function& body) {
  if (store == nullptr) return WITS_ERROR_NULL;
  return run(store->runtime.instance, [&](Instance& wits) {
    auto& object = wits.get<RuntimeObject>(store->runtime);
    Runtime& runtime = use == Use::writing ? object.own() : *object.runtime;
    const std::string name = text_or(store->name, "agent");
    body(wits, store->agent.generation == 0
                   ? beliefs::Store(runtime, name)
                   : beliefs::Store(runtime, living(runtime, store->agent), name));
  });
}

beliefs::Service service_of(Instance& wits, wits_service_fn service, void* user) {
  if (service == nullptr) refuse(WITS_ERROR_NULL, "the service is null");
  return [&wits, service, user](const beliefs::Call& call, const beliefs::Respond& respond) {
    const std::uint64_t id = wits.next_id();
    wits.requests.emplace(id, std::make_unique<RequestObject>(respond));
    std::vector<wits_pair> headers;
    for (const auto& [name, value] : call.headers) headers.push_back({name.c_str(), value.c_str()});
    const wits_service_call request{{wits.outside(), id},
                                    to_c(call.agent),
                                    call.address.c_str(),
                                    call.method.c_str(),
                                    headers.data(),
                                    headers.size(),
                                    {to_c(call.body.text), call.body.content_type.c_str()},
                                    call.timeout};
    const Instance* const outer = std::exchange(serving, &wits);
    const bool returned = wits.shielded([&] { service(user, &request); });
    serving = outer;
    if (!returned && wits.requests.erase(id) != 0) respond({0, {"the service threw an exception"}});
  };
}

}  // namespace
}  // namespace wits::capi

using namespace wits::capi;

wits_error wits_store_add(const wits_store* store, const wits_graph* graph) {
  return with_store(store, Use::writing, [&](Instance& wits, const wits::beliefs::Store& it) {
    wits.report(it.add(graph_from_c(graph)));
  });
}

wits_error wits_store_update(const wits_store* store, const char* request,
                             const wits_variable* variables, size_t count) {
  return with_store(store, Use::writing, [&](Instance& wits, const wits::beliefs::Store& it) {
    wits.report(it.update(needed(request, "request"), variables_from_c(variables, count)));
  });
}

wits_error wits_store_ask(const wits_store* store, const char* request,
                          const wits_variable* variables, size_t count, bool* holds) {
  clear(holds);
  return with_store(store, Use::reading, [&](Instance& wits, const wits::beliefs::Store& it) {
    *needed(holds, "holds") =
        wits.take(it.ask(needed(request, "request"), variables_from_c(variables, count)));
  });
}

wits_error wits_store_query(const wits_store* store, const char* request,
                            const wits_variable* variables, size_t count, wits_text* text) {
  clear(text);
  return with_store(store, Use::reading, [&](Instance& wits, const wits::beliefs::Store& it) {
    *needed(text, "text") = wits.answer_text(
        wits.take(it.query(needed(request, "request"), variables_from_c(variables, count))));
  });
}

wits_error wits_store_text(const wits_store* store, wits_text* text) {
  clear(text);
  return with_store(store, Use::reading, [&](Instance& wits, const wits::beliefs::Store& it) {
    *needed(text, "text") = wits.answer_text(wits.take(it.text()));
  });
}

wits_error wits_change_scene(wits_runtime runtime, const wits_scene_object* objects, size_t count,
                             bool complete) {
  return change(runtime, [&](Instance& wits, wits::Runtime& in) {
    wits::beliefs::SceneChanges changes{.complete = complete};
    for (const wits_scene_object& given : array_of(objects, count, "objects")) {
      const std::string id = needed(given.id, "an object's id");
      if (given.removed) {
        changes.removed.push_back(id);
        continue;
      }
      changes.objects.push_back({id, text_or(given.name), from_c(given.position)});
      for (const wits_pair& pair : array_of(given.properties, given.property_count, "properties")) {
        changes.objects.back().properties[needed(pair.name, "a property's name")] =
            text_or(pair.value);
      }
    }
    wits.report(change_scene(in, changes));
  });
}

wits_error wits_add_motions(wits_actions actions) {
  return run(actions.instance, [&](Instance& wits) {
    wits::beliefs::add_motions(wits.get<ActionsObject>(actions).actions);
  });
}

wits_error wits_complete_motion(wits_runtime runtime, const wits_result* result,
                                const wits_graph* graph) {
  return change(runtime, [&](Instance& wits, wits::Runtime& in) {
    const std::optional<wits::Status> status = status_from_c(needed(result, "result")->status);
    if (!status) refuse(WITS_ERROR_OUT_OF_RANGE);
    return to_c(wits.take(
        wits::beliefs::complete(in, from_c(result->ticket), *status, graph_from_c(graph))));
  });
}

wits_error wits_add_service(wits_actions actions, const char* name, wits_service_fn service,
                            void* user) {
  return run(actions.instance, [&](Instance& wits) {
    wits::Actions& offered = wits.get<ActionsObject>(actions).actions;
    wits::beliefs::add_service(offered, needed(name, "name"), service_of(wits, service, user));
  });
}

wits_error wits_add_transport(wits_actions actions, const char* const* allowed_hosts, size_t count,
                              wits_service_fn transport, void* user) {
  return run(actions.instance, [&](Instance& wits) {
    wits::Actions& offered = wits.get<ActionsObject>(actions).actions;
    std::vector<std::string> hosts;
    for (const char* const host : array_of(allowed_hosts, count, "allowed_hosts")) {
      hosts.emplace_back(needed(host, "a host"));
    }
    wits::beliefs::add_transport(offered, service_of(wits, transport, user), std::move(hosts));
  });
}

wits_error wits_respond(wits_pending pending, int32_t status, const wits_graph* body) {
  const auto respond = [&](Instance& wits) {
    wits::beliefs::Reply reply{status,
                               body != nullptr ? graph_from_c(body) : wits::beliefs::Graph()};
    const auto request = wits.requests.extract(pending.id);
    if (!request) refuse(WITS_ERROR_STALE_HANDLE, "the request has its reply already");
    static_cast<RequestObject&>(*request.mapped()).respond(std::move(reply));
  };
  const bool is_within = serving != nullptr && serving == Instance::of(pending.instance);
  return is_within ? run_reading(pending.instance, respond) : run(pending.instance, respond);
}
