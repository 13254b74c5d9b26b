"""A duel solved as one dense matrix over every moment and every pair of hit points."""

from collections import defaultdict

from flint import fmpq, fmpq_mat
from sympy import Rational

from wmcore.arena.order import fate


def by_matrix(order):
    """The chance of each pair of fates, with the hit points left. It knows nothing of diagonals or of packing."""
    start = (order.start, tuple(fighter.hit_points for fighter in order.fighters))
    states, rows, ends = [start], [], []
    for moment, left in states:
        rows.append(row := defaultdict(fmpq))
        ends.append(end := defaultdict(fmpq))
        for then, side, damage in order.moves(moment):
            for amount, chance in damage.items():
                after = tuple(max(points - amount * (side == n), 0) for n, points in enumerate(left))
                if then.at == "over" or (0 in after and not then.tied):
                    standing = tuple(points > 0 for points in after)
                    end[fate(then, standing, 0), fate(then, standing, 1), after] += fmpq(chance.p, chance.q)
                else:
                    states += [(then, after)] * ((then, after) not in states)
                    row[states.index((then, after))] += fmpq(chance.p, chance.q)
    size = range(len(states))
    visits = fmpq_mat([[int(i == j) - rows[j].get(i, 0) for j in size] for i in size])
    visits = visits.solve(fmpq_mat([[int(i == 0)] for i in size]))
    totals = defaultdict(int)
    for n, end in enumerate(ends):
        for key, chance in end.items():
            totals[key] += Rational(str(visits[n, 0] * chance))
    return totals
