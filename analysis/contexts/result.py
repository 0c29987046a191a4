"""What a mining job leaves behind."""

from dataclasses import dataclass
from functools import cached_property

from ..arrays import Flags, Floats, Integers
from .conditioning import Conditioner
from .genes import GeneChoice
from .parameters import ContextParameters
from .states import States


@dataclass(frozen=True, eq=False)
class ContextResult:
    """Every context at any p-value, most driven genes first.

    Edges are not kept: there can be genes² of them, and the states give back those of any
    contexts in milliseconds. A result therefore takes about a byte per gene and sample.
    """

    parameters: ContextParameters
    genes: GeneChoice
    states: States
    """`genes.kept` × the dataset's samples."""
    candidates: int
    """How many vertices were tried as drivers. Those that drive a gene are the contexts."""
    drivers: Integers
    """The vertex of each context: 3 · its row of `states` + its state + 1."""
    sizes: Integers
    driven: Integers
    p_values: Floats
    p_is_bound: Flags
    """No resample was a hit, so the p-value is shown as "≤"."""
    q_values: Floats

    @cached_property
    def conditioner(self) -> Conditioner:
        return Conditioner(self.states, self.parameters)
