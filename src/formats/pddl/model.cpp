#include "formats/pddl/model.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "core/text.hpp"
#include "formats/pddl/formulas.hpp"
#include "formats/pddl/ground_atom.hpp"

namespace wits::pddl {
namespace {

class ModelReader {
 public:
  explicit ModelReader(bool has_domain) : scope_(has_domain) {}

  void read_domain(const Document& document) {
    static constexpr std::array sections{Section{":requirements", &ModelReader::requirements},
                                         Section{":types", &ModelReader::types},
                                         Section{":constants", &ModelReader::objects},
                                         Section{":predicates", &ModelReader::predicates},
                                         Section{":functions", &ModelReader::functions},
                                         Section{":action", &ModelReader::action}};
    read_sections(document, sections);
    domain_name_ = document.name();
  }

  void read_problem(const Document& document) {
    static constexpr std::array sections{Section{":domain", &ModelReader::domain},
                                         Section{":requirements", &ModelReader::requirements},
                                         Section{":objects", &ModelReader::objects},
                                         Section{":init", &ModelReader::init},
                                         Section{":goal", &ModelReader::goal},
                                         Section{":metric", &ModelReader::metric}};
    scope_.declare_parameters({});
    read_sections(document, sections);
  }

  Result<Model> finish() && {
    if (!scope_.diagnostics.ok()) return std::move(scope_.diagnostics);
    return {std::move(scope_.model), std::move(scope_.diagnostics)};
  }

 private:
  struct Section {
    std::string_view name;
    void (ModelReader::*read)(const Form&);
  };

  /// Reads in the table's order, so that declarations come first wherever the file has them.
  void read_sections(const Document& document, std::span<const Section> sections) {
    scope_.enter(document);
    std::vector<std::string_view> names;
    for (const Section& section : sections) {
      names.push_back(section.name);
      for (const Form& form : document.sections()) {
        if (form.head() == section.name) (this->*section.read)(form);
      }
    }
    for (const Form& form : document.sections()) {
      if (!form.head().starts_with(':')) {
        scope_.expected(form, join("a section such as (", names.back(), " ...)"));
      } else if (std::ranges::find(names, form.head()) == names.end()) {
        scope_.error(form,
                     join(quote(form.head()), " is not supported in a ",
                          document.is_domain() ? "domain" : "problem"),
                     did_you_mean(form.head(), names));
      }
    }
  }

  void requirements(const Form& form) {
    const std::vector<std::string_view> supported{
        ":strips",       ":typing",          ":equality", ":negative-preconditions",
        ":action-costs", ":numeric-fluents", ":fluents"};
    for (const Form& item : form.rest()) {
      if (item.is_list()) {
        scope_.expected(item, "a requirement such as :strips");
      } else if (std::ranges::find(supported, item.word) == supported.end()) {
        scope_.error(item, join("requirement ", quote(item.word), " is not supported"),
                     "Wits reads :strips, :typing, :equality, :negative-preconditions, "
                     ":action-costs and :numeric-fluents");
      }
    }
  }

  void types(const Form& form) { scope_.declare_types(form.rest()); }
  void objects(const Form& form) { scope_.declare_objects(form.rest()); }
  void predicates(const Form& form) { scope_.declare_relations(form.rest(), false); }
  void functions(const Form& form) { scope_.declare_relations(form.rest(), true); }

  /// The value of each of an action's keywords, or null.
  std::array<const Form*, 3> action_parts(std::span<const Form> items) {
    const std::vector<std::string_view> keys{":parameters", ":precondition", ":effect"};
    std::array<const Form*, 3> parts{};
    for (std::size_t at = 0; at < items.size(); at += 2) {
      const Form& key = items[at];
      const auto index = static_cast<std::size_t>(std::ranges::find(keys, key.word) - keys.begin());
      if (!key.word.starts_with(':')) {
        scope_.expected(key, ":parameters, :precondition or :effect");
        break;
      }
      if (index == keys.size()) {
        scope_.refuse(key, key.word, did_you_mean(key.word, keys));
      } else if (at + 1 == items.size() || !items[at + 1].is_list()) {
        scope_.error(key, join("a list must follow ", quote(key.word)));
        break;
      } else if (std::exchange(parts[index], &items[at + 1]) != nullptr) {
        scope_.error(key, join(quote(key.word), " is given twice"));
      }
    }
    return parts;
  }

  void action(const Form& form) {
    if (form.items.size() < 2 || form.items[1].is_list() || form.items[1].word.starts_with(':')) {
      scope_.error(form, "an action needs a name");
      return;
    }
    const Form& name = form.items[1];
    if (!action_names_.insert(name.word).second) {
      scope_.error(name, join("action ", quote(name.word), " is declared twice"));
    }
    const auto [parameters, precondition, effect] = action_parts(form.rest().subspan(1));
    Schema schema{std::string(name.word), scope_.at(name)};
    schema.parameters = scope_.declare_parameters(
        parameters != nullptr ? std::span(parameters->items) : std::span<const Form>());
    if (precondition != nullptr) read_condition(scope_, *precondition, schema.precondition);
    if (effect != nullptr) read_effect(scope_, *effect, schema);
    const auto open =
        std::ranges::count_if(schema.precondition.literals,
                              [](const Literal& literal) { return has_parameters(literal.atom); });
    if (static_cast<std::size_t>(open) > max_open_preconditions) {
      scope_.error(name, join("an action can have ", max_open_preconditions,
                              " preconditions with parameters at most"));
    }
    scope_.model.schemas.push_back(std::move(schema));
  }

  void domain(const Form& form) {
    if (!scope_.has_arguments(form, 1)) return;
    const Form& name = form.items[1];
    if (name.is_list()) {
      scope_.expected(name, "the name of a domain");
    } else if (!domain_name_.empty() && name.word != domain_name_) {
      scope_.error(name, join("this problem is for domain ", quote(name.word), ", not ",
                              quote(domain_name_)));
    }
  }

  void initial_value(const Form& form) {
    if (!scope_.has_arguments(form, 2)) return;
    const auto fluent = scope_.fluent(form.items[1]);
    const auto value = parse_number(form.items[2].word);
    if (!value) scope_.expected(form.items[2], "a number");
    if (!fluent || !value) return;
    if (values_.try_emplace(bound(*fluent, {}), *value).first->second != *value) {
      scope_.error(form, "this function already has another value");
    }
    scope_.model.values.push_back({*fluent, *value});
  }

  void init(const Form& form) {
    for (const Form& item : form.rest()) {
      if (item.head() == "=") {
        initial_value(item);
      } else if (item.head() == "at" && item.items.size() == 3 && item.items[2].is_list()) {
        scope_.refuse(item, ":timed-initial-literals");
      } else if (item.head() == "not") {
        if (scope_.has_arguments(item, 1)) scope_.atom(item.items[1]);  // False by default.
      } else if (auto atom = scope_.atom(item)) {
        scope_.model.true_atoms.push_back(std::move(*atom));
      }
    }
  }

  void goal(const Form& form) {
    if (scope_.model.goal) scope_.error(form, "':goal' is given twice", "join them with 'and'");
    Condition& condition = scope_.model.goal.emplace();
    if (scope_.has_arguments(form, 1)) read_condition(scope_, form.items[1], condition);
  }

  void metric(const Form& form) {
    if (scope_.model.metric) scope_.error(form, "':metric' is given twice");
    Metric& sum = scope_.model.metric.emplace();
    if (!scope_.has_arguments(form, 2)) return;
    if (form.items[1].word == "maximize") {
      scope_.refuse(form.items[1], "maximize", "minimize a cost instead");
    } else if (form.items[1].word != "minimize") {
      scope_.expected(form.items[1], "'minimize'");
    }
    read_metric(scope_, form.items[2], sum);
  }

  Scope scope_;
  std::string_view domain_name_;
  std::set<std::string_view> action_names_;
  std::map<GroundAtom, double> values_;
};

}  // namespace

Result<Model> read_model(const Document* domain, const Document* problem) {
  ModelReader reader(domain != nullptr);
  if (domain != nullptr) reader.read_domain(*domain);
  if (problem != nullptr) reader.read_problem(*problem);
  return std::move(reader).finish();
}

}  // namespace wits::pddl
