include "constraints_natives.mzn";

predicate fzn_global_cardinality_low_up(
    array[int] of var int: x, array[int] of int: cover, array[int] of int: lbound, array[int] of int: ubound) =
    forall(i in index_set(cover))(constraints_counts_within(x, [cover[i]], [lbound[i]], [ubound[i]]));
