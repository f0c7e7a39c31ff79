#pragma once

#include <functional>
#include <map>
#include <memory>

#include "wits/actions.hpp"
#include "wits/node.hpp"
#include "wits/runtime.hpp"

/// Beliefs in RDF, and leaves that are SPARQL requests over them.
namespace wits::beliefs {

// Leaves. Node::with gives each its other parameters, or a value for one of its variables.

/// Succeeds if the ASK holds.
Node ask(Text request);
/// Runs until the ASK holds.
Node await(Text request);
/// Writes the answer of a SELECT to keys, separated by commas; fails if it has no row.
Node query(Text request, Text into);
Node update(Text request);
/// Stores what a CONSTRUCT makes.
Node infer(Text request);
/// The same in the store of another agent, or of a list of them.
Node tell(Text request, Text to);
/// Runs the motion that a SELECT or a CONSTRUCT describes.
Node instruct(Text request);
/// Sends a query's answer to a service, named or at an address, and stores the reply.
Node call(Text service, Text request);
/// Brings the agent's beliefs about the scene up to date.
Node perceive();

// Faculties, for BrainBuilder::add.

/// It takes `over`, `budget` and `cache` through Node::with.
Node settings();
Node prefix(Text name, Text iri);
/// Declares a store that each agent has for itself, or with Scope::global one that all share.
Node store(Text name, Scope scope);
/// What a store holds at first, in Turtle or TriG.
Node knowledge(Text turtle, Text in_store = "agent");
/// Requests see the triple `?self predicate value`.
Node project(Text predicate, Text value);
/// Keeps a key equal to the answer of an ASK or a SELECT.
Node derive(Text key, Text request);
/// Makes the brain's agents objects of the scene. Node::with gives their properties.
Node appear();
/// `body` carries out motions of this type. Node::with gives the type of each property it reads.
Node motion(Text type, Node body);

/// RDF as text.
struct Graph {
  std::string text;
  std::string content_type = "text/turtle";
};

/// What `instruct` asks for.
struct Motion {
  std::string id;
  std::string type;
  std::map<std::string, std::string> properties;
  std::string graph;  ///< All that a CONSTRUCT made, as N-Triples.
};

/// Registers the instruction `motion`, for the motions that a brain does not carry out itself.
/// Its parameters are `id`, `type`, `properties` (names and values in turn) and `graph`.
ActionSetup<> add_motions(Actions& actions);
/// Nothing unless the instruction starts a `motion`.
std::optional<Motion> motion_of(const Instruction& instruction);
/// Runtime::complete, with a graph for `instruct` to validate and store. A bad one changes nothing.
Result<Error> complete(Runtime& runtime, Ticket ticket, Status result, const Graph& graph);

struct SceneObject {
  std::string id;
  std::string name;
  Vec3 position;
  std::map<std::string, std::string> properties;
};

struct SceneChanges {
  std::vector<SceneObject> objects;  ///< New or changed ones, each in full.
  std::vector<std::string> removed;
  bool complete = false;  ///< Whatever `objects` lacks is gone.
};

/// The changes as RDF, which is also how the service `scene` gives them.
Result<Graph> to_graph(const SceneChanges& changes);
/// Changes the shared store `scene`.
Diagnostics change_scene(Runtime& runtime, const SceneChanges& changes);

/// One store, as the host sees it between steps. A call with an error changes nothing.
class Store {
 public:
  /// A shared store.
  Store(Runtime& runtime, std::string name) : runtime_(runtime), name_(std::move(name)) {}
  /// A store as this agent names it. Requests know its brain's prefixes and `?self`.
  Store(Runtime& runtime, Agent agent, std::string name = "agent")
      : runtime_(runtime), agent_(agent), name_(std::move(name)) {}

  using Variables = std::map<std::string, OwnedValue>;

  Diagnostics add(const Graph& graph) const;
  Diagnostics update(std::string_view request, const Variables& variables = {}) const;
  [[nodiscard]] Result<bool> ask(std::string_view request, const Variables& variables = {}) const;
  /// SPARQL's JSON results, or N-Triples for a CONSTRUCT or a DESCRIBE.
  [[nodiscard]] Result<std::string> query(std::string_view request,
                                          const Variables& variables = {}) const;
  /// All of it, as N-Quads.
  [[nodiscard]] Result<std::string> text() const;

 private:
  Runtime& runtime_;
  std::optional<Agent> agent_;
  std::string name_;
};

/// What an agent sends outside.
struct Call {
  Agent agent;
  std::string address;  ///< A service's name, or a URL.
  std::string method = "POST";
  std::vector<std::pair<std::string, std::string>> headers;
  Graph body;           ///< Or a query's results, as its content type says.
  double timeout = 10;  ///< In seconds.
};

struct Reply {
  int status = 200;  ///< As in HTTP. 0 means that there was no answer, and `body` says why.
  Graph body;
};

/// Call it once, at any time and from any thread. It is harmless after a time-out.
using Respond = std::function<void(Reply)>;
/// Called on the thread that calls `step`, so it hands slow work on and returns.
using Service = std::function<void(const Call&, Respond)>;

void add_service(Actions& actions, std::string name, Service service);
/// `transport` gets the calls to URLs of these hosts, each `host` or `host:port`. Others fail.
void add_transport(Actions& actions, Service transport, std::vector<std::string> allowed_hosts);

}  // namespace wits::beliefs
