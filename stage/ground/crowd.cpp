#include "stage/ground/crowd.hpp"

#include <DetourCommon.h>
#include <DetourCrowd.h>

#include <new>

namespace wits::stage {

Crowd::Crowd(const NavMesh& mesh, float largest_radius)
    : mesh_(mesh), largest_radius_(largest_radius), crowd_(std::make_unique<dtCrowd>()) {}

Crowd::~Crowd() = default;

void Crowd::make_room(int members) {
  if (members <= crowd_->getAgentCount()) return;
  const int slots = std::min(2 * members, static_cast<int>(most_members));
  if (!crowd_->init(slots, largest_radius_, &mesh_.detour())) throw std::bad_alloc();
  dtObstacleAvoidanceParams avoidance = *crowd_->getObstacleAvoidanceParams(0);
  avoidance.horizTime = 1;
  avoidance.velBias = 0.5F;
  avoidance.adaptiveDepth = 3;
  crowd_->setObstacleAvoidanceParams(0, &avoidance);
}

// dtCrowd::addAgent searches for a free slot, which would make loading a crowd quadratic.
void Crowd::load(int slot, const Member& member) {
  const NavMesh::Spot spot = mesh_.nearest(member.position);
  const float speed = length(member.wanted);
  dtCrowdAgent& agent = *crowd_->getEditableAgent(slot);
  agent.active = true;
  agent.state = spot.polygon == 0 ? DT_CROWDAGENT_STATE_INVALID : DT_CROWDAGENT_STATE_WALKING;
  agent.params = {.radius = member.radius,
                  .height = 1,
                  .maxAcceleration = 1e6F,
                  .maxSpeed = speed,
                  .collisionQueryRange = (speed > 0 ? 6.0F : 2.0F) * largest_radius_};
  agent.corridor.reset(spot.polygon, &spot.point.x);
  agent.boundary.reset();
  agent.nneis = 0;
  agent.partial = false;
  agent.targetReplanTime = 0;
  dtVcopy(agent.npos, &spot.point.x);
  dtVcopy(agent.vel, &member.velocity.x);
  crowd_->requestMoveVelocity(slot, &member.wanted.x);
  if (member.swerves && speed > 0) agent.params.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE;
}

void Crowd::resolve(std::span<Member> members, float seconds) {
  const int count = static_cast<int>(members.size());
  if (count == 0) return;
  make_room(count);
  for (int slot = 0; slot < count; ++slot) load(slot, members[slot]);
  crowd_->update(seconds, nullptr);
  for (int slot = 0; slot < count; ++slot) {
    const float* const reached = crowd_->getAgent(slot)->npos;
    const Vec3 step = Vec3{reached[0], 0, reached[2]} - members[slot].position;
    // Those who stand should not tremble from rounding, or from the last of a push.
    members[slot].velocity = length(step) < 0.002F * largest_radius_ ? Vec3{} : step / seconds;
    crowd_->removeAgent(slot);
  }
}

}  // namespace wits::stage
