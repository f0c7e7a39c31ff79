#pragma once

#include "chronicle.hpp"
#include "editing.hpp"
#include "live.hpp"
#include "server/http/server.hpp"

namespace wits::studio {

inline constexpr std::uint16_t usual_port = 9487;

/// What a site shows. Whatever is left out is a capability that it lacks.
struct Subject {
  std::string name;
  std::string source;  ///< `scene`, `recording` or `game`.
  std::string folder;
  // It has one of these two.
  Live* live = nullptr;
  std::optional<Footage> recorded;

  std::optional<double> tick_seconds;  ///< Left out, it is that of the latest step.
  Editing* editing = nullptr;
  WatchedFiles::Contents recorded_files;
  Load restart;
  // These two are called on the stepping thread.
  /// Gives the API's receipt.
  std::function<Json(const std::string& command, const Json& arguments, bool preview)> order;
  std::function<std::vector<Vec3>(std::uint32_t agent)> path;
};

/// Studio's server: the page, and the routes of openapi.yaml.
class Site {
 public:
  /// Without a port it takes the usual one, or else any.
  static Result<std::unique_ptr<Site>> open(Subject subject, std::optional<std::uint16_t> port);
  Site(Subject subject, http::Server server);

  /// With the token.
  [[nodiscard]] std::string address() const;

 private:
  using Request = http::Request;
  using Response = http::Response;
  struct Seat {
    std::mutex taken;
    Cursor cursor;
  };
  /// A runtime at some tick, which is the holder's alone.
  struct Visit {
    std::unique_lock<std::mutex> seat;
    Footage footage;
    Runtime& runtime;
  };

  [[nodiscard]] Footage footage() const;
  [[nodiscard]] std::vector<std::string_view> capabilities() const;
  /// Throws Refusal unless it has this one.
  void need(std::string_view capability) const;

  // reading.cpp
  Visit visit(std::optional<std::uint64_t> tick, std::optional<std::uint32_t> watched = {});
  Response get_scene(const Request& request);
  Response get_frame(const Request& request);
  Response get_values(const Request& request);
  Response get_influence(const Request& request);
  Response get_find(const Request& request);
  Response get_agent(const Request& request);
  Response get_why(const Request& request);
  Response get_history(const Request& request);
  Response post_query(const Request& request);
  std::vector<Vec3> path_of(std::uint32_t agent, std::optional<std::uint64_t> tick);

  // steering.cpp
  Response get_state(const Request& request);
  Response post_control(const Request& request);
  Response post_order(const Request& request);
  Response get_files(const Request& request);
  Response post_drafts(const Request& request);
  Response post_save(const Request& request);
  Response get_profile(const Request& request);
  double tick_seconds();

  const Subject subject_;
  const Folder folder_;
  Seat present_;
  Seat past_;
  std::mutex chronicling_;
  Chronicle chronicle_;
  http::Server server_;  ///< Last, since its threads use the rest.
};

}  // namespace wits::studio
