# Turns the run of scripts/kernel-figures into Markdown. A row that is missing misses its target.

def types: ["I8", "I16", "I32", "I64", "I128", "F32", "F64"];
def sizes: [65536, 1048576, 16777216, 268435456];
def positions: [0, 0.01, 0.04, 0.1, 0.5, 1];

def summary($tag): first(.summaries[]? | select(.tag == $tag) | .data[0].value | tonumber) // null;
def axis($names): first(.axis_values[] | select(.name | IN($names[])) | .value) // null;

def rows:
  .benchmarks[] | (.name | sub("\\.bench"; "") | rtrimstr(".base")) as $name | .states[]
  | {name: $name,
     type: axis(["T{ct}"]),
     size: (axis(["Elements"]) | tonumber),
     at: (axis(["CommonPrefixRatio", "MatchPosition", "Selectivity", "Arrays"]) // 1 | tonumber),
     passed: (.warpmark.check == "passed"),
     time: summary("nv/cold/time/gpu/mean"),
     noise: summary("nv/cold/time/gpu/stdev/relative"),
     rate: summary("nv/cold/bw/global/bytes_per_second")};

def key($name; $case): "\($name) \($case.type) \($case.size) \($case.at)";

# The fastest row of the named benchmarks for a case. The input is the index of rows. A benchmark
# with an axis of its own has several rows for one case.
def best($names; $case):
  [.[key($names[]; $case)]] | if all then add | min_by(.time) else null end;

def fixed($digits):
  if . == null then "none"
  else pow(10; $digits) as $scale | (. * $scale | round) as $whole
    | "\($whole / $scale | floor).\($whole % $scale + $scale | tostring | .[1:])"
  end;
def if_all(f): if all then f else null end;
def geometric_mean: if_all(map(log) | add / length | exp);
def verdict: if . then "met" else "MISSED" end;
def line: "| \(map(tostring) | join(" | ")) |";
def heading: line, (map("---") | line);

def share_of_ceiling($goal; $type):
  {type: $type, size: sizes[-1]} as $case
  | [best([$goal.name]; $case + {at: $goal.at}), best([$goal.ceiling]; $case + {at: $goal.arrays})]
  | if_all(100 * .[0].rate / .[1].rate);

def ceiling_goals:
  {ceiling: "native.ceiling.read", arrays: 1, at: 1, percent: 90} as $read
  | ($read + {ceiling: "native.ceiling.copy"}) as $copy
  | ($read + {name: "native.equal.basic", arrays: 2}),
    ($read + {name: "native.\("min", "max", "minmax")_element.basic"}),
    ($copy + {name: "native.\("adjacent_difference", "copy").basic"}),
    ($copy + {name: "native.copy.if", at: (0.1, 0.5, 0.9), percent: 75});

def ceiling_table:
  (["Share of the ceiling at 2^28"] + types + ["Target"] | heading),
  (ceiling_goals as $goal | [share_of_ceiling($goal; types[])] as $shares
   | [$goal.name + (if $goal.at == 1 then "" else ", \($goal.at * 100)% kept" end)]
     + ($shares | map(fixed(1) + "%"))
     + ["\($goal.percent)%: \($shares | all(. != null and . >= $goal.percent) | verdict)"]
   | line);

# Variants that return to the host are compared with Thrust, and those that leave the result on the
# device with CUB.
def contests:
  {types: types, at: [1]} + (
    ({algorithm: "equal"}, {algorithm: "equal_epsilon", types: ["F32", "F64"]}
     | . + {variant: "to_host", peers: ["thrust.\("basic", "all_of", "count_if")"], at: positions}),
    {algorithm: "find_if", variant: "to_host", peers: ["thrust.basic"], at: [0, 0.5, 1]},
    ({algorithm: "\("min", "max", "minmax")_element"}
     | . + ({variant: "to_host", peers: ["thrust.basic"]}, {variant: "basic", peers: ["cub.basic"]})),
    {algorithm: "adjacent_difference", variant: "basic", peers: ["thrust.basic", "cub.subtract_left"]},
    {algorithm: "copy", variant: "basic", peers: ["thrust.basic", "cub.memcpy"]},
    ({algorithm: "copy", at: [0.1, 0.5, 0.9]}
     | . + ({variant: "if_to_host", peers: ["thrust.if"]}, {variant: "if", peers: ["cub.if"]})));

def native_name: "native.\(.algorithm).\(.variant)";

# SLOW is the noise rule of `warpmark compare`.
def matches($contest):
  ($contest.peers | map(split(".") | "\(.[0]).\($contest.algorithm).\(.[1])")) as $peers
  | {type: $contest.types[], size: sizes[], at: $contest.at[]} as $case
  | [best([$contest | native_name]; $case), best($peers; $case)]
  | if_all({gain: (.[1].time / .[0].time), slow: (.[0].time / .[1].time - 1 > (map(.noise) | min))})
    // {slow: true}
  | . + $case;

def peer_table:
  (["Speed-up", "Over the best of", "Rows", "Geometric mean", "Least", "No row SLOW"] | heading),
  (contests as $contest | [matches($contest)]
   | map(select(.slow) | " \(.type)/2^\(.size | log2)/\(.at)") as $slow
   | [($contest | native_name), ($contest.peers | join(", ")), length,
      (map(.gain) | (geometric_mean, min) | fixed(2)), ($slow == [] | verdict) + ($slow | add)]
   | line);

def headline($algorithm; $target):
  first(contests | select(.algorithm == $algorithm and .variant == "to_host")) as $contest
  | ([matches($contest + {at: [1]}) | .gain] | geometric_mean) as $gain
  | "- `\($algorithm)`, over its 28 rows that read everything: \($gain | fixed(2)) times the best"
    + " of Thrust. Target \($target): \($gain != null and $gain >= $target | verdict).";

[rows] as $rows
| ($rows | map(select(.passed and .time))) as $sound
| ($sound | group_by(key(.name; .)) | map({key: key(.[0].name; .[0]), value: .}) | from_entries)
| ceiling_table, "", peer_table, "",
  headline("minmax_element"; 2), headline("equal"; 1.4),
  "- Rows timed with their check passed: \($sound | length) of \($rows | length)."
    + " Target all: \(($sound | length) == ($rows | length) | verdict)."
