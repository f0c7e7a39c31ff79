#pragma once

#include <gmock/gmock.h>

#include "core/text.hpp"
#include "wits/execution.hpp"

namespace wits::test {

using execution::Order;
using execution::Refusal;
using execution::State;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using Uploads = std::vector<execution::File>;

inline const std::string turtle_prefixes =
    "@prefix ajan: <http://www.ajan.de/ajan-ns#> . @prefix actn: <http://www.ajan.de/actn#> . "
    "@prefix bt: <http://www.ajan.de/behavior/bt-ns#> . @prefix : <urn:> . "
    "@prefix btm: <http://www.ajan.de/behavior/mosim-ns#> . @prefix sp: <http://spinrdf.org/sp#> . "
    "@prefix http: <http://www.w3.org/2006/http#> .\n";

inline execution::File file_at(const std::string& path) { return {path, *read_file(path)}; }

inline Uploads courier_files() {
  return {file_at("tests/ajan/courier/agents.ttl"), file_at("tests/ajan/courier/trees.ttl")};
}

/// An Execution whose clock the test moves, and whose calls all end in `answer`.
class Agency {
 public:
  explicit Agency(execution::Options options = {}) : service(complete(std::move(options))) {}

  /// Ends the test unless it was accepted.
  template <class T>
  static T accepted(execution::Answer<T>&& answer) {
    if (!answer) throw std::runtime_error(to_string(answer.diagnostics));
    return std::move(answer.value);
  }

  /// An autonomous agent `a`.
  void start(const Uploads& files, const std::string& from, const std::string& knowledge = "") {
    accepted(service.add_templates(files));
    accepted(service.create_agent({"a", from, {knowledge}, true}));
  }

  /// Lets the agents go on until they need something, and gives the orders.
  std::vector<Order> settle(double seconds = 0) {
    now += seconds;
    std::vector<Order> orders;
    for (int round = 0; round < 20; ++round) {
      for (Order& order : service.advance()) orders.push_back(std::move(order));
    }
    return orders;
  }

  /// Completes every motion as it comes, and gives their types; a stop has a `-` before it.
  std::string perform() {
    std::string types;
    for (std::vector<Order> orders = settle(); !orders.empty(); orders = settle()) {
      for (const Order& order : orders) {
        types += join(types.empty() ? "" : " ", order.stop ? "-" : "", order.motion.type);
        motions.push_back(order.motion);
        // An earlier result may have stopped it.
        if (!order.stop && order.awaited)
          (void)service.complete(order.agent, order.motion.id, true);
      }
    }
    return types;
  }

  bool holds(const std::string& pattern, const std::string& agent = "a") const {
    const std::string result =
        accepted(service.query(agent,
                               "PREFIX : <urn:> PREFIX ajan: <http://www.ajan.de/ajan-ns#> "
                               "PREFIX actn: <http://www.ajan.de/actn#> ASK { " +
                                   pattern + " }"));
    return result.find("true") != std::string::npos;
  }

  State state(const std::string& agent = "a") const { return accepted(service.state(agent)); }

  /// Each call's method and address.
  std::vector<std::string> called() const {
    std::vector<std::string> all;
    for (const beliefs::Call& call : calls) all.push_back(call.method + " " + call.address);
    return all;
  }

  /// The id of the asynchronous action that a call began.
  static std::string action_in(const beliefs::Call& call) {
    const std::string_view route = "/completeAction/";
    return call.body.text.substr(call.body.text.find(route) + route.size(), 36);
  }

  double now = 0;
  std::vector<beliefs::Call> calls;
  std::vector<beliefs::Motion> motions;
  std::string faults;
  beliefs::Service answer = [](const beliefs::Call&, const beliefs::Respond& respond) {
    respond({});
  };
  execution::Execution service;

 private:
  execution::Options complete(execution::Options options) {
    const auto mock = [this](const beliefs::Call& call, const beliefs::Respond& respond) {
      calls.push_back(call);
      answer(call, respond);
    };
    // These are only names: nothing leaves the process.
    beliefs::add_transport(options.actions, mock, {"depot.test", "localhost"});
    beliefs::add_service(options.actions, "mosim", mock);
    options.clock = [this] { return now; };
    options.on_fault = [this](std::string_view, const Diagnostic& fault) {
      faults += fault.message + "\n";
    };
    return options;
  }
};

}  // namespace wits::test
