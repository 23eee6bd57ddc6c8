% Five jobs share three people, and the first two share an oven.
%> end = 9;
%> ==========
include "globals.mzn";

array[1..5] of int: hours = [3, 4, 2, 5, 2];
array[1..5] of int: people = [2, 1, 3, 1, 2];
array[1..5] of var 0..20: start;
var 0..30: end = max(job in 1..5)(start[job] + hours[job]);

constraint cumulative(start, hours, people, 3);
constraint disjunctive(start[1..2], hours[1..2]);
solve :: int_search(start, smallest, indomain_min) minimize end;
output ["end = \(end);\n"];
