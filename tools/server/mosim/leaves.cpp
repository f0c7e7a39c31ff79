#include "leaves.hpp"

#include <Peer.h>

#include <cmath>

#include "core/text.hpp"
#include "description.hpp"
#include "server/http/message.hpp"

namespace wits::mosim {
namespace {

/// MJointType.Root
constexpr std::int32_t root_joint = 65;
constexpr std::int32_t walk_points_wanted = 10;

std::string argument(const LeafCall& leaf, std::string_view name) {
  return std::string(http::find_field(leaf.call.headers, name).value_or(""));
}

std::vector<std::string> arguments(const LeafCall& leaf, std::string_view name) {
  std::vector<std::string> values;
  for (const auto& [key, value] : leaf.call.headers) {
    if (key == name) values.push_back(value);
  }
  return values;
}

std::vector<Opaque> obstacles_of(const LeafCall& leaf) {
  std::vector<Opaque> objects;
  for (const std::string& text : arguments(leaf, "object")) {
    objects.push_back(Opaque::from_text(text));
  }
  return objects;
}

/// A blank node cannot be named to the agent, which puts the answer in its place itself.
rdf::OwnedTerm subject_of(const LeafCall& leaf) {
  const std::string name = argument(leaf, "uri");
  return name.empty() || name.starts_with("_:") ? rdf::blank("subject") : rdf::iri(name);
}

wire::Address on_wire(const net::Address& address) {
  wire::Address result;
  result.host = address.host;
  result.port = address.port;
  return result;
}

void abort_instructions(const LeafCall& leaf, wire::PeerIf& peer, Description& /*out*/) {
  wire::Verdict ignored;
  const std::vector<std::string> ids = arguments(leaf, "id");
  if (ids.empty()) return peer.Abort(ignored, argument(leaf, "avatarId"));
  peer.AbortInstructions(ignored, ids);
}

void get_scene(const LeafCall& leaf, wire::PeerIf& peer, Description& out) {
  std::vector<Opaque> objects;
  peer.GetSceneObjects(objects);
  for (const Opaque& object : objects) out.add_object(leaf.peer, object);
}

void get_mmus(const LeafCall& leaf, wire::PeerIf& peer, Description& out) {
  std::map<Opaque, std::vector<Opaque>> mmus;
  peer.GetAvailableMMUs(mmus, leaf.peer.host);
  int order = 0;
  for (const auto& entry : mmus) out.add_mmu(entry.first, ++order);
}

void get_avatar_transform(const LeafCall& leaf, wire::PeerIf& peer, Description& out) {
  wire::Transform transform;
  transform.id = argument(leaf, "avatarId");
  transform.scale.x = transform.scale.y = transform.scale.z = 1;
  peer.GetGlobalJointPosition(transform.position, transform.id, root_joint);
  peer.GetGlobalJointRotation(transform.rotation, transform.id, root_joint);
  out.add_transform(subject_of(leaf), Opaque::of(transform));
}

/// Turns about the upward axis until the forward one, z, points at the target.
void face(wire::Transform& transform, const wire::Vector3& target) {
  const double yaw = std::atan2(target.x - transform.position.x, target.z - transform.position.z);
  transform.rotation = {};
  transform.rotation.y = std::sin(yaw / 2);
  transform.rotation.w = std::cos(yaw / 2);
}

void get_walk_points(const LeafCall& leaf, wire::PeerIf& peer, Description& out) {
  const Opaque target = Opaque::from_text(argument(leaf, "target"));
  const auto aim = target.as<wire::SceneObject>().transform.as<wire::Transform>();
  std::vector<Opaque> obstacles = obstacles_of(leaf);
  obstacles.insert(obstacles.begin(), target);
  std::vector<Opaque> points;
  peer.EstimateWalkPoints(points, obstacles, target, walk_points_wanted, {});
  for (const Opaque& point : points) {
    wire::Geometry geometry = point.as<wire::WalkPoint>().geometry;
    if (!geometry.__isset.place) continue;
    face(geometry.place, aim.position);
    out.add_transform(out.new_blank("MWalkPoint"), Opaque::of(geometry.place));
  }
}

wire::Vector end_of_path(const LeafCall& leaf, std::string_view name) {
  const auto at = Opaque::from_text(argument(leaf, name)).as<wire::Transform>().position;
  wire::Vector vector;
  vector.values = {at.x, at.y, at.z};
  return vector;
}

std::pair<double, double> on_ground(const Opaque& point) {
  const auto geometry = point.as<wire::Geometry>();
  if (!geometry.__isset.translation) return {geometry.place.position.x, geometry.place.position.z};
  return {geometry.translation.limits.x.max, geometry.translation.limits.z.max};
}

void find_path(const LeafCall& leaf, wire::PeerIf& peer, Description& out) {
  wire::Path path;
  peer.ComputePath(path, end_of_path(leaf, "from"), end_of_path(leaf, "to"), obstacles_of(leaf),
                   {{"mode", "2D"}, {"time", "1"}, {"radius", "0.3"}, {"height", "0.5"}});
  if (path.points.empty()) throw std::runtime_error("there is no path");
  double length = 0;
  for (std::size_t at = 1; at < path.points.size(); ++at) {
    const auto [from_x, from_z] = on_ground(path.points[at - 1]);
    const auto [to_x, to_z] = on_ground(path.points[at]);
    length += std::hypot(to_x - from_x, to_z - from_z);
  }
  rdf::TermRoom room;
  out.add(subject_of(leaf), "pathLength", rdf::double_term(length, room));
}

}  // namespace

void register_at_event(wire::PeerIf& peer, const net::Address& listener, const std::string& type,
                       const std::string& avatar) {
  wire::Verdict ignored;
  peer.RegisterAtEvent(ignored, on_wire(listener), type, avatar);
}

void unregister_at_event(wire::PeerIf& peer, const net::Address& listener, const std::string& type,
                         const std::string& avatar) {
  wire::Verdict ignored;
  peer.UnregisterAtEvent(ignored, on_wire(listener), type, avatar);
}

beliefs::Graph carry_out(const LeafCall& leaf, wire::PeerIf& peer) {
  const std::string& name = leaf.call.method;
  Description out;
  if (name == "RegisterListener" || name == "UnregisterListener") {
    (name == "RegisterListener" ? register_at_event : unregister_at_event)(
        peer, leaf.listener, argument(leaf, "eventType"), argument(leaf, "avatarId"));
    return out.graph();
  }
  const std::map<std::string_view, decltype(&get_scene)> leaves{
      {"AbortInstruction", abort_instructions}, {"GetScene", get_scene},
      {"GetAvailableMMUs", get_mmus},           {"GetAvatarTransform", get_avatar_transform},
      {"GetWalkPoints", get_walk_points},       {"PathAvailable", find_path}};
  if (!leaves.contains(name)) throw std::runtime_error(join("there is no call ", quote(name)));
  leaves.at(name)(leaf, peer, out);
  return out.graph();
}

beliefs::Graph fetch_scene(wire::PeerIf& peer) {
  std::vector<Opaque> objects;
  peer.GetSceneObjects(objects);
  beliefs::SceneChanges scene{.complete = true};
  for (const Opaque& object : objects) {
    const auto fields = object.as<wire::SceneObject>();
    const wire::Vector3 at = fields.transform.as<wire::Transform>().position;
    scene.objects.push_back(
        {fields.id,
         fields.name,
         {static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z)},
         fields.properties});
  }
  auto graph = beliefs::to_graph(scene);
  if (!graph) throw std::runtime_error(to_string(graph.diagnostics()[0]));
  return *std::move(graph);
}

}  // namespace wits::mosim
