#include "runtime/save/description.hpp"

#include "runtime/node_kind.hpp"

namespace wits::detail {
namespace {

class DescriptionWriter {
 public:
  DescriptionWriter(ArchiveWriter& out, Places places) : out_(out), places_(places) {}

  void write(const BrainBuilder& builder) {
    out_.text(builder.name);
    write_all(insides(builder.actions).definitions());
    out_.number(insides(builder.actions).constants().size());
    for (const auto& [name, value] : insides(builder.actions).constants()) {
      out_.text(name);
      out_.value(value);
    }
    write_all(builder.tags);
    write_all(builder.keys);
    write_all(builder.events);
    write_all(builder.faculties);
    write_all(builder.behaviors);
    write(builder.root);
    out_.number(builder.loop ? 1 : 0);
    out_.number(builder.implicit_keys ? 1 : 0);
  }

 private:
  template <class List>
  void write_all(const List& items) {
    out_.number(items.size());
    for (const auto& item : items) write(item);
  }
  template <class T>
  void write(const std::optional<T>& item) {
    out_.number(item ? 1 : 0);
    if (item) write(*item);
  }
  void write(const std::string& text) { out_.text(text); }
  void write(Type type) { out_.type(type); }

  /// A file's name stands at its first use; from then on, its number.
  void write(const Location& where) {
    if (places_ == Places::left_out) return;
    const auto [file, is_new] = files_.emplace(where.file_name(), files_.size());
    out_.number(file->second);
    if (is_new) out_.text(file->first);
    out_.number(where.line);
    out_.number(where.column);
  }

  void write(const Text& text) {
    out_.text(text.text);
    write(text.where);
  }

  void write(const Argument& argument) {
    write(argument.name);
    write(argument.value);
  }

  void write(const Node& node) {
    out_.text(node.kind == nullptr ? "" : described_name(*node.kind));
    write(node.target);
    out_.text(node.name);
    write(node.where);
    write_all(node.arguments);
    write_all(node.children);
  }

  void write(const KeyDeclaration& key) {
    write(key.name);
    out_.number(static_cast<std::uint8_t>(key.scope));
    write(key.type);
    write(key.initial);
    out_.value(key.preset);
  }

  void write(const EventDeclaration& event) {
    write(event.name);
    write(event.type);
    out_.number(event.capacity);
  }

  void write(const BehaviorParameter& parameter) {
    write(parameter.name);
    write(parameter.type);
    write(parameter.fallback);
  }

  void write(const BehaviorDeclaration& behavior) {
    write(behavior.name);
    write(behavior.body);
    write_all(behavior.parameters);
  }

  void write(const Parameter& parameter) {
    out_.text(parameter.name);
    write(parameter.fallback);
    write(parameter.type);
    out_.number(static_cast<std::uint8_t>(parameter.direction));
    out_.number(parameter.optional ? 1 : 0);
  }

  void write(const Definition& offered) {
    const auto bit = [](bool set, DefinitionFlag flag) { return set ? 1U << flag : 0; };
    out_.text(offered.name);
    out_.number(static_cast<std::uint8_t>(offered.form));
    write_all(offered.parameters);
    out_.number(bit(offered.typed, flag_typed) | bit(offered.can_run, flag_can_run) |
                bit(offered.keeps_state, flag_keeps_state) | bit(offered.pure, flag_pure) |
                bit(offered.prerequisite != nullptr, flag_prerequisite) |
                bit(offered.on_end != nullptr, flag_on_end) |
                bit(offered.on_halt != nullptr, flag_on_halt) |
                bit(offered.on_load != nullptr, flag_on_load));
    for (const std::uint32_t number :
         {offered.min_children, offered.max_children, offered.state_size, offered.state_alignment,
          offered.state_version}) {
      out_.number(number);
    }
    out_.bytes(offered.initial_state);
    write(offered.result);
  }

  ArchiveWriter& out_;
  Places places_;
  std::map<std::string_view, std::size_t> files_;
};

}  // namespace

std::string described_name(const NodeKind& kind) {
  return std::string(kind.name) +
         (kind.parameters.empty() ? "" : " " + kind.parameters.front().name);
}

void write_description(ArchiveWriter& out, const BrainBuilder& builder, Places places) {
  DescriptionWriter(out, places).write(builder);
}

}  // namespace wits::detail
