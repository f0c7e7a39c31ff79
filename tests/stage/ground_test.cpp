#include <gtest/gtest.h>

#include "stage/ground/nav_mesh.hpp"

namespace wits::stage {
namespace {

Footprint random_footprint(Dice& dice, const Area& area) {
  const Vec3 center = dice.point_in(area);
  if (dice.roll() < 0.5F) return {center, {}, 0.3F + 4 * dice.roll()};
  return {center, dice.point_in({{0.1F, 0, 0.1F}, {9, 0, 3}})};
}

TEST(Map, AgreesWithTestingEveryObstacleAsTheyComeAndGo) {
  Dice dice(1);
  Map map({120, 0, 90}, 2);
  for (std::uint32_t i = 0; i < 90; ++i) {
    const std::uint32_t number = map.add({random_footprint(dice, map.area())});
    if (i % 3 == 2 && map.obstacles()[number / 2].present) map.remove(number / 2);
  }
  int blocked = 0;
  for (int i = 0; i < 1000; ++i) {
    const Vec3 from = dice.point_in(map.area().grown(-2));
    const Vec3 to = from + dice.point_in_disc() * 40;
    float room = 2;
    bool clear = true;
    for (const Obstacle& obstacle : map.obstacles()) {
      if (!obstacle.present) continue;
      room = std::min(room, obstacle.footprint.distance_to(from));
      clear = clear && !obstacle.footprint.crosses(from, to);
    }
    ASSERT_EQ(map.room(from), room);
    ASSERT_EQ(map.clear(from, to), clear);
    blocked += clear ? 0 : 1;
  }
  EXPECT_GT(blocked, 200);
  EXPECT_LT(blocked, 900);
}

TEST(Map, SightPassesOverLowObstaclesAndIntoASolidTarget) {
  Map map({50, 0, 50}, 2);
  map.add({.footprint = {{10, 0, 10}, {}, 2}, .blocks_sight = false});
  map.add({.footprint = {{10, 0, 30}, {1, 0, 4}}});
  EXPECT_TRUE(map.sees({5, 0, 10}, {15, 0, 10}));
  EXPECT_FALSE(map.clear({5, 0, 10}, {15, 0, 10}));
  EXPECT_FALSE(map.sees({5, 0, 30}, {15, 0, 30}));
  EXPECT_TRUE(map.sees({5, 0, 35}, {15, 0, 35}));
  EXPECT_TRUE(map.sees({5, 0, 30}, {10, 0, 30}));
}

/// The length of the way by the mesh; -1 if there is none.
float way_length(const NavMesh& mesh, Vec3 from, Vec3 to) {
  Route route;
  return mesh.steer({from, to, 0.5F, 1, 0.5F}, route).value_or(Course{{}, -1}).remaining;
}

TEST(NavMesh, RebuildsOnlyTheTilesThatAChangeTouches) {
  Map map({240, 0, 240}, 2);
  NavMesh mesh(map, 0.5F);
  EXPECT_EQ(mesh.rebuild(map.area()), 100U);
  EXPECT_NEAR(way_length(mesh, {90, 0, 108}, {130, 0, 108}), 40, 0.01);

  const Footprint wall{{108, 0, 108}, {1, 0, 9}};
  const std::uint32_t number = map.add({wall});
  EXPECT_EQ(mesh.rebuild(wall.bounds()), 1U);
  EXPECT_NEAR(way_length(mesh, {90, 0, 108}, {130, 0, 108}), 44.9, 0.6);

  map.remove(number);
  EXPECT_EQ(mesh.rebuild(wall.bounds()), 1U);
  EXPECT_NEAR(way_length(mesh, {90, 0, 108}, {130, 0, 108}), 40, 0.01);
}

TEST(NavMesh, FindsAWayAcrossKilometres) {
  Map map({2000, 0, 500}, 2);
  map.add({{{1000, 0, 200}, {2, 0, 200}}});
  NavMesh mesh(map, 0.5F);
  ASSERT_TRUE(mesh.rebuild(map.area()));
  const float shortest = 2 * length({990, 0, 390});
  const float found = way_length(mesh, {10, 0, 10}, {1990, 0, 10});
  EXPECT_GT(found, shortest);
  EXPECT_LT(found, 1.1F * shortest);
}

}  // namespace
}  // namespace wits::stage
