% The shortest round of six towns along a road goes to its far end and back.
%> length = 38;
%> ==========
include "globals.mzn";

array[0..5] of int: mile = array1d(0..5, [7, 0, 19, 3, 12, 8]);
array[0..5] of var 0..5: next;
array[0..5] of var 0..5: last;
var int: total = sum(town in 0..5)(abs(mile[town] - mile[next[town]]));

constraint circuit(next) /\ inverse(next, last);
solve minimize total;
output ["length = \(total);\n"];
