#include "runtime/save/manifest.hpp"

#include "memory/cell.hpp"
#include "runtime/compiler.hpp"
#include "runtime/save/description.hpp"

namespace wits::detail {
namespace {

// A node's number is written plus 1, which makes `no_node` 0.

void write_anatomy(ArchiveWriter& out, const Anatomy& anatomy) {
  out.number(anatomy.node + 1);
  out.number(anatomy.own_size);
  out.number(anatomy.anchor);
  out.number(anatomy.parts.size());
  for (const Anatomy::Part& part : anatomy.parts) {
    out.number(part.offset);
    write_anatomy(out, *part.anatomy);
  }
}

std::shared_ptr<const Anatomy> read_anatomy(ArchiveReader& in, const Manifest& manifest,
                                            std::uint32_t place, std::uint32_t depth) {
  auto anatomy = std::make_shared<Anatomy>();
  anatomy->node = in.below(manifest.nodes.size() + 1) - 1;
  anatomy->own_size = in.below(max_record_bytes + 1);
  anatomy->anchor = in.below(max_record_bytes + 1);
  in.expect(depth <= 4 * max_node_depth && place + anatomy->own_size <= manifest.record_size);
  anatomy->parts.resize(in.count(5));
  for (std::uint32_t part = 0; part < anatomy->parts.size() && in.ok(); ++part) {
    anatomy->parts[part].offset = in.below(max_record_bytes + 1);
    anatomy->parts[part].anatomy =
        read_anatomy(in, manifest, anatomy->place_of(part, place), depth + 1);
  }
  return anatomy;
}

void read_keys(ArchiveReader& in, Manifest& manifest) {
  Arena arena;
  manifest.keys.resize(in.count(5));
  for (Manifest::Key& key : manifest.keys) {
    key = {std::string(in.text()), in.type(), static_cast<Scope>(in.below(4)),
           in.below(max_record_bytes)};
    if (key.scope == Scope::published) key.initial = in.value(arena);
    in.expect(key.scope != Scope::agent ||
              key.offset + cell_size(key.type) <= manifest.record_size);
  }
}

void read_nodes(ArchiveReader& in, Manifest& manifest) {
  manifest.nodes.resize(in.count(20));
  for (std::uint32_t id = 0; id < manifest.nodes.size(); ++id) {
    manifest.nodes[id] = {std::string(in.text()), std::string(in.text()), std::string(in.text()),
                          in.below(id + 1) - 1, in.plain<NodeMarks>()};
  }
}

void read_lasting(ArchiveReader& in, Manifest& manifest) {
  manifest.lasting.resize(in.count(4));
  for (Lasting& room : manifest.lasting) {
    room = {in.below(manifest.nodes.size() + 1) - 1, in.below(max_record_bytes + 1),
            in.below(max_record_bytes + 1), std::string(in.text())};
    in.expect(room.offset + room.size <= manifest.record_size);
  }
}

}  // namespace

Manifest manifest_of(const Program& program) {
  ArchiveWriter description;
  write_description(description, *program.source, Places::left_out);
  Hasher hasher;
  hasher.add(std::as_bytes(std::span(description.written())));
  Manifest manifest{.name = program.name(),
                    .record_size = program.record_size,
                    .state_offset = program.state_offset,
                    .routine_count = static_cast<std::uint32_t>(program.routines.size()),
                    .anatomy = program.anatomy,
                    .lasting = program.lasting};
  for (std::size_t key = 0; key < program.keys.size(); ++key) {
    const KeySlot& slot = program.slots[key];
    manifest.keys.push_back({program.keys[key].name, slot.type, slot.scope, slot.offset});
    if (slot.scope == Scope::published) manifest.keys.back().initial = program.keys[key].initial;
    hasher.add(slot.bit);  // Sleeping agents are saved with masks of keys.
  }
  for (std::size_t id = 0; id < program.nodes.size(); ++id) {
    const NodeInfo& node = program.nodes[id];
    manifest.nodes.push_back({node.kind, node.target, node.name, node.parent, program.marks[id]});
  }
  for (const ServiceType* service : program.services) manifest.services.emplace_back(service->name);
  hasher.add(program.passes.size());
  manifest.description_hash = hasher.value();
  return manifest;
}

std::string bytes_of(const Manifest& manifest) {
  ArchiveWriter out;
  out.text(manifest.name);
  out.plain(manifest.description_hash);
  out.number(manifest.record_size);
  out.number(manifest.state_offset);
  out.number(manifest.routine_count);
  out.number(manifest.keys.size());
  for (const Manifest::Key& key : manifest.keys) {
    out.text(key.name);
    out.type(key.type);
    out.number(static_cast<std::uint8_t>(key.scope));
    out.number(key.offset);
    if (key.scope == Scope::published) out.value(key.initial);
  }
  out.number(manifest.nodes.size());
  for (const Manifest::Node& node : manifest.nodes) {
    for (const std::string* word : {&node.kind, &node.target, &node.name}) out.text(*word);
    out.number(node.parent + 1);
    out.plain(node.marks);
  }
  write_anatomy(out, *manifest.anatomy);
  out.number(manifest.lasting.size());
  for (const Lasting& room : manifest.lasting) {
    for (const std::uint32_t number : {room.node + 1, room.offset, room.size}) out.number(number);
    out.text(room.label);
  }
  out.number(manifest.services.size());
  for (const std::string& service : manifest.services) out.text(service);
  return std::move(out).take();
}

std::optional<Manifest> read_manifest(std::string_view bytes) {
  ArchiveReader in(bytes);
  Manifest manifest{std::string(in.text()), in.plain<std::uint64_t>(),
                    in.below(max_record_bytes + 16), in.below(max_record_bytes + 1), in.word()};
  in.expect(manifest.record_size >= sizeof(RecordHeader));
  read_keys(in, manifest);
  read_nodes(in, manifest);
  manifest.anatomy = read_anatomy(in, manifest, manifest.state_offset, 0);
  read_lasting(in, manifest);
  manifest.services.resize(in.count());
  for (std::string& service : manifest.services) service = in.text();
  in.expect(in.at_end() && manifest.routine_count <= manifest.anatomy->parts.size());
  return in.ok() ? std::optional(std::move(manifest)) : std::nullopt;
}

}  // namespace wits::detail
