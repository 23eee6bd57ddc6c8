% The cheapest tree that joins the first and the last of five towns, and the most towns that two roads join.
%> cost = 6, towns = 3;
%> ==========
include "globals.mzn";

array[1..7] of int: from = [1, 1, 2, 3, 4, 2, 3];
array[1..7] of int: to = [2, 3, 4, 4, 5, 5, 3];
array[1..7] of int: price = [2, 1, 3, 3, 2, 9, 0];
array[1..2, 1..5] of var bool: town;
array[1..2, 1..7] of var bool: road;
var int: cost = sum(it in 1..7)(price[it] * road[1, it]);

constraint tree(5, 7, from, to, 1, town[1, ..], road[1, ..]) /\ town[1, 5];
constraint connected(from, to, town[2, ..], road[2, ..]) /\ sum(road[2, ..]) <= 2;
solve minimize cost - sum(town[2, ..]);
output ["cost = \(cost), towns = \(sum(town[2, ..]));\n"];
