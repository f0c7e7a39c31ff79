// Snapshots, saves and reloading.

#include "capi/objects.hpp"
#include "wits/save.hpp"

namespace wits::capi {
namespace {

struct SnapshotObject : Object {
  static constexpr Is tag = Is::snapshot;
  SnapshotObject() : Object(tag) {}

  SharedMemory memory;
  Snapshot snapshot;
};

/// Refuses a bad output before the runtime is changed.
void check_output(wits_loaded* loaded, std::size_t size) { give(loaded, size, {}); }

wits_loaded answer_loaded(Instance& wits, Result<Loaded> result) {
  auto& [loaded, list] = wits.answer(std::pair(wits.take(std::move(result)), InstructionList()));
  std::vector<Value> arguments;
  for (const Resumed& resumed : loaded.instructions) {
    arguments.assign(resumed.arguments.begin(), resumed.arguments.end());
    list.add(wits,
             {Instruction::Order::start, resumed.ticket, resumed.action, resumed.name, arguments});
  }
  return {list.items.data(),     list.items.size(),      list.arguments.data(),
          list.arguments.size(), to_c(loaded.host_data), to_c(loaded.agent)};
}

}  // namespace
}  // namespace wits::capi

using namespace wits::capi;

wits_error wits_take_snapshot(wits_runtime runtime, wits_snapshot* snapshot) {
  return run(runtime.instance, [&](Instance& wits) {
    const auto& of = wits.get<RuntimeObject>(runtime);
    if (needed(snapshot, "snapshot")->instance == nullptr) {
      *snapshot = wits.add<wits_snapshot>(std::make_unique<SnapshotObject>());
    }
    auto& into = wits.get<SnapshotObject>(*snapshot);
    const wits::Error error = of.runtime->snapshot(into.snapshot);
    if (error == wits::Error::none) into.memory = of.memory;
    return to_c(error);
  });
}

wits_error wits_restore(wits_runtime runtime, wits_snapshot snapshot) {
  return change(runtime, [&](Instance& wits, wits::Runtime& restored) {
    return to_c(restored.restore(wits.get<SnapshotObject>(snapshot).snapshot));
  });
}

wits_error wits_destroy_snapshot(wits_snapshot snapshot) {
  return destroy<SnapshotObject>(snapshot);
}

wits_error wits_save_runtime(wits_runtime runtime, wits_text host_data, wits_text* save) {
  clear(save);
  return look_at(runtime, [&](Instance& wits, const wits::Runtime& saved) {
    needed(save, "save");
    *save = wits.answer_text(wits.take(save_runtime(saved, view_of(host_data, "host_data"))));
  });
}

wits_error wits_save_agent(wits_runtime runtime, wits_agent agent, wits_text host_data,
                           wits_text* save) {
  clear(save);
  return look_at(runtime, [&](Instance& wits, const wits::Runtime& in) {
    needed(save, "save");
    *save = wits.answer_text(
        wits.take(save_agent(in, living(in, agent), view_of(host_data, "host_data"))));
  });
}

wits_error wits_load_runtime(wits_runtime runtime, wits_text save, const wits_brain* brains,
                             size_t brain_count, wits_loaded* loaded, size_t size) {
  fill(loaded, size);
  return change(runtime, [&](Instance& wits, wits::Runtime& into) {
    check_output(loaded, size);
    std::vector<wits::Brain> offered;
    for (const wits_brain brain : array_of(brains, brain_count, "brains")) {
      offered.push_back(wits.get<BrainObject>(brain).brain);
    }
    give(loaded, size, answer_loaded(wits, load_runtime(into, view_of(save, "save"), offered)));
  });
}

wits_error wits_load_agent(wits_runtime runtime, wits_text save, wits_brain brain,
                           wits_loaded* loaded, size_t size) {
  fill(loaded, size);
  return change(runtime, [&](Instance& wits, wits::Runtime& into) {
    check_output(loaded, size);
    const wits::Brain& its = wits.get<BrainObject>(brain).brain;
    give(loaded, size, answer_loaded(wits, load_agent(into, view_of(save, "save"), its)));
  });
}

wits_error wits_host_data_of(wits_instance* instance, wits_text save, wits_text* host_data) {
  clear(host_data);
  return run(instance, [&](Instance& wits) {
    const std::string_view data = wits.take(wits::host_data_of(view_of(save, "save")));
    *needed(host_data, "host_data") = {data.data(), data.size()};
  });
}

wits_error wits_write_save(wits_instance* instance, const char* path, wits_text save) {
  return run(instance, [&](Instance& wits) {
    wits.report(wits::write_save(needed(path, "path"), view_of(save, "save")));
  });
}

wits_error wits_read_save(wits_instance* instance, const char* path, wits_text* save) {
  clear(save);
  return run(instance, [&](Instance& wits) {
    needed(save, "save");
    *save = wits.answer_text(wits.take(wits::read_save(needed(path, "path"))));
  });
}

wits_error wits_reload(wits_runtime runtime, const wits_brain* earlier, const wits_brain* edited,
                       size_t count) {
  return change(runtime, [&](Instance& wits, wits::Runtime& in) {
    array_of(earlier, count, "earlier");
    array_of(edited, count, "edited");
    std::vector<wits::Replacement> replacements;
    for (std::size_t i = 0; i < count; ++i) {
      replacements.push_back(
          {wits.get<BrainObject>(earlier[i]).brain, wits.get<BrainObject>(edited[i]).brain});
    }
    wits.report(reload(in, replacements));
  });
}
