include "fzn_all_different_int.mzn";

% Each pair of equalities becomes one pair of clauses.
predicate fzn_inverse(array[int] of var int: f, array[int] of var int: invf) =
    forall(i in index_set(f))(f[i] in index_set(invf)) /\
    forall(j in index_set(invf))(invf[j] in index_set(f)) /\
    forall(i in index_set(f), j in index_set(invf))(f[i] = j <-> invf[j] = i) /\
    fzn_all_different_int(f);
