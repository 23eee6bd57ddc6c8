% Division rounds towards zero, so no negative number leaves a positive remainder.
%> =====UNSATISFIABLE=====
var -50..-1: x;
var -9..9: y;

constraint x mod y > 0 \/ x div 7 * 7 < x;
solve satisfy;
