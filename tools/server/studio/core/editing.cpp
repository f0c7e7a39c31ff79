#include "editing.hpp"

#include <nlohmann/json.hpp>

#include "asking.hpp"
#include "core/text.hpp"
#include "probe.hpp"
#include "server/http/guard.hpp"
#include "wits/save.hpp"

namespace wits::studio {
namespace {

/// Empty for a file that is not there.
std::string stamp_on_disk(const std::string& path) {
  const Result<std::string> bytes = read_file(path);
  return bytes ? stamp_of(*bytes) : "";
}

bool is_utf8(const std::string& bytes) {
  const Json text = bytes;
  return text.dump(-1, ' ', false, Json::error_handler_t::ignore) ==
         text.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// Writes beside the file, and looks at its stamp only just before the move. Gives what went wrong.
std::string replace_file(const std::string& path, const std::string& text, const std::string& stamp,
                         bool& is_replaced) {
  namespace fs = std::filesystem;
  const fs::path target = real_path(path);
  const fs::path beside = target.parent_path() / (".wits-" + http::new_token());
  std::error_code error;
  const fs::file_status status = fs::status(target, error);
  if (exists(status) && (status.permissions() & fs::perms::owner_write) == fs::perms::none)
    return "the file is read-only";
  if (const Diagnostics problems = write_save(beside, text); !problems.ok())
    return complaint(problems);
  if (exists(status)) fs::permissions(beside, status.permissions(), error);
  error.clear();
  if (stamp_on_disk(path) == stamp) {
    fs::rename(beside, target, error);
    is_replaced = !error;
  }
  std::error_code ignored;
  fs::remove(beside, ignored);
  return error ? "cannot write the file: " + error.message() : "";
}

}  // namespace

Json file_json(const std::string& name, const std::string& text) {
  return {{"path", name}, {"text", text}, {"stamp", stamp_of(text)}};
}

Editing::Editing(Setup setup)
    : setup_(std::move(setup)),
      folder_(setup_.folder),
      watched_([this](const std::string& path) { return read_from_disk(path); }) {
  for (const std::string& path : setup_.paths) {
    if (!folder_.holds(path)) outsiders_.insert(real_path(path));
    std::ignore = watched_.reader()(path);
  }
  outsiders_.erase(std::filesystem::path());
  share_news(setup_.warnings);
  watcher_ = std::thread([this] { watch_files(); });
}

Editing::~Editing() {
  {
    const std::lock_guard alone(telling_);
    is_stopping_ = true;
  }
  stopping_.notify_all();
  watcher_.join();
}

Result<std::string> Editing::read_from_disk(const std::string& path) const {
  if (folder_.holds(path) || outsiders_.contains(real_path(path))) return read_file(path);
  Diagnostics problems;
  problems.error(in_file(path), "Studio reads no new file from outside the scene's folder",
                 "move it inside, or start the run again");
  return problems;
}

Editing::News Editing::news() const {
  const std::lock_guard alone(telling_);
  return news_;
}

void Editing::share_news(const std::optional<Diagnostics>& diagnostics) {
  std::string stamps;
  for (const auto& [path, bytes] : watched_.contents())
    stamps += join(path, "\n", bytes ? stamp_of(*bytes) : "", "\n");
  const std::lock_guard alone(telling_);
  news_.files = stamp_of(stamps);
  news_.drafts.clear();
  for (const auto& [name, text] : drafts_) news_.drafts.push_back(name);
  if (diagnostics) news_.diagnostics = *diagnostics;
}

void Editing::load_now(const Load& load) {
  share_news(load([this](const std::string& path) -> Result<std::string> {
    Result<std::string> on_disk = watched_.reader()(path);
    const auto draft = drafts_.find(folder_.name_of(path));
    if (draft == drafts_.end()) return on_disk;
    return draft->second;
  }));
}

void Editing::load_with(const Load& load) {
  const std::lock_guard alone(working_);
  load_now(load);
}

void Editing::set_drafts(std::map<std::string, std::string> drafts) {
  for (const auto& [name, text] : drafts) std::ignore = folder_.path_of(name);
  const std::lock_guard alone(working_);
  drafts_ = std::move(drafts);
  load_now(setup_.reload);
}

Json Editing::files() {
  const std::lock_guard alone(working_);
  std::map<std::string, std::string> texts;
  for (const auto& [path, known] : watched_.contents()) {
    if (path.ends_with('*') || !folder_.holds(path)) continue;
    if (Result<std::string> text = read_file(path)) texts[folder_.name_of(path)] = *std::move(text);
  }
  Json list = Json::array();
  for (const auto& [name, text] : texts) list.push_back(file_json(name, text));
  return list;
}

Json Editing::save(const std::string& name, const std::string& text, const std::string& stamp) {
  const std::lock_guard alone(working_);
  const std::string path = folder_.path_of(name);
  std::vector<std::string> spellings;
  for (const auto& [spelt, known] : watched_.contents()) {
    if (!spelt.ends_with('*') && folder_.name_of(spelt) == name) spellings.push_back(spelt);
  }
  if (spellings.empty()) throw Refusal(403, quote(name) + " is not one of the scene's files");

  bool is_saved = false;
  const Result<std::string> before = read_file(path);
  std::error_code ignored;
  std::string error;
  if (!before && std::filesystem::exists(path, ignored)) {
    error = complaint(before.diagnostics());
  } else if (before && !is_utf8(*before)) {
    error = "the file is not in UTF-8, so saving it here would spoil it";
  } else {
    error = replace_file(path, text, stamp, is_saved);
  }
  Json answer{{"saved", is_saved}, {"stamp", is_saved ? stamp_of(text) : stamp_on_disk(path)}};
  if (!error.empty()) answer["error"] = error;
  if (!is_saved) return answer;

  const auto draft = drafts_.extract(name);
  if (draft && draft.mapped() == text && stamp_on_disk(path) == stamp_of(text)) {
    // It runs already.
    for (const std::string& spelt : spellings) std::ignore = watched_.reader()(spelt);
    share_news({});
  } else {
    load_now(setup_.reload);
  }
  return answer;
}

void Editing::watch_files() {
  const auto goes_on = [this] {
    std::unique_lock alone(telling_);
    return !stopping_.wait_for(alone, std::chrono::milliseconds(100),
                               [this] { return is_stopping_; });
  };
  while (goes_on()) {
    const std::lock_guard alone(working_);
    if (!watched_.changed()) continue;
    try {
      can_edit() ? load_now(setup_.reload) : share_news({});
    } catch (const Refusal&) {
      return;  // The run has ended.
    }
    if (setup_.tell) setup_.tell(news().diagnostics);
  }
}

}  // namespace wits::studio
