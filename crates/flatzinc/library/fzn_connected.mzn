include "constraints_natives.mzn";

predicate fzn_connected(
    array[int] of int: from, array[int] of int: to, array[int] of var bool: ns, array[int] of var bool: es) =
    let {
        int: shift = 1 - min(index_set(ns));
        array[int] of int: proper = [e | e in index_set(es) where from[e] != to[e]];
    } in
    exists(ns) /\
    forall(e in index_set(es))(es[e] -> ns[from[e]] /\ ns[to[e]]) /\
    constraints_connected(
        [from[e] + shift | e in proper], [to[e] + shift | e in proper], ns, [es[e] | e in proper]);
