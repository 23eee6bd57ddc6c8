include "constraints_natives.mzn";

% In MiniZinc no item may be its own successor, not even the only one.
predicate fzn_circuit(array[int] of var int: x) =
    if length(x) <= 1 then length(x) = 0 else constraints_circuit(x, min(index_set(x))) endif;
