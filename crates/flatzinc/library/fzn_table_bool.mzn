include "constraints_natives.mzn";

predicate fzn_table_bool(array[int] of var bool: x, array[int, int] of bool: t) =
    if length(x) = 0 then true else constraints_table([bool2int(it) | it in x], [bool2int(it) | it in t]) endif;
