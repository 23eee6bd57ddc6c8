include "constraints_natives.mzn";

predicate fzn_global_cardinality(
    array[int] of var int: x, array[int] of int: cover, array[int] of var int: counts) =
    length(x) >= sum(counts) /\
    if card(array2set(cover)) = length(cover) then
        constraints_counts(x, cover, counts)
    else
        forall(i in index_set(cover))(constraints_counts(x, [cover[i]], [counts[i]]))
    endif;
