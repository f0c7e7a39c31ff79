#pragma once

#include <condition_variable>
#include <set>
#include <thread>

#include "folder.hpp"
#include "wits/watched_files.hpp"

namespace wits::studio {

/// Loads through a reader, and puts what it loaded to use unless that has errors.
using Load = std::function<Diagnostics(const ReadFile&)>;

/// The files of a run: it shows them, keeps drafts, saves, and reloads after any edit.
/// Any thread but the stepping one may call it.
class Editing {
 public:
  struct News {
    std::string files;  ///< A hash of all of them.
    std::vector<std::string> drafts;
    Diagnostics diagnostics;
  };
  struct Setup {
    std::string folder;
    /// What the run was loaded from. No other file outside the folder is ever read.
    std::vector<std::string> paths;
    Diagnostics warnings;
    Load reload;  ///< Without it, nothing can be edited.
    /// Told of each reload after a change on disk.
    std::function<void(const Diagnostics&)> tell;
  };

  explicit Editing(Setup setup);
  ~Editing();

  [[nodiscard]] bool can_edit() const { return setup_.reload != nullptr; }
  [[nodiscard]] News news() const;
  // These two give what openapi.yaml says.
  insight::Json files();
  insight::Json save(const std::string& name, const std::string& text, const std::string& stamp);
  /// Texts by name.
  void set_drafts(std::map<std::string, std::string> drafts);
  /// Loads in another way, with the drafts.
  void load_with(const Load& load);

 private:
  [[nodiscard]] Result<std::string> read_from_disk(const std::string& path) const;
  void load_now(const Load& load);
  void share_news(const std::optional<Diagnostics>& diagnostics);
  void watch_files();

  const Setup setup_;
  const Folder folder_;
  std::set<std::filesystem::path> outsiders_;

  std::mutex working_;
  WatchedFiles watched_;
  std::map<std::string, std::string> drafts_;

  mutable std::mutex telling_;
  std::condition_variable stopping_;
  News news_;
  bool is_stopping_ = false;
  std::thread watcher_;
};

/// An entry of the API's list of files.
insight::Json file_json(const std::string& name, const std::string& text);

}  // namespace wits::studio
