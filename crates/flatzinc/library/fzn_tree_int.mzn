include "constraints_natives.mzn";

predicate fzn_tree(
    int: N, int: E, array[int] of int: from, array[int] of int: to,
    var int: r, array[int] of var bool: ns, array[int] of var bool: es) =
    let { array[int] of int: proper = [e | e in 1..E where from[e] != to[e]] } in
    ns[r] /\
    forall(e in 1..E)(es[e] -> from[e] != to[e] /\ ns[from[e]] /\ ns[to[e]]) /\
    sum(es) = sum(ns) - 1 /\
    constraints_tree([from[e] | e in proper], [to[e] | e in proper], ns, [es[e] | e in proper]);
