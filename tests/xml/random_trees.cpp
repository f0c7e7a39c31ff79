#include "xml/random_trees.hpp"

namespace wits::test {
namespace {

constexpr int last_tree = 2;

}  // namespace

std::string RandomTrees::part(char letter) {
  switch (letter) {
    case 'k': return pick({"a", "b", "c"});
    case 'K': return pick({"a", "b", "c", "@a"});
    case 'd': return pick({"0", "1", "2", "3"});
    case 'w': return pick({"red", "go", "stop"});
    case 'b': return pick({"true", "false"});
    case 'm': return pick({"0", "10", "30", "70"});
    case 'e': return pick({"SUCCESS", "FAILURE", "SKIPPED", "RUNNING"});
    case 'l': return fill(pick({"$d", "-1", "{$k}"}));
    case 'c': return fill(pick({"$d", "2.0", "$w", "{$K}", "{m}"}));
    case 'p': return fill(pick({"{=}", "{$K}", "$d"}));
    case 'n':
      return fill(pick({"$K", "$K", "$d", "$K + $n", "$K - 0x2", "-$K", "~$K", "($K ^ $n)",
                        "($K | 2 * $d)", "($t ? $K : $d)"}));
    case 't':
      return fill(pick({"$K != $d", "$K > $d", "$K &amp; 1 == 0", "0 &lt; $n &lt;= 3", "!($t)",
                        "$t || $K >= $K", "$K &amp;&amp; r / 2 &lt; $n", "s .. 1 != '$w1'"}));
    default:
      return fill(pick({"$K = $n &amp; 3", "$k := $d", "$k += 1", "$k -= 1; $s", "r /= 2",
                        "r *= -2", "s = '$w'", "@g := s + '!'", "_own := $t"}));
  }
}

std::string RandomTrees::fill(const std::string& pattern) {
  std::string text;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    text += pattern[i] == '$' ? part(pattern[++i]) : pattern.substr(i, 1);
  }
  return text;
}

std::string RandomTrees::conditions() {
  std::string text;
  for (const char* const name : {"_failureIf", "_successIf", "_skipIf", "_while"}) {
    if (below(20) == 0) text += join(" ", name, "=\"$t\"");
  }
  for (const char* const name : {"_onSuccess", "_onFailure", "_post", "_onHalted"}) {
    if (below(calm_ && name[3] != 'H' ? 50 : 10) == 0) text += join(" ", name, "=\"$s\"");
  }
  return text;
}

std::string RandomTrees::leaf() {
  if (tree_ < last_tree && below(8) == 0) {
    return join("SubTree ID=\"Tree", tree_ + 1, "\" ",
                pick({R"(_autoremap="true")", R"(_autoremap="true" b="$p")",
                      R"(a="$p" b="$p" c="$p" r="0.5" s="$w" m="{=}")",
                      R"(a="$p" b="$p" c="$p" r="{r}" s="{=}")"}));
  }
  if (below(calm_ ? 8 : 2) == 0) {
    return pick({"A", "A", "B", "B", R"(Script code="$s")", R"(UnsetBlackboard key="m")",
                 R"(SetBlackboard output_key="m" value="$c")"});
  }
  return pick({R"(ScriptCondition code="$t")", R"(ScriptCondition code="$t")",
               R"(Odd value="{$K}")", R"(WasEntryUpdated entry="$K")", "AlwaysSuccess",
               "AlwaysFailure", R"(Sleep msec="$m")", R"(Nap ticks="1")", R"(Nap ticks="9")",
               R"(Walk ticks="4")"});
}

std::string RandomTrees::control(int children) {
  if (children == 1) {
    return pick({"Inverter", "ForceSuccess", "ForceFailure", "KeepRunningUntilFailure",
                 R"(Repeat num_cycles="$l")", R"(RetryUntilSuccessful num_attempts="$l")",
                 R"(RunOnce then_skip="$b")", R"(Precondition if="$t" else="$e")",
                 R"(LoopInt queue="$d;$d" value="{$k}" if_empty="$e")",
                 R"(LoopString queue="$w;$w;$w" value="{s}")", R"(LoopBool queue="$b" value="{c}")",
                 R"(LoopDouble queue="0.5;-2" value="{r}")", R"(SkipUnlessUpdated entry="{$K}")",
                 R"(WaitValueUpdate entry="$K")", R"(Timeout msec="$m")",
                 R"(Delay delay_msec="$m")"});
  }
  if (children <= 3 && below(4) == 0) return pick({"IfThenElse", "WhileDoElse", "WhileDoElse"});
  if (children >= 3 && below(5) == 0) {
    std::string text = join("Switch", children - 1, " variable=\"{", pick({"$K", "s", "m"}), "}\"");
    for (int number = 1; number < children; ++number) text += join(" case_", number, "=\"$c\"");
    return text;
  }
  const std::string count = pick({"1", "2", "-1", "-2"});
  return pick({"Sequence", "Fallback", "ReactiveSequence", "ReactiveFallback", "ReactiveSequence",
               "ReactiveFallback", "AsyncSequence", "AsyncFallback", "SequenceWithMemory",
               "Parallel success_count=\"" + count + '"', "Parallel failure_count=\"" + count + '"',
               "ParallelAll max_failures=\"" + count + '"', R"(TryCatch catch_on_halt="$b")"});
}

std::string RandomTrees::node(int depth) {
  const int children = depth == 0 || below(depth * 3) == 0 ? 0 : std::max(below(5), 1);
  const std::string head = children == 0 ? leaf() : control(children);
  std::string text = join("<", fill(head + conditions()), ">");
  for (int child = 0; child < children; ++child) text += node(depth - 1);
  return join(text, "</", head.substr(0, head.find(' ')), ">\n");
}

std::string RandomTrees::file() {
  std::string text = "<root BTCPP_format=\"4\" main_tree_to_execute=\"Main\">\n";
  for (tree_ = 0; tree_ <= last_tree; ++tree_) {
    const std::string id = tree_ == 0 ? "Main" : join("Tree", tree_);
    if (tree_ != 0 && text.find(id) == std::string::npos) break;
    const int depth = tree_ == 0 ? 2 + below(3) : 1 + below(2);
    text += join("<BehaviorTree ID=\"", id, "\">\n", node(depth), "</BehaviorTree>\n");
  }
  return text + "</root>\n";
}

}  // namespace wits::test
