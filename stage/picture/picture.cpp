#include "stage/picture/picture.hpp"

#include <utility>

#include "stage/picture/svg.hpp"

namespace wits::stage {
namespace {

using Part = Archetype::Part;

constexpr Vec3 panel_corner{24, 0, 76};
constexpr Vec3 largest_panel{1000, 0, 800};
constexpr float legend_width = 220;
constexpr float legend_row = 22;
constexpr const char* quiet_ink = "fill='#666'";
constexpr const char* inactive_color = "#ffffff";

class Painter {
 public:
  Painter(const Stage& stage, const Trails& trails)
      : stage_(stage),
        scene_(stage.scene()),
        state_(stage.state()),
        trails_(trails),
        view_(trails.view()),
        zoom_(std::min(largest_panel.x / view_.size().x, largest_panel.z / view_.size().z)),
        panel_{panel_corner, pixel(view_.high)},
        pen_{std::max(panel_.high.x, 420.0F) + 28, 0, panel_corner.z - 20} {}

  std::string paint() {
    draw_title();
    svg_.add("<clipPath id='view'>");
    svg_.box(panel_, "");
    svg_.add("</clipPath>\n<g clip-path='url(#view)'>\n");
    svg_.box(panel_, fill(scene_.color));
    draw_scenery();
    draw_bodies(Part::object);
    draw_trails();
    draw_bodies(Part::walker);
    label_objects();
    svg_.add("</g>\n");
    svg_.box(panel_, "fill='none' stroke='#888'");
    draw_scale();
    draw_legend();
    return fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{0:.0f}' height='{1:.0f}' "
        "viewBox='0 0 {0:.0f} {1:.0f}' font-family='sans-serif' font-size='13' fill='#222'>\n"
        "<rect width='100%' height='100%' fill='#fff'/>\n{2}</svg>\n",
        pen_.x + legend_width + 24, std::max(panel_.high.z + 44, pen_.z + 24), svg_.text());
  }

 private:
  [[nodiscard]] Vec3 pixel(Vec3 point) const { return panel_corner + (point - view_.low) * zoom_; }
  [[nodiscard]] Vec3 map_size() const { return stage_.map().area().high; }
  [[nodiscard]] bool shows_all() const { return view_.size() == map_size(); }
  static std::string fill(std::string_view color) { return fmt::format("fill='{}'", color); }

  [[nodiscard]] std::string_view color_of(std::uint32_t action) const {
    return action == none ? std::string_view(inactive_color) : scene_.actions[action].color;
  }

  /// The main population has a thin outline; others stand out with a bold one in their colour.
  [[nodiscard]] std::string walker_style(std::uint32_t archetype, std::string_view color) const {
    return fmt::format("fill='{}' stroke='{}' stroke-width='{}'", color,
                       scene_.archetypes[archetype].color, archetype == scene_.main ? 0.9 : 2.4);
  }

  void draw_title() {
    svg_.label({panel_corner.x, 0, 36}, scene_.name, "font-size='22' font-weight='bold'", 48);
    svg_.label({panel_corner.x, 0, 58},
               fmt::format("After {:.1f} s on {:.0f} × {:.0f} m{}. Lines are some of the paths of "
                           "the last {} s.",
                           state_.tick * tick_seconds, map_size().x, map_size().z,
                           shows_all() ? "" : ", of which a part is shown", Trails::seconds_kept),
               quiet_ink, 200);
  }

  void draw_scenery() {
    for (const std::uint32_t number : stage_.map().within(view_)) {
      const Obstacle& obstacle = stage_.map().obstacles()[number];
      if (obstacle.scenery == none) continue;
      svg_.shape(obstacle.footprint.placed(pixel(obstacle.footprint.center), zoom_),
                 fill(scene_.scenery[obstacle.scenery].color));
    }
  }

  void draw_trails() {
    svg_.add("<g fill='none' stroke-width='1.4' stroke-opacity='0.6' stroke-linejoin='round'>\n");
    for (const Trails::Trail& trail : trails_.all()) {
      std::optional<std::uint32_t> drawing;
      for (std::size_t i = 1; i < trail.marks.size(); ++i) {
        const Vec3 from = pixel(trail.marks[i - 1].position);
        const Vec3 to = pixel(trail.marks[i].position);
        const std::uint32_t action = trail.marks[i].action;
        if (from == to || action == none) continue;
        if (drawing != action) {
          svg_.add("{}<path stroke='{}' d='M{:.1f} {:.1f}", drawing ? "'/>\n" : "",
                   color_of(action), from.x, from.z);
        }
        drawing = action;
        svg_.add(" {:.1f} {:.1f}", to.x, to.z);
      }
      if (drawing) svg_.add("'/>\n");
    }
    svg_.add("</g>\n");
  }

  void draw_bodies(Part part) {
    // A crowd that has gathered in the view must not make the file huge.
    int left = 4000;
    for (const Body& body : state_.bodies) {
      if (!body.agent || scene_.archetypes[body.archetype].part != part) continue;
      const Archetype& archetype = scene_.archetypes[body.archetype];
      const Motion& motion = state_.motions[body.agent.index];
      if (!archetype.shape.placed(motion.position).bounds().overlaps(view_) || --left < 0) continue;
      const Vec3 at = pixel(motion.position);
      if (part == Part::object) {
        svg_.shape(archetype.shape.placed(at, zoom_),
                   fill(archetype.color) + " stroke='#333' stroke-width='0.6'");
      } else {
        const float least = body.archetype == scene_.main ? 3.6F : 5.5F;
        svg_.walker(at, motion.facing, std::max(least, archetype.shape.radius * zoom_),
                    walker_style(body.archetype, color_of(shown_action(body))));
      }
    }
  }

  /// Those that are large enough to tell apart by name.
  void label_objects() {
    constexpr float smallest = 30;
    int left = 200;
    for (const Body& body : state_.bodies) {
      const Archetype& archetype = scene_.archetypes[body.archetype];
      if (!body.agent || archetype.part != Part::object) continue;
      const Area ground =
          archetype.shape.placed(state_.motions[body.agent.index].position).bounds();
      const bool large = std::min(ground.size().x, ground.size().z) * zoom_ >= smallest;
      if (!large || !ground.overlaps(view_) || --left < 0) continue;
      const Vec3 at = pixel({ground.center().x, 0, ground.low.z}) + Vec3{0, 0, -4};
      constexpr std::string_view style = "font-size='11' font-weight='bold' text-anchor='middle'";
      svg_.label(at, archetype.name.text,
                 fmt::format("{} stroke='{}' stroke-width='3'", style, scene_.color));
      svg_.label(at, archetype.name.text, style);
    }
  }

  void draw_scale() {
    float metres = 1;
    while (metres * zoom_ < 20) metres *= 10;
    const Vec3 start{panel_.low.x, 0, panel_.high.z + 22};
    svg_.add("<path d='M{:.1f} {:.1f}v5h{:.1f}v-5' fill='none' stroke='#666'/>\n", start.x,
             start.z - 5, metres * zoom_);
    svg_.label(start + Vec3{metres * zoom_ + 8, 0, 1}, fmt::format("{} m", metres), quiet_ink);
  }

  void heading(std::string_view words) {
    pen_.z += legend_row + 10;
    svg_.label(pen_, words, "font-weight='bold'", 40);
  }

  /// Writes a row, and gives the middle of the place for its sample.
  Vec3 row(std::string_view name, std::uint64_t count) {
    pen_.z += legend_row;
    svg_.label(pen_ + Vec3{26, 0, 0}, name, "", 17);
    svg_.label(pen_ + Vec3{legend_width, 0, 0}, std::to_string(count),
               "fill='#666' text-anchor='end'");
    return pen_ + Vec3{7, 0, -4.5F};
  }

  /// Populations that look and think alike share one part of the legend: that of the first.
  [[nodiscard]] std::uint32_t listed_as(std::uint32_t kind) const {
    const Archetype& own = scene_.archetypes[kind];
    const auto is_alike = [&](const Archetype& other) {
      return &other == &own ||
             (own.brain && other.brain && other.part == own.part && other.color == own.color &&
              other.brain->name() == own.brain->name());
    };
    return static_cast<std::uint32_t>(std::ranges::find_if(scene_.archetypes, is_alike) -
                                      scene_.archetypes.begin());
  }

  void list_population(std::uint32_t kind) {
    std::vector<bool> belongs;
    for (std::uint32_t other = 0; other < scene_.archetypes.size(); ++other)
      belongs.push_back(listed_as(other) == kind);
    std::vector<std::uint64_t> doing(scene_.actions.size() + 1);
    std::uint64_t members = 0;
    for (const Body& body : state_.bodies) {
      if (!body.agent || !belongs[body.archetype]) continue;
      ++doing[std::min<std::size_t>(shown_action(body), scene_.actions.size())];
      ++members;
    }
    const Archetype& archetype = scene_.archetypes[kind];
    const bool is_shared = std::count(belongs.begin(), belongs.end(), true) > 1;
    heading(fmt::format("{:.18} ({})",
                        is_shared ? std::string(archetype.brain->name()) : archetype.name.text,
                        members));
    const std::span<const NodeInfo> nodes =
        archetype.brain ? archetype.brain->nodes() : std::span<const NodeInfo>();
    for (std::uint32_t i = 0; i < scene_.actions.size(); ++i) {
      const SceneAction& action = scene_.actions[i];
      const auto runs_it = [&](const NodeInfo& node) {
        return node.kind == "action" && node.target == action.name;
      };
      if (doing[i] == 0 && std::none_of(nodes.begin(), nodes.end(), runs_it)) continue;
      svg_.walker(row(action.name, doing[i]), {1, 0, 0}, 5, walker_style(kind, action.color));
    }
    if (doing.back() == 0) return;
    svg_.walker(row("no action", doing.back()), {1, 0, 0}, 5, walker_style(kind, inactive_color));
  }

  void list_things() {
    bool first = true;
    const auto list = [&](std::string_view name, std::uint64_t count, const Footprint& shape,
                          std::string_view color) {
      if (std::exchange(first, false)) heading("Map");
      const Vec3 at = row(name, count);
      svg_.shape(shape.radius > 0 ? Footprint{at, {}, 6} : Footprint{at, {6, 0, 6}}, fill(color));
    };
    for (std::size_t i = 0; i < scene_.archetypes.size(); ++i) {
      const Archetype& kind = scene_.archetypes[i];
      if (kind.part == Part::object)
        list(kind.name.text, state_.census[i].members, kind.shape, kind.color);
    }
    int left = 12;
    for (const Scenery& scenery : scene_.scenery) {
      if (scenery.name.empty() || --left < 0) continue;
      list(scenery.name, scenery.layout.total(), scenery.shape, scenery.color);
    }
  }

  void draw_locator() {
    heading("Where this part lies");
    const float zoom = legend_width / std::max(map_size().x, map_size().z);
    const Vec3 corner = pen_ + Vec3{0, 0, 10};
    svg_.box({corner, corner + map_size() * zoom}, fill(scene_.color) + " stroke='#888'");
    svg_.box(Area{corner + view_.low * zoom, corner + view_.high * zoom}.grown(1),
             "fill='none' stroke='#c00' stroke-width='1.5'");
    pen_.z += 10 + map_size().z * zoom;
  }

  void draw_legend() {
    for (std::uint32_t kind = 0; kind < scene_.archetypes.size(); ++kind) {
      if (scene_.archetypes[kind].part == Part::walker && listed_as(kind) == kind)
        list_population(kind);
    }
    list_things();
    if (!shows_all()) draw_locator();
  }

  const Stage& stage_;
  const Scene& scene_;
  const State& state_;
  const Trails& trails_;
  Area view_;
  float zoom_;
  Area panel_;
  Vec3 pen_;  ///< Where the legend's last row is.
  Svg svg_;
};

}  // namespace

std::string draw_picture(const Stage& stage, const Trails& trails) {
  return Painter(stage, trails).paint();
}

}  // namespace wits::stage
