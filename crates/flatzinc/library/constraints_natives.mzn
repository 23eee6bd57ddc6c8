% The solver's own constraints, where they differ from MiniZinc's. Arrays reach it flat, and counted from 1.

% Each item is the index of the next, and one round visits them all. The first index is given.
predicate constraints_circuit(array[int] of var int: x, int: first);
predicate constraints_circuit_reif(array[int] of var int: x, int: first, var bool: b);

% The variables spell one of the rows, which are listed end to end.
predicate constraints_table(array[int] of var int: x, array[int] of int: rows);

% An automaton accepts the variables. Its moves are listed by state, and then by symbol.
predicate constraints_regular(
    array[int] of var int: x, int: symbols, array[int] of int: moves, int: first, set of int: accepting);

% Each value, of which no two are the same, is taken so many times.
predicate constraints_counts(
    array[int] of var int: x, array[int] of int: values, array[int] of var int: counts);
predicate constraints_counts_within(
    array[int] of var int: x, array[int] of int: values, array[int] of int: lows, array[int] of int: highs);

% The chosen nodes are joined by the chosen edges between them. No edge may be a loop.
predicate constraints_connected(
    array[int] of int: from, array[int] of int: to, array[int] of var bool: ns, array[int] of var bool: es);
predicate constraints_tree(
    array[int] of int: from, array[int] of int: to, array[int] of var bool: ns, array[int] of var bool: es);
