#pragma once

// A SPARQL request as a part of a node: compiled with the brain, and run for one agent at a time.

#include "rdf/beliefs/access.hpp"

namespace wits::beliefs {

class RequestSite {
 public:
  struct Options {
    std::vector<rdf::Form> forms;  ///< Those that the node takes.
    std::vector<Place> from;       ///< The agent's own store brings all that lies beneath it.
    /// Whether `?self` is the agent, and later lines of the text are indented like its first.
    bool brain_file = true;
    bool may_call_out = false;        ///< Whether the node is wrapped by `with_fetching`.
    std::string_view extra_variable;  ///< One that the node binds through Extra.
  };

  /// What one run reads and binds besides.
  struct Extra {
    const rdf::Store* graph = nullptr;
    std::span<const rdf::Binding> bindings;
    const rdf::Remote* remote = nullptr;  ///< In place of the replies that were fetched.
  };

  /// Nothing, after an error.
  static std::optional<RequestSite> compile(detail::Compiler& compiler, const Text& text,
                                            const Options& options);
  /// Gives a variable the value of an expression. False if the request does not mention it.
  bool bind(std::string_view variable, const TermExpression& value);
  /// Warns of variables that get no value. Call it after `bind`.
  void check_variables(detail::Compiler& compiler, const Options& options) const;

  // These three add to Frame::reads. What goes wrong is a fault, and gives false or nothing.
  /// The answer is in the desk's engine.
  bool query(const Access& access, const Extra& extra) const;
  bool query(const Access& access) const { return query(access, Extra{}); }
  /// Runs an ASK, unless all that it reads is as it was the last time.
  [[nodiscard]] std::optional<bool> ask(const Access& access) const;
  /// Changes `target`, which it reads too. Call it within Access::change or Minds::change.
  bool update(const Access& access, rdf::Store& target, const Extra& extra) const;
  /// Either of them, with no fault from the engine and no change, to learn what it asks `remote`.
  void rehearse(const Access& access, const Place& target, const rdf::Remote& remote) const;

  /// A digest of all that it reads now.
  [[nodiscard]] std::uint64_t stamp(const Access& access) const;
  /// Puts the triples of a CONSTRUCT that has just run into `graph`, emptied first.
  static bool take_triples(const Access& access, rdf::Store& graph, const rdf::Term& name = {});

  [[nodiscard]] const rdf::Request& request() const { return request_; }
  [[nodiscard]] const Setup& setup() const { return *setup_; }
  [[nodiscard]] detail::Spot spot() const { return {text_}; }
  /// For Compiled::reads and Frame::watch.
  [[nodiscard]] std::uint32_t reads() const { return reads_; }
  /// The key that holds the replies to its SERVICE and LOAD; `no_key` if it has neither.
  [[nodiscard]] std::uint32_t replies() const { return replies_; }

 private:
  struct Input {
    std::uint32_t variable;
    TermExpression value;
    int axis = -1;  ///< The part of a vec3, or -1 for all of it.
  };
  struct Run;

  RequestSite(rdf::Request request, const Setup& setup, const Text& text)
      : request_(std::move(request)), setup_(&setup), text_(&text) {}

  void choose_sources(const std::vector<Place>& from);
  bool prepare(const Access& access, const Extra& extra, Run& run) const;
  [[nodiscard]] std::uint64_t stamp_of(const Run& run) const;
  bool execute(const Access& access, const Extra& extra, Run& run, rdf::Store* target) const;
  void give_account(const Access& access, const Run& run) const;

  rdf::Request request_;
  const Setup* setup_;
  const Text* text_;
  std::vector<Place> from_;
  std::vector<Input> inputs_;
  std::optional<std::uint32_t> self_;
  std::vector<Setup::Projection> projections_;  ///< Those that it can match.
  bool draws_ = false;
  std::uint32_t reads_ = 0;
  std::uint32_t answer_ = 0;  ///< Its place in Mind::answers.
  std::uint32_t replies_ = detail::no_key;
  std::uint64_t digest_ = 0;  ///< Of its text and prefixes.
};

/// An internal key of the node that is being compiled.
std::uint32_t declare_node_key(detail::Compiler& compiler, std::string_view purpose, Type type);
/// Sets one of the agent's own keys.
bool write_key(detail::Worker& worker, std::uint32_t key, const Value& value, detail::Spot spot);

}  // namespace wits::beliefs
