#include "servers.hpp"

#include <Ajan.h>
#include <EventCallback.h>

#include "channel.hpp"

namespace wits::mosim {
namespace {

class EventHandler final : public wire::EventCallbackIf {
 public:
  explicit EventHandler(mosim::OnEvent on_event) : on_event_(std::move(on_event)) {}

  void OnEvent(const wire::Events& events) override {
    for (const Opaque& each : events.events) {
      const auto event = each.as<wire::Event>();
      on_event_(event.type, event.instruction);
    }
  }

  void OnFrameEnd() override {}

 private:
  mosim::OnEvent on_event_;
};

class AjanHandler final : public wire::AjanIf {
 public:
  explicit AjanHandler(AjanCalls calls) : calls_(std::move(calls)) {}

  void CreateAgent(std::string& url, const std::string& name, const std::string& template_name,
                   const wire::Graph& knowledge) override {
    url = calls_.create(name, template_name, graph_of(knowledge)).value_or("null");
  }

  bool DeleteAgent(const std::string& name) override { return calls_.remove(name); }

  void ExecuteAgent(std::string& url, const std::string& name, const std::string& capability,
                    const wire::Graph& content) override {
    url = calls_.execute(name, capability, graph_of(content)).value_or("null");
  }

  void ReceiveAsync(const std::string& id, std::int32_t answer) override {
    calls_.complete(id, answer != 0);
  }

 private:
  static beliefs::Graph graph_of(const wire::Graph& given) {
    if (given.content_type.empty()) return {given.text};
    return {given.text, given.content_type};
  }

  AjanCalls calls_;
};

}  // namespace

Listening listen_for_events(const net::Address& at, OnEvent on_event) {
  const auto handler = std::make_shared<EventHandler>(std::move(on_event));
  return listen(at, Encoding::compact, std::make_shared<wire::EventCallbackProcessor>(handler));
}

Listening listen_as_ajan(int port, AjanCalls calls) {
  const auto handler = std::make_shared<AjanHandler>(std::move(calls));
  return listen({"127.0.0.1", port}, Encoding::binary,
                std::make_shared<wire::AjanProcessor>(handler));
}

}  // namespace wits::mosim
