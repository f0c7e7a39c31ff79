#include "tree/sketch.hpp"

namespace wits::test {
namespace {

class Sketcher {
 public:
  explicit Sketcher(Dice& dice) : dice_(dice), restless_(dice.one_in(3)), deep_(dice.one_in(4)) {
    // Conditions and things that sleep are what tell sleeping from polling.
    leaves_ = {Op::check,
               dice.pick(std::array{Op::instruction, Op::sleeping, Op::batched, Op::wait})};
    for (int more = dice.between(1, 6); more > 0; --more)
      leaves_.push_back(any_op(Op::check, Op::instruction));
    parents_ = {dice.pick(std::array{Op::priority, Op::reactive_sequence}),
                dice.pick(std::array{Op::sequence, Op::selector, Op::guard})};
    for (int more = dice.between(1, 6); more > 0; --more)
      parents_.push_back(any_op(Op::guard, Op::machine));
  }

  BrainSketch brain(int size) {
    BrainSketch made{node(size), {}, !dice_.one_in(10), dice_.one_in(4) ? dice_.between(1, 29) : 0};
    for (int experts = dice_.one_in(5) ? dice_.between(1, 2) : 0; experts > 0; --experts) {
      Sketch& expert = made.experts.emplace_back(blank(Op::expert));
      for (int actions = dice_.between(1, 2); actions > 0; --actions)
        expert.children.push_back(node(dice_.between(1, 5)));
    }
    return made;
  }

 private:
  Sketch node(int size) {
    Sketch made = blank(dice_.pick(size <= 1 ? leaves_ : parents_));
    if (made.op == Op::despawn && !dice_.one_in(4)) made.op = Op::check;
    if (made.op == Op::use) {
      call(made, size);
    } else if (made.op == Op::machine) {
      add_states(made, size);
    } else if (made.op >= Op::sequence) {
      add_branches(made, size);
    } else if (made.op >= Op::guard) {
      made.children.push_back(node(size - 1));
    }
    if ((made.op == Op::repeat || made.op == Op::retry) && dice_.one_in(3)) make_endless(made);
    return made;
  }

  Op any_op(Op first, Op last) {
    return static_cast<Op>(dice_.between(static_cast<int>(first), static_cast<int>(last)));
  }

  Slot writable() {
    if (in_behavior_ && dice_.one_in(3)) return parameter;
    return static_cast<Slot>(dice_.between(key_a, dice_.one_in(3) ? global : key_c));
  }
  Slot readable() {
    return dice_.one_in(12) ? dice_.pick(std::array{pending, message}) : writable();
  }
  Amount amount() { return {dice_.one_in(3), readable(), dice_.below(4)}; }

  Condition condition() {
    const int last = restless_ && dice_.one_in(2) ? Condition::coin : Condition::either;
    return {static_cast<Condition::Form>(dice_.between(Condition::below, last)), readable(),
            readable(), dice_.between(1, 3)};
  }

  Sketch blank(Op op) {
    return {.op = op,
            .id = ++last_id_,
            .hooked = dice_.one_in(3),
            .condition = condition(),
            .key = writable(),
            .amount = amount()};
  }

  void add_branches(Sketch& parent, int size) {
    const int count = dice_.between(size > 2 ? 2 : 1, std::min(size - 1, 4));
    const bool unranked = dice_.one_in(2);
    const bool computed = dice_.one_in(3);
    const int trunk = dice_.between(1, count);
    for (int left = count, room = size - 1; left > 0; --left) {
      const int most = room - left + 1;
      int taken = left == 1 ? room : dice_.between(1, most);
      if (deep_) taken = left == trunk ? most : 1;
      room -= taken;
      parent.children.push_back(node(taken));
      if (parent.op == Op::priority && unranked) continue;
      parent.children.back().share = {computed && dice_.one_in(2), readable(), dice_.below(3)};
    }
    parent.amount = {dice_.one_in(6), readable(),
                     dice_.one_in(2) ? -1 : dice_.between(-count, count)};
    parent.failures = {dice_.one_in(6), readable(), dice_.between(-1, count)};
  }

  /// A pause in every turn keeps the loop from spinning.
  void make_endless(Sketch& loop) {
    Sketch turn = blank(Op::sequence);
    turn.children = {blank(Op::wait), loop.children[0]};
    turn.children[0].amount = {.number = 1};
    loop.amount = {.number = -1};
    loop.children = {turn};
  }

  void call(Sketch& use, int size) {
    if (behaviors_.empty() || dice_.one_in(2)) {
      const bool outer = std::exchange(in_behavior_, true);
      use.children.push_back(node(size - 1));
      in_behavior_ = outer;
      behaviors_.push_back(use);
      return;
    }
    const Slot key = use.key;
    use = dice_.pick(behaviors_);
    use.key = key;
  }

  void add_transitions(Sketch& from, int count, int states) {
    for (; count > 0; --count) {
      Sketch transition = blank(Op::transition);
      transition.id = dice_.between(dice_.one_in(2) ? Sketch::to_failure : 0, states - 1);
      transition.on = static_cast<Sketch::On>(dice_.one_in(2) ? 0 : dice_.below(4));
      if (transition.on != Sketch::on_tick && dice_.one_in(2)) transition.condition = {};
      from.children.push_back(transition);
    }
  }

  void add_states(Sketch& machine, int size) {
    const int states = dice_.between(1, 3);
    for (int i = 0; i < states; ++i) {
      Sketch state = blank(Op::state);
      for (int part = 0; part < 3; ++part) {
        const bool present = part == 1 ? !dice_.one_in(5) : dice_.one_in(2);
        state.children.push_back(present ? node(dice_.between(1, std::max(1, size / (states + 1))))
                                         : Sketch());
      }
      add_transitions(state, dice_.below(3), states);
      machine.children.push_back(state);
    }
    add_transitions(machine, dice_.below(2), states);
  }

  Dice& dice_;
  bool restless_;  ///< Whether conditions may read the clock and draw numbers.
  bool deep_;      ///< Whether a control gives nearly all its room to one child.
  bool in_behavior_ = false;
  int last_id_ = 0;
  std::vector<Op> leaves_;
  std::vector<Op> parents_;
  std::vector<Sketch> behaviors_;
};

}  // namespace

BrainSketch random_sketch(Dice& dice, int size) { return Sketcher(dice).brain(size); }

}  // namespace wits::test
