#include "stage/ground/map.hpp"

#include <utility>

namespace wits::stage {
namespace {

constexpr float smallest_map_cell = 8;
constexpr float most_cells_a_side = 2048;
constexpr std::size_t most_links = 32'000'000;

/// Which of `count` cells holds a coordinate that is measured in cells. NaN gives the first.
std::uint32_t cell_number(float coordinate, std::uint32_t count) {
  if (!(coordinate > 0)) return 0;
  return static_cast<std::uint32_t>(std::min(coordinate, static_cast<float>(count - 1)));
}

}  // namespace

Map::Map(Vec3 size, float margin)
    : area_{{}, size},
      margin_(margin),
      cell_(std::max(smallest_map_cell, std::max(size.x, size.z) / most_cells_a_side)),
      columns_(static_cast<std::uint32_t>(size.x / cell_) + 1),
      rows_(static_cast<std::uint32_t>(size.z / cell_) + 1),
      first_(std::size_t{columns_} * rows_, none) {}

std::uint32_t Map::column_of(float x) const { return cell_number(x / cell_, columns_); }
std::uint32_t Map::row_of(float z) const { return cell_number(z / cell_, rows_); }

template <class Visit>
void Map::each_cell(const Area& area, Visit visit) const {
  for (std::uint32_t row = row_of(area.low.z); row <= row_of(area.high.z); ++row) {
    for (std::uint32_t column = column_of(area.low.x); column <= column_of(area.high.x); ++column) {
      visit(std::size_t{row} * columns_ + column);
    }
  }
}

template <class Test>
bool Map::any_near_line(Vec3 from, Vec3 to, Test test) const {
  // In pieces, so that a long diagonal does not visit its whole bounding box.
  const std::uint32_t pieces = 1 + cell_number(distance(from, to) / (2 * cell_), columns_ + rows_);
  const Vec3 piece = (to - from) / static_cast<float>(pieces);
  bool found = false;
  for (std::uint32_t i = 0; i < pieces && !found; ++i) {
    const Vec3 start = from + piece * static_cast<float>(i);
    each_cell(Area::between(start, start + piece), [&](std::size_t cell) {
      for (std::uint32_t at = first_[cell]; at != none && !found; at = links_[at].next) {
        found = test(obstacles_[links_[at].obstacle]);
      }
    });
  }
  return found;
}

std::uint32_t Map::add(const Obstacle& obstacle) {
  if (links_.size() > most_links) return none;
  if (unused_obstacles_.empty()) {
    unused_obstacles_.push_back(static_cast<std::uint32_t>(obstacles_.size()));
    obstacles_.emplace_back();
  }
  const std::uint32_t number = unused_obstacles_.back();
  unused_obstacles_.pop_back();
  obstacles_[number] = obstacle;
  ++revision_;
  link(number);
  return number;
}

void Map::resize(Vec3 size) {
  take({size, std::move(obstacles_), std::move(unused_obstacles_), revision_ + 1});
}

void Map::take(Contents contents) {
  Map resized(contents.size, margin_);
  resized.obstacles_ = std::move(contents.obstacles);
  resized.unused_obstacles_ = std::move(contents.unused);
  resized.revision_ = contents.revision;
  *this = std::move(resized);
  for (std::uint32_t number = 0; number < obstacles_.size(); ++number) {
    if (obstacles_[number].present) link(number);
  }
}

void Map::link(std::uint32_t number) {
  each_cell(obstacles_[number].footprint.bounds().grown(margin_), [&](std::size_t cell) {
    if (unused_link_ == none) {
      unused_link_ = static_cast<std::uint32_t>(links_.size());
      links_.push_back({none, none});
    }
    const std::uint32_t link = std::exchange(unused_link_, links_[unused_link_].next);
    links_[link] = {number, std::exchange(first_[cell], link)};
  });
}

void Map::remove(std::uint32_t number) {
  obstacles_[number].present = false;
  unused_obstacles_.push_back(number);
  each_cell(obstacles_[number].footprint.bounds().grown(margin_), [&](std::size_t cell) {
    std::uint32_t* to_it = &first_[cell];
    while (links_[*to_it].obstacle != number) to_it = &links_[*to_it].next;
    const std::uint32_t link = std::exchange(*to_it, links_[*to_it].next);
    links_[link].next = std::exchange(unused_link_, link);
  });
}

float Map::room(Vec3 point) const {
  float least =
      std::min({margin_, point.x, point.z, area_.high.x - point.x, area_.high.z - point.z});
  const std::size_t cell = std::size_t{row_of(point.z)} * columns_ + column_of(point.x);
  for (std::uint32_t at = first_[cell]; at != none; at = links_[at].next) {
    least = std::min(least, obstacles_[links_[at].obstacle].footprint.distance_to(point));
  }
  return least;
}

bool Map::clear(Vec3 from, Vec3 to) const {
  return !any_near_line(
      from, to, [&](const Obstacle& obstacle) { return obstacle.footprint.crosses(from, to); });
}

bool Map::sees(Vec3 from, Vec3 to) const {
  return !any_near_line(from, to, [&](const Obstacle& obstacle) {
    const Footprint& shape = obstacle.footprint;
    return obstacle.blocks_sight && shape.crosses(from, to) && shape.distance_to(from) >= 0 &&
           shape.distance_to(to) >= 0;
  });
}

std::vector<std::uint32_t> Map::within(const Area& area) const {
  std::vector<std::uint32_t> found;
  each_cell(area, [&](std::size_t cell) {
    for (std::uint32_t at = first_[cell]; at != none; at = links_[at].next) {
      const std::uint32_t number = links_[at].obstacle;
      if (obstacles_[number].footprint.bounds().overlaps(area)) found.push_back(number);
    }
  });
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

}  // namespace wits::stage
