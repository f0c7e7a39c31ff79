#pragma once

#include "wits/plans.hpp"

/// Goal planning. Conditions, effects and costs are expressions over the blackboard.
namespace wits::planner {

/// Finds a cheapest plan that makes `goal` true, and runs it. `action_sets` are names, separated by
/// commas. Through Node::with it takes `weight`, `max_work`, `reach` and `recheck`, and what
/// `reason` takes.
Node plan(Text goal, Text action_sets);

/// For BrainBuilder::add. `parts` are what the functions below make. With the argument `if`, its
/// actions are available only while that holds.
Node action_set(Text name, std::vector<Node> parts);

/// An action. It takes the arguments `needs`, `effects`, `expects`, `cost`, `if` and `after`.
/// Without a body it succeeds at once.
Node step(Text name);
Node step(Text name, Node body);

/// The action that goes to `destination`, for every place that a condition wants the agent at. It
/// costs the argument `cost` plus `rate` times the distance.
Node move(Node body);

/// Binds `name`, on each request, to the nearest entity with a tag. It takes `where`, `to` and
/// `within`.
Node select(Text name, Text tag);

/// Keeps a key equal to a costly expression, worked out at most once in each period.
Node fact(Text key, Text value, Text every);

}  // namespace wits::planner
