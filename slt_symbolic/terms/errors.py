"""What can go wrong while a term is built."""


class TermError(ValueError):
    """The pieces do not make a term: a float, a wrong sort, a name with two meanings."""
