#pragma once

#include "planner/search/request.hpp"
#include "runtime/save/archive.hpp"

namespace wits::planner {

/// A copy of a request and of what its context answered, from which its search can be made again.
class KeptRequest {
 public:
  explicit KeptRequest(Memory* memory)
      : values_(memory), goal_(memory), places_(memory), allowed_(memory), answers_(memory) {}

  /// Gives a context that notes the answers of `asked`, which must outlive it.
  Context listen_to(const Context& asked);
  /// Copies all but the context.
  void keep(const Request& request);
  /// It is good until this changes.
  [[nodiscard]] Request view() const;

  void save(detail::ArchiveWriter& out) const;
  void load(detail::ArchiveReader& in, const Domain& domain);

 private:
  struct Answer {
    ActionId action;
    std::uint32_t possible;
    double cost;
  };

  Vector<double> values_;
  Vector<Fact> goal_;
  Vector<Vec3> places_;
  Vector<std::uint8_t> allowed_;
  Vector<Answer> answers_;
  double weight_ = 1;
  Limits limits_;
};

}  // namespace wits::planner
