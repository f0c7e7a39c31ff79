#pragma once

#include "formats/ajan/translator.hpp"

namespace wits::ajan {

/// Reads one node of a tree.
class NodeReader {
 public:
  NodeReader(Translator& translator, const Resource& resource)
      : translator_(translator), resource_(resource), where_(resource.where()) {}

  /// After an error, a node that stands in.
  Node read();
  /// The resource is an action or a goal: a node that uses it.
  Node alone();

 private:
  struct Reading {
    std::string_view type;
    Node (NodeReader::*read)(std::string_view);
    std::string_view detail;  ///< What `read` is given.
  };
  /// A bt:...Query.
  struct Query {
    Fact text;  ///< Empty if it has none.
    const Resource* resource = nullptr;
  };

  static std::span<const Reading> readings();
  Node unknown();

  // node_reader.cpp: the parts of nodes
  /// A value that must be there.
  Fact need(const Resource& of, std::string_view property);
  Query query(const Fact& reference);
  /// Gives the node the query's text, and with `from` its base.
  void give_query(Node& node, std::string_view parameter, const Query& query,
                  std::string_view from = {});
  void give_needed_query(Node& node, std::string_view property);
  void give_base(Node& node, std::string_view parameter, const Fact& base);
  void give_flag(Node& node, std::string_view parameter, std::string_view property, bool otherwise);
  void give_int_value(Node& node, std::string_view property);
  std::vector<Node> children();
  Node child();

  // node_reader.cpp: composites and decorators
  Node subtree(std::string_view);
  Node composite(std::string_view kind);
  Node parallel(std::string_view policy);
  Node executor(std::string_view);
  Node decorator(std::string_view kind);
  Node until_fail(std::string_view);
  Node coin_toss(std::string_view);
  Node repeater(std::string_view);
  Node loader(std::string_view);

  // leaf_reader.cpp
  Node constant(std::string_view kind);
  Node wait(std::string_view);
  Node request(std::string_view kind);
  Node handler(std::string_view queue);
  Node event_producer(std::string_view);
  Node goal_producer(std::string_view);
  Node action(std::string_view);
  Node message(std::string_view variant);
  Node mosim_call(std::string_view inputs);
  void give_contract(Node& node, const Resource& definition);
  void give_service(Node& node, const Resource& definition);
  void add_input(Node& node, const Fact& reference, std::string_view role);
  void add_binding(Node& node, const Fact& reference, std::string_view role);
  std::string headers_of(const Resource& binding);

  Translator& translator_;
  const Resource& resource_;
  const Location& where_;
  Origin origin_;
  bool is_whole_ = true;  ///< False if the node itself cannot be compiled.
};

}  // namespace wits::ajan
