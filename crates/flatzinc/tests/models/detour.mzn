% A round from town 0 through as many towns along a road as 22 miles allow: those at miles 0, 3, 7 and 8.
%> towns = 4;
%> ==========
include "globals.mzn";

array[0..5] of int: mile = array1d(0..5, [7, 0, 19, 3, 40, 8]);
array[0..5] of var 0..5: next;
var int: visited = sum(town in 0..5)(next[town] != town);

constraint subcircuit(next) /\ next[0] != 0;
constraint sum(town in 0..5)(abs(mile[town] - mile[next[town]])) <= 22;
solve maximize visited;
output ["towns = \(visited);\n"];
