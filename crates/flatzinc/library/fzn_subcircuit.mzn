include "constraints_natives.mzn";
include "fzn_all_different_int.mzn";

% The items are a permutation, and those that are not their own successors are connected by it.
predicate fzn_subcircuit(array[int] of var int: x) =
    let {
        set of int: nodes = index_set(x);
        int: shift = 1 - min(nodes);
    } in
    forall(i in nodes)(x[i] in nodes) /\
    fzn_all_different_int(x) /\
    constraints_connected(
        [i + shift | i, j in nodes where i != j /\ j in dom(x[i])],
        [j + shift | i, j in nodes where i != j /\ j in dom(x[i])],
        [x[i] != i | i in nodes],
        [x[i] = j | i, j in nodes where i != j /\ j in dom(x[i])]);
