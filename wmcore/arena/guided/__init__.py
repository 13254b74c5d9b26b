"""A fight under Murphy's or Davidson's rules, walked one die at a time along the steps that the solver folds."""
