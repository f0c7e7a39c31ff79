#pragma once

#include "wits/node.hpp"

/// The nodes of behaviour trees. Each Text is an expression; durations are in seconds, or written
/// as `500ms`, `8s` or `2min`.
namespace wits::tree {

/// Runs children in order until one fails. It resumes at the running child.
Node sequence(std::vector<Node> children);
/// Runs children in order until one succeeds. It resumes at the running child.
Node selector(std::vector<Node> children);
/// A sequence whose earlier children must keep succeeding while a later one runs.
Node reactive_sequence(std::vector<Node> children);
/// A selector in which a higher branch interrupts a running lower one. Branches rank by their
/// order, unless they are `ranked`.
Node priority(std::vector<Node> branches);
/// A branch of `priority` with a number: higher goes first, and others count as 0.
Node ranked(Text rank, Node branch);
/// Draws a branch and keeps to it while it runs. If it fails, it draws among the rest.
Node random(std::vector<Node> branches);
/// A branch of `random` with a weight; others weigh 1.
Node weighted(Text weight, Node branch);
/// Runs all children at once, until `successes` have succeeded or `failures` have failed.
/// A count of -1 means all.
Node parallel(std::vector<Node> children, Text successes = -1, Text failures = 1);

/// Runs the child while the condition holds; otherwise halts it and fails.
Node guard(Text condition, Node child);
Node invert(Node child);
Node force_success(Node child);
Node force_failure(Node child);
/// Succeeds once the child has succeeded `times` times (-1: never); fails when it fails.
Node repeat(Text times, Node child);
/// Fails once the child has failed `times` times (-1: never); succeeds when it succeeds.
Node retry(Text times, Node child);
/// Halts the child and fails if it still runs after `duration`.
Node timeout(Text duration, Node child);
/// Fails for `duration` after the child has succeeded or was halted.
Node cooldown(Text duration, Node child);

/// Succeeds if the condition holds, and fails otherwise.
Node check(Text condition);
/// Runs a script such as `energy = 100; meals += 1`, and succeeds.
Node set(Text script);
Node wait(Text duration);
/// Runs until the condition holds.
Node wait_until(Text condition);
Node succeed();
Node fail();

/// Sends an event, by default to every other agent that declares it. Narrow that with one of the
/// arguments `to` (an entity), `within` (a distance) and `group` (a kind of group); give its
/// value as `value`.
Node send(Text event);
/// Takes the oldest message of an event into `EVENT.value` and `EVENT.from`; fails if none waits.
Node receive(Text event);
/// Makes a noise where the agent stands. It may be given a `kind`.
Node noise(Text loudness);
/// Despawns the agent at the end of the step.
Node despawn();

}  // namespace wits::tree
