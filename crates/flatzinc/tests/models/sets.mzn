% The one way to split 1 to 6 into a pair and a foursome with these sums.
%> pair = {1,6};
%> ==========
include "globals.mzn";

var set of 1..6: pair;
var set of 1..6: rest;

constraint partition_set([pair, rest], 1..6) /\ card(pair) = 2;
constraint sum(it in rest)(it) = 14 /\ 1 in pair;
solve satisfy;
output ["pair = {", join(",", [show(it) | it in fix(pair)]), "};\n"];
