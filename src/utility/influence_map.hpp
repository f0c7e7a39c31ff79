#pragma once

#include "core/allocator.hpp"
#include "core/random.hpp"
#include "runtime/save/archive.hpp"
#include "wits/detail/frame.hpp"

namespace wits {
struct Node;
namespace detail {
struct World;
}
}  // namespace wits

namespace wits::utility {

/// A grid on the ground that covers its sources and their reach.
class InfluenceMap {
 public:
  /// How one source's influence falls off: `1 - (distance / radius)^falloff`.
  struct Stamp {
    float radius;
    float falloff;
    float cell_size;
  };
  struct Emitter {
    Vec3 position;
    float strength;
  };

  InfluenceMap(std::uint64_t settings, Memory* memory) : identity(settings), cells_(memory) {}

  /// `room` is for the work. Each source counts as standing in the middle of its cell.
  void rebuild(Stamp stamp, std::span<const Emitter> sources, Vector<float>& room);
  /// 0 outside the grid.
  [[nodiscard]] float at(Vec3 position) const {
    const std::size_t cell = cell_of(position);
    return cell < cells_.size() ? cells_[cell] : 0;
  }
  /// The cells, row by row, and where the first one's corner is.
  struct Grid {
    double x, z, cell_size;
    std::uint32_t columns, rows;
    std::span<const float> cells;
  };
  [[nodiscard]] Grid grid() const {
    return {
        first_column_ * cell_size_, first_row_ * cell_size_, cell_size_, columns_, rows_, cells_};
  }
  void hash(Hasher& hasher) const;
  void save(detail::ArchiveWriter& out) const;
  void load(detail::ArchiveReader& in);

  std::uint64_t identity;
  detail::Alarm next_rebuild = 0;

 private:
  [[nodiscard]] std::size_t cell_of(Vec3 position) const;
  /// Gives how many cells a stamp reaches to each side.
  std::uint32_t cover(Stamp stamp, std::span<const Emitter> sources);

  double cell_size_ = 1;
  double first_column_ = 0;  ///< Counted from the origin.
  double first_row_ = 0;
  std::uint32_t columns_ = 0;
  std::uint32_t rows_ = 0;
  Vector<float> cells_;
};

/// The map that an `influence` faculty keeps; null before it is first built.
const InfluenceMap* influence_map_of(const detail::World& world, const Node& faculty);

}  // namespace wits::utility
