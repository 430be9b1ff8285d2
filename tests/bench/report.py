"""Figures, and the table that they go in."""

import statistics

median = statistics.median


def p99(samples):
    return statistics.quantiles(samples, n=100)[98]


def row(measure, ours, unit, stock=None):
    beside = "" if stock is None else f"{stock:9.2f} {unit:3}  {ours / stock:6.2f}"
    print(f"{measure:58}{ours:9.2f} {unit:3}{beside}", flush=True)


def heading(title, against="stock"):
    beside = f"{against:>13}{'ratio':>12}" if against else ""
    print(f"\n{title:58}{'genius':>9}{beside}", flush=True)
