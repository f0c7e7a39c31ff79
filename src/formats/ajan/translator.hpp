#pragma once

// Turns AJAN's resources into the nodes of a brain.

#include "formats/ajan/files.hpp"
#include "wits/builder.hpp"

namespace wits::ajan {

/// The resource that a node was made from.
struct Origin {
  std::string iri;
  std::string type;
  std::vector<std::string> requests;
};
/// By the file, line and column of the node.
using Origins = std::map<std::string, Origin>;
std::string place_key(const Location& where);

class Translator {
 public:
  /// With `checking`, a reference into a namespace that no file has is taken on trust.
  Translator(Files& files, BrainBuilder& builder, bool checking);

  // These two declare a behaviour, with those that it uses, and give its name.
  std::string tree(const Resource& root);
  std::string agent(const Resource& model);
  /// Declares a behaviour that only serves to check an action or a goal.
  void check_alone(const Resource& definition);
  /// Makes a file the first contents of a shared base.
  void share(const File& file, std::string_view base);
  /// Fills the shared bases that the nodes read.
  void fill_shared_bases();

  Diagnostics problems;
  Diagnostics unsupported;
  Origins origins;

 private:
  friend class NodeReader;

  struct Declared {
    std::string name;
    bool is_flawed = true;  ///< Or it is still being read.
  };

  std::string declare(const Resource& resource, const std::function<Node()>& body);
  Node node(const Fact& reference);
  Node behavior(const Fact& reference, std::string_view role, std::set<std::string>& queues);
  std::string first_knowledge(const Resource& model);
  /// The trees that bt:LoadBehavior may load.
  const std::vector<const Resource*>& loadable();

  /// Null, after an error unless it is taken on trust, if nothing describes it.
  const Resource* resolve(const Fact& reference, std::string_view what);
  /// AJAN looks an action up only when it runs, so one that is missing just fails its node.
  const Resource* find_action(const Fact& reference);
  std::vector<Fact> list(const Fact& head);
  bool flag(const Resource& resource, std::string_view property, bool otherwise);
  void error(const Location& where, std::string message, std::string hint = {});
  void refuse(const Location& where, std::string message, std::string hint);

  Files& files_;
  BrainBuilder& builder_;
  bool checking_;
  bool probing_ = false;  ///< It only finds out which trees are loadable.
  std::size_t flaws_ = 0;
  std::size_t count_ = 0;
  std::size_t text_bytes_ = 0;
  std::vector<const Resource*> open_;
  std::map<std::string, Declared> declared_;  ///< By their places.
  std::set<std::string> names_;
  std::set<std::string> ids_;  ///< Of the behaviours of the template that is being read.
  std::set<std::string> shared_bases_;
  std::optional<std::vector<const Resource*>> loadable_;
};

std::vector<const Resource*> trees_in(const Files& files);
/// Whether it has no tree, service action or template.
bool is_plain_data(const File& file);

/// `motion` is an instruction, unless the host offers it otherwise.
void offer_motions(Actions& actions);
/// A node of one of the tree's kinds, or of AJAN's.
Node node_of(std::string_view kind, const Location& where, std::vector<Node> children = {});
/// Gives a node an argument, unless it is empty.
void give(Node& node, std::string_view parameter, std::string text, const Location& where);

}  // namespace wits::ajan
