#pragma once

// The life of an instruction on the stage. Each start ends in exactly one of success, failure and
// a halt, and is counted so.

#include "stage/play/world.hpp"

namespace wits::stage {

/// Starts and stops what the last step asked for, and clears away those who despawned.
void follow_instructions(World& world);

/// Gives the agent the task's result. Status::running stands for a halt, of which it knows.
void end_errand(World& world, Body& body, Status status);
void end_pose(World& world, Body& body, Status status);
void halt_tasks(World& world, Body& body);

/// Advances a body's errand by one stride: arrives, gives up, or sets the velocity that it wants.
void run_errand(World& world, Body& body);
/// Chooses a goal for `wander`; nothing if it finds no room.
std::optional<Vec3> choose_stroll(World& world, const Body& body, Vec3 around, float range);

/// Attends to the tasks that are due, and moves every body by one tick.
void move_bodies(World& world);

}  // namespace wits::stage
