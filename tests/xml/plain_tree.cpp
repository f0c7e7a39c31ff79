#include "xml/plain_tree.hpp"

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>
#include <utility>

namespace plain {

enum Result : std::uint8_t { idle, running, success, failure, skipped };

namespace {

const std::vector<std::string> result_names{"IDLE", "RUNNING", "SUCCESS", "FAILURE", "SKIPPED"};

bool is_end(Result result) { return result == success || result == failure; }
Result success_if(bool holds) { return holds ? success : failure; }
std::string unbraced(const std::string& text) {
  return text[0] == '{' ? text.substr(1, text.size() - 2) : text;
}

}  // namespace

class Tree::Node {
 public:
  Node(Tree& tree, pugi::xml_node element, Blackboard& blackboard)
      : tree_(tree), blackboard_(blackboard), tag_(element.name()) {
    for (const pugi::xml_attribute one : element.attributes()) ports_[one.name()] = one.value();
    if (tag_ == "SubTree") {
      element = element.root().first_child().find_child_by_attribute("ID", ports_["ID"].c_str());
      link_entries();
    }
    for (const pugi::xml_node child : element.children()) {
      children_.emplace_back(tree, child, tag_ == "SubTree" ? *inner_ : blackboard);
    }
  }

  Result tick() {
    Result result = precondition();
    if (result == idle) result = run();
    if (is_end(result)) {
      forget();
      script(result == success ? "_onSuccess" : "_onFailure");
      script("_post");
    }
    status_ = result == running ? running : idle;
    return result;
  }

 private:
  void link_entries() {
    inner_ = std::make_unique<Blackboard>(Blackboard{&blackboard_, is("_autoremap", "true")});
    for (const auto& [name, text] : ports_) {
      if (name == "ID" || name[0] == '_') continue;
      if (text[0] == '{') {
        inner_->links[name] = text == "{=}" ? name : unbraced(text);
      } else {
        inner_->own[name] = {as_number(text) ? Value(*as_number(text)) : text, 1};
      }
    }
  }

  bool is(const char* port, const char* text) { return has(port) && ports_[port] == text; }
  bool has(const std::string& port) const { return ports_.contains(port); }
  bool script(const char* port) {
    return has(port) && as_number(run_script(ports_[port], blackboard_)) != 0;
  }
  std::optional<Value> value(const std::string& port) {
    const std::string& text = ports_.at(port);
    return text[0] == '{' ? blackboard_.find(unbraced(text)).value : text;
  }
  int whole(const char* port, int otherwise = 0) {
    return has(port) ? static_cast<int>(as_number(value(port).value()).value()) : otherwise;
  }
  Result named(const char* port, Result otherwise) {
    const auto found = std::ranges::find(result_names, has(port) ? ports_[port] : "");
    return has(port) ? static_cast<Result>(found - result_names.begin()) : otherwise;
  }
  int size() const { return static_cast<int>(children_.size()); }
  int counted_from_end(int count) const { return count < 0 ? size() + 1 + count : count; }

  void stop() {
    if (status_ != running) return;
    if (children_.empty() && tag_ != "Sleep") tree_.events_ += tag_ + ":halt ";
    if (tag_ == "TryCatch" && is("catch_on_halt", "true") && place_ < size() - 1) {
      stop_children();
      children_.back().tick();
    }
    status_ = idle;
    forget();
    script("_onHalted");
  }

  void stop_children(int except = -1) {
    for (int i = 0; i < size(); ++i) {
      if (i != except) children_[i].stop();
    }
  }

  /// Leaves alone what a node that was not run kept from earlier.
  void forget() {
    stop_children();
    if (std::exchange(ran_, false)) count_ = 0;
  }

  Result precondition() {
    ran_ = status_ == running;
    if (status_ == idle && script("_failureIf")) return failure;
    if (status_ == idle && script("_successIf")) return success;
    if (status_ == idle && script("_skipIf")) return skipped;
    if (!has("_while") || script("_while")) return idle;
    stop();
    return skipped;
  }

  Result run() {
    ran_ = true;
    if (status_ == idle) {
      if (tag_ != "SequenceWithMemory") place_ = 0;
      skipped_ = 0;
      started_ms_ = tree_.now_ms_;
      results_.assign(children_.size(), idle);
    }
    if (children_.empty()) return leaf();
    const Result go_on = tag_.ends_with("Fallback") ? failure : success;
    if (tag_.starts_with("Reactive")) return reactive(go_on);
    if (tag_.ends_with("Sequence") || go_on == failure || tag_ == "SequenceWithMemory") {
      return in_order(go_on, size(), tag_.starts_with("Async") || tag_.ends_with("Memory"));
    }
    if (tag_.starts_with("Parallel")) return parallel();
    if (tag_.ends_with("Else")) return tag_ == "IfThenElse" ? if_then_else() : while_do_else();
    if (tag_ == "TryCatch") return try_catch();
    return tag_.starts_with("Switch") ? choose_case() : decorator(children_[0]);
  }

  Result in_order(Result go_on, int count, bool yields) {
    while (place_ < count) {
      const bool was_idle = children_[place_].status_ == idle;
      const Result result = children_[place_].tick();
      if (result != go_on && result != skipped) return result;
      ++place_;
      skipped_ += result == skipped ? 1 : 0;
      if (result == go_on && yields && was_idle && place_ < count) return running;
    }
    place_ = 0;
    return skipped_ == count ? skipped : go_on;
  }

  Result reactive(Result go_on) {
    int skips = 0;
    for (int i = 0; i < size(); ++i) {
      const Result result = children_[i].tick();
      if (result == running) stop_children(i);
      if (result != go_on && result != skipped) return result;
      skips += result == skipped ? 1 : 0;
    }
    return skips == size() ? skipped : go_on;
  }

  Result parallel() {
    const auto count = [this](Result result) { return std::ranges::count(results_, result); };
    std::ranges::replace(results_, skipped, idle);
    const int successes = whole("success_count", -1);
    for (int i = 0; i < size(); ++i) {
      if (!is_end(results_[i])) results_[i] = children_[i].tick();
      if (tag_ == "ParallelAll") continue;
      const int needed = counted_from_end(successes);
      if (count(success) + (successes < 0 ? count(skipped) : 0) >= needed) return success;
      if (count(failure) >= counted_from_end(whole("failure_count", 1))) return failure;
      if (size() - count(failure) < needed) return failure;
    }
    if (count(skipped) == size()) return skipped;
    if (tag_ == "Parallel" || count(running) != 0) return running;
    return success_if(count(failure) < counted_from_end(whole("max_failures", 1)));
  }

  Result branch(int position) { return position < size() ? children_[position].tick() : failure; }

  Result if_then_else() {
    if (place_ == 0) {
      const Result test = children_[0].tick();
      if (!is_end(test)) return test;
      place_ = test == success ? 1 : 2;
    }
    return branch(place_);
  }

  Result while_do_else() {
    const Result test = children_[0].tick();
    if (test == running) return test;
    const int chosen = test == success ? 1 : test == failure ? 2 : -1;
    stop_children(chosen);
    return test == skipped ? test : branch(chosen);
  }

  Result try_catch() {
    if (place_ < size() - 1) {
      const Result result = in_order(success, size() - 1, false);
      if (result != failure) return result;
      place_ = size() - 1;
    }
    return branch(place_) == running ? running : failure;
  }

  Result choose_case() {
    const std::optional<Value> variable = value("variable");
    const auto fits = [&](const std::optional<Value>& option) {
      if (!variable || !option) return false;
      return *variable == *option ||
             (as_number(*option) && as_number(*variable) == as_number(*option));
    };
    int chosen = 0;
    while (chosen < size() - 1 && !fits(value("case_" + std::to_string(chosen + 1)))) ++chosen;
    stop_children(chosen);
    return branch(chosen);
  }

  Result decorator(Node& child) {
    const bool busy = child.status_ == running;
    const int elapsed = tree_.now_ms_ - started_ms_;
    if (tag_ == "Repeat") return again(success, "num_cycles");
    if (tag_ == "RetryUntilSuccessful") return again(failure, "num_attempts");
    if (tag_.starts_with("Loop")) return loop(child);
    if (tag_ == "Timeout" && whole("msec") != 0 && elapsed >= whole("msec")) return failure;
    if (tag_ == "Delay" && elapsed < whole("delay_msec")) return running;
    if (tag_ == "RunOnce" && is_end(kept_)) return is("then_skip", "false") ? kept_ : skipped;
    if (tag_ == "Precondition" && !busy && !script("if")) return named("else", failure);
    if (has("entry") && !busy && !was_updated()) {
      return tag_ == "WaitValueUpdate" ? running : skipped;
    }
    const Result result = kept_ = child.tick();
    if (tag_ == "KeepRunningUntilFailure") return result == failure ? failure : running;
    if (is_end(result) && tag_.starts_with("Force")) return success_if(tag_ == "ForceSuccess");
    return is_end(result) && tag_ == "Inverter" ? success_if(result == failure) : result;
  }

  Result again(Result go_on, const char* port) {
    for (int limit = whole(port); limit == -1 || count_ < limit;) {
      const bool was_idle = children_[0].status_ == idle;
      const Result result = children_[0].tick();
      if (result != go_on) return result;
      ++count_;
      if (go_on == failure) limit = whole(port);
      if (was_idle && (limit == -1 || count_ < limit)) return running;
    }
    return go_on;
  }

  Result loop(Node& child) {
    if (child.status_ != running) {
      std::istringstream queue(ports_["queue"]);
      std::string item;
      for (int i = 0; i <= place_; ++i) std::getline(queue, item, ';');
      if (queue.fail()) return named("if_empty", success);
      ++place_;
      if (tag_ == "LoopBool") item = item == "true" ? "1" : "0";
      blackboard_.write(unbraced(ports_["value"]),
                        tag_ == "LoopString" ? Value(item) : as_number(item).value());
    }
    return child.tick() == failure ? failure : running;
  }

  bool was_updated() {
    const int writes = blackboard_.find(unbraced(ports_["entry"])).writes;
    return std::exchange(writes_seen_, writes) != writes;
  }

  Result leaf() {
    const int elapsed = tree_.now_ms_ - started_ms_;
    if (tag_.starts_with("Always")) return success_if(tag_ == "AlwaysSuccess");
    if (tag_.starts_with("Script")) return success_if(script("code") || tag_ == "Script");
    if (tag_ == "WasEntryUpdated") return success_if(was_updated());
    if (tag_ == "Odd") return success_if(whole("value") % 2 != 0);
    if (tag_ == "Sleep") return elapsed < whole("msec") ? running : success;
    if (tag_ == "Nap" || tag_ == "Walk") {
      if (status_ == idle) tree_.events_ += tag_ + ":start ";
      const int spent = tag_ == "Nap" ? elapsed / tick_ms : place_++;
      return spent < whole("ticks") ? running : success_if(tag_ == "Nap");
    }
    if (tag_.ends_with("Blackboard")) return change_entry();
    std::string& results = tree_.leaves_.at(tag_);
    std::rotate(results.begin(), results.begin() + 1, results.end());
    tree_.events_ += tag_ + ":" + results.back() + " ";
    return results.back() == 'R' ? running : success_if(results.back() == 'S');
  }

  Result change_entry() {
    if (tag_ == "UnsetBlackboard") {
      blackboard_.own.erase(ports_["key"]);
      return success;
    }
    const std::optional<Value> written = value("value");
    if (written) blackboard_.write(ports_["output_key"], *written);
    return success_if(written.has_value());
  }

  Tree& tree_;
  Blackboard& blackboard_;
  std::unique_ptr<Blackboard> inner_;
  std::string tag_;
  std::map<std::string, std::string> ports_;
  std::vector<Node> children_;

  Result status_ = idle;
  Result kept_ = idle;
  bool ran_ = false;
  int place_ = 0;
  int skipped_ = 0;
  int count_ = 0;
  int started_ms_ = 0;
  int writes_seen_ = 0;
  std::vector<Result> results_;
};

Tree::Tree(const std::string& xml, std::map<std::string, std::string> leaves)
    : leaves_(std::move(leaves)) {
  pugi::xml_document document;
  document.load_string(xml.c_str());
  const pugi::xml_node main = document.first_child().find_child_by_attribute("ID", "Main");
  root_ = std::make_unique<Node>(*this, main.first_child(), blackboard);
}

Tree::~Tree() = default;

std::string Tree::tick() {
  now_ms_ += tick_ms;
  const Result result = root_->tick();
  return std::exchange(events_, {}) + "-> " + result_names[result];
}

}  // namespace plain
