#include "json.hpp"

#include <cfloat>
#include <nlohmann/json.hpp>

#include "core/text.hpp"

namespace wits::agents {
namespace {

constexpr std::size_t max_json_depth = 16;

/// Reads the fields of one object, and notes all that is wrong with them.
class Fields {
 public:
  Fields(const Json& object, const std::vector<std::string_view>& known, Diagnostics& problems)
      : object_(object), problems_(problems) {
    if (!object.is_object()) {
      complain(
          join("expected an object with ", quote(known.front()), ", not ", object.type_name()));
      return;
    }
    for (const auto& field : object.items()) {
      if (std::ranges::count(known, field.key()) != 0) continue;
      complain(join("there is no field ", quote(field.key())), did_you_mean(field.key(), known));
    }
  }

  /// Null if it is absent or of another type than `like`.
  [[nodiscard]] const Json* find(const char* name, const Json& like) const {
    const auto found = object_.find(name);
    if (found == object_.end() || found->is_null()) return nullptr;
    if (found->type() == like.type()) return &*found;
    complain(join(quote(name), " must be of the type ", like.type_name()));
    return nullptr;
  }

  /// Without a fallback it is required.
  std::string text(const char* name, const std::optional<std::string>& fallback = {}) const {
    if (const Json* const found = find(name, "")) return found->get<std::string>();
    if (!fallback && object_.is_object() && object_.value(name, Json()).is_null()) {
      complain(join(quote(name), " is missing"));
    }
    return fallback.value_or("");
  }

  bool flag(const char* name, bool fallback) const {
    const Json* const found = find(name, true);
    return found != nullptr ? found->get<bool>() : fallback;
  }

  template <class Visit>
  void each(const char* name, const Json& like, const Visit& visit) const {
    const Json* const found = find(name, like);
    if (found == nullptr) return;
    for (const auto& item : found->items()) visit(item.key(), item.value());
  }

  beliefs::Graph graph(const char* name) const {
    const Json* const found = find(name, Json::object());
    if (found == nullptr) return {};
    const Fields fields(*found, {"graph", "content_type"}, problems_);
    return {fields.text("graph"), fields.text("content_type", beliefs::Graph().content_type)};
  }

  Vec3 position(const char* name) const {
    const Json* const found = find(name, Json::array());
    if (found == nullptr) return {};
    const auto fits = [](const Json& item) {
      return item.is_number() && std::abs(item.get<double>()) <= FLT_MAX;
    };
    if (found->size() == 3 && std::all_of(found->begin(), found->end(), fits)) {
      return {(*found)[0].get<float>(), (*found)[1].get<float>(), (*found)[2].get<float>()};
    }
    complain(join(quote(name), " must be three numbers"));
    return {};
  }

  void complain(std::string message, std::string hint = {}) const {
    problems_.error(in_file("body"), std::move(message), std::move(hint));
  }

 private:
  const Json& object_;
  Diagnostics& problems_;
};

Location place_in(std::string_view body, std::size_t byte) {
  const std::string_view before = body.substr(0, std::max<std::size_t>(byte, 1) - 1);
  Location where = in_file("body");
  where.line = static_cast<std::uint32_t>(std::ranges::count(before, '\n')) + 1;
  where.column = static_cast<std::uint32_t>(before.size() - (before.rfind('\n') + 1)) + 1;
  return where;
}

/// The library's words, without its own code and place.
std::string cause_in(const Json::exception& error) {
  const std::string_view text = error.what();
  const std::size_t start = text.find(" - ");
  return std::string(
      text.substr(start == std::string_view::npos ? text.find(' ') + 1 : start + 3, 200));
}

/// Gives what `read` makes of the body's fields. An empty body has none.
template <class Read>
auto read_body(std::string_view body, const std::vector<std::string_view>& known, const Read& read)
    -> Result<decltype(read(std::declval<Fields>(), std::declval<Diagnostics&>()))> {
  Diagnostics problems;
  const auto limit_depth = [](int depth, Json::parse_event_t /*event*/, const Json& /*value*/) {
    if (static_cast<std::size_t>(depth) > max_json_depth) throw std::length_error("too deep");
    return true;
  };
  try {
    const Json object = trim(body).empty() ? Json::object() : Json::parse(body, limit_depth);
    auto value = read(Fields(object, known, problems), problems);
    if (problems.ok()) return value;
  } catch (const Json::parse_error& error) {
    problems.error(place_in(body, error.byte), "this is not JSON: " + cause_in(error));
  } catch (const Json::exception& error) {
    problems.error(in_file("body"), cause_in(error));
  } catch (const std::length_error&) {
    problems.error(in_file("body"), join("it nests deeper than the limit of ", max_json_depth));
  }
  return problems;
}

beliefs::SceneObject read_scene_object(const Json& item, Diagnostics& problems) {
  const Fields fields(item, {"id", "name", "position", "properties"}, problems);
  beliefs::SceneObject object{.id = fields.text("id"), .position = fields.position("position")};
  object.name = fields.text("name", object.id);
  fields.each("properties", Json::object(), [&](const std::string& name, const Json& value) {
    if (value.is_structured()) fields.complain(join("the property ", quote(name), " is no text"));
    object.properties[name] = value.is_string() ? value.get<std::string>() : value.dump();
  });
  return object;
}

}  // namespace

Result<std::vector<execution::File>> read_files(std::string_view body) {
  return read_body(body, {"files"}, [](const Fields& fields, Diagnostics& problems) {
    std::vector<execution::File> files;
    fields.each("files", Json::array(), [&](const std::string& /*index*/, const Json& item) {
      const Fields file(item, {"name", "text"}, problems);
      files.push_back({file.text("name"), file.text("text")});
    });
    if (files.size() > max_uploaded_files) {
      fields.complain(join("there are more than ", max_uploaded_files, " files"));
    }
    return files;
  });
}

Result<execution::NewAgent> read_new_agent(std::string_view body) {
  return read_body(body, {"name", "template", "knowledge", "autonomous"},
                   [](const Fields& fields, Diagnostics& /*problems*/) {
                     return execution::NewAgent{fields.text("name"), fields.text("template"),
                                                fields.graph("knowledge"),
                                                fields.flag("autonomous", false)};
                   });
}

Result<beliefs::SceneChanges> read_scene_changes(std::string_view body) {
  const auto read = [](const Fields& fields, Diagnostics& problems) {
    beliefs::SceneChanges changes{.complete = fields.flag("complete", false)};
    fields.each("objects", Json::array(), [&](const std::string& /*index*/, const Json& item) {
      changes.objects.push_back(read_scene_object(item, problems));
    });
    fields.each("removed", Json::array(), [&](const std::string& /*index*/, const Json& id) {
      if (!id.is_string()) return fields.complain("'removed' must list IDs");
      changes.removed.push_back(id.get<std::string>());
    });
    return changes;
  };
  return read_body(body, {"objects", "removed", "complete"}, read);
}

Result<Completion> read_completion(std::string_view body) {
  return read_body(body, {"succeeded", "result"},
                   [](const Fields& fields, Diagnostics& /*problems*/) {
                     return Completion{fields.flag("succeeded", true), fields.graph("result")};
                   });
}

Json json_of(const Diagnostics& diagnostics) {
  Json list = Json::array();
  for (const Diagnostic& one : diagnostics) {
    list.push_back({{"file", one.where.file_name()},
                    {"line", one.where.line},
                    {"column", one.where.column},
                    {"severity", one.severity == Severity::error ? "error" : "warning"},
                    {"message", join(one.message, one.hint.empty() ? "" : "; ", one.hint)}});
  }
  return list;
}

Json json_of(const execution::TemplateInfo& info) {
  return {{"name", info.name},
          {"label", info.label},
          {"capabilities", info.capabilities},
          {"agents", info.agents}};
}

Json json_of(const execution::AgentInfo& info) {
  Json behaviors = Json::array();
  for (const execution::BehaviorInfo& one : info.behaviors) {
    behaviors.push_back({{"name", one.name},
                         {"iri", one.iri},
                         {"label", one.label},
                         {"state", to_string(one.state)}});
  }
  return {{"name", info.name},          {"url", info.url},
          {"template", info.from},      {"state", to_string(info.state)},
          {"behaviors", behaviors},     {"capabilities", info.capabilities},
          {"instructions", info.orders}};
}

Json json_of(const execution::Order& order) {
  return {{"id", order.motion.id},
          {"type", order.motion.type},
          {"properties", order.motion.properties},
          {"graph", order.motion.graph},
          {"stop", order.stop},
          {"awaited", order.awaited}};
}

http::Response json_response(int status, const Json& body) {
  return {status, "application/json",
          body.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n"};
}

}  // namespace wits::agents
