include "constraints_natives.mzn";

predicate fzn_count_eq(array[int] of var int: x, var int: y, var int: c) =
    if is_fixed(y) then constraints_counts(x, [fix(y)], [c]) else c = sum(it in x)(it = y) endif;
