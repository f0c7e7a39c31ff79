#pragma once

#include <span>

#include "stage/ground/nav_mesh.hpp"

class dtCrowd;

namespace wits::stage {

/// Keeps walkers apart and on the mesh, with DetourCrowd. It is loaded afresh for each stride, so
/// it holds no state that would have to be saved.
class Crowd {
 public:
  /// DetourCrowd's proximity grid counts in 16 bits.
  static constexpr std::size_t most_members = 16'000;

  struct Member {
    Vec3 position;
    Vec3 velocity;  ///< That of its last stride, which `resolve` replaces with the next one's.
    Vec3 wanted;    ///< The velocity that it would like.
    float radius = 0;
    bool swerves = true;  ///< Whether it looks ahead to avoid others.
  };

  Crowd(const NavMesh& mesh, float largest_radius);
  ~Crowd();

  void resolve(std::span<Member> members, float seconds);

 private:
  void make_room(int members);
  void load(int slot, const Member& member);

  const NavMesh& mesh_;
  float largest_radius_;
  std::unique_ptr<dtCrowd> crowd_;
};

}  // namespace wits::stage
