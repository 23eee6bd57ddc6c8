% The solver has no set variables, so MiniZinc turns each into Booleans.
include "nosets.mzn";

% A sum that need only hold when a Boolean is true takes half the work.
predicate int_lin_le_imp(array[int] of int: as, array[int] of var int: bs, int: c, var bool: r);
predicate int_lin_eq_imp(array[int] of int: as, array[int] of var int: bs, int: c, var bool: r);
predicate int_lin_ne_imp(array[int] of int: as, array[int] of var int: bs, int: c, var bool: r);
