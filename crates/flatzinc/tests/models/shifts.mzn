% A week of days (1), nights (2) and rest (3), in which a night is followed by rest.
%> week = [1, 2, 3, 1, 2, 3, 1];
%> ==========
include "globals.mzn";

array[1..7] of var 1..3: week;

constraint regular(week, 2, 3, [| 1, 2, 1 | 0, 0, 1 |], 1, {1});
constraint global_cardinality(week, [1, 2], [3, 2]) /\ count(week, 3) = 2;
constraint forall(day in 1..6)(table([week[day], week[day + 1]], [| 1, 2 | 2, 3 | 3, 1 |]));
constraint alldifferent(week[1..3]) /\ lex_lesseq(week[1..2], week[4..5]);
solve satisfy;
output ["week = \(week);\n"];
