"""Proposing what each file holds: expression, drug responses or annotations."""

import re

from .block import Block
from .choices import Role
from .vocabulary import (
    CLINICAL,
    COMMON_SYMBOL,
    DRUG,
    DRUG_NAME,
    GENE,
    GENE_NAME,
    RESPONSE,
    says,
    share_like,
    words,
)

_DRUG_FILE = re.compile(r"\b(drugs?|compounds?|response|treatment|dtp|prism|ctrp)\b")
_GENE_FILE = re.compile(
    r"\b(expr\w*|genes?|gep|m?rna\w*|tpm|[fr]pkm|counts?|protein|array|transcript\w*)\b"
)
_SAMPLE_FILE = re.compile(r"\b(annot\w*|clinical|meta ?data|pheno\w*|samples?|patients?|info)\b")


def propose_role(name: str, block: Block | None) -> Role | None:
    """None for a table of numbers that could be either expression or drug responses."""
    if block is None:
        return "annotations"
    axes = (block.rows, block.columns)
    headings = [block.corner, *block.rows.details, *block.columns.details]
    drugs = (
        2 * any(share_like(DRUG_NAME, axis.names) > 0.1 for axis in axes)
        + 2 * (says(DRUG, block.corner) or says(RESPONSE, block.measure))
        + 2 * any(says(DRUG, heading) for heading in headings[1:])
        + any(says(RESPONSE, heading) for heading in block.columns.names[:20])
        + 2 * bool(_DRUG_FILE.search(words(name)) or says(RESPONSE, name))
    )
    genes = (
        3 * any(share_like(GENE_NAME, axis.names) > 0.5 for axis in axes)
        + 3 * any(share_like(COMMON_SYMBOL, axis.names) > 0.02 for axis in axes)
        + any(says(GENE, heading) for heading in headings)
        + bool(_GENE_FILE.search(words(name)))
    )
    columns = block.columns.names
    if not block.measure and len(columns) < 200:
        traits = sum(says(CLINICAL, heading) for heading in (*columns, *block.rows.details))
        fields = len(columns) + len(block.rows.details)
        wordy = 2 * len(block.rows.details) >= fields or len(columns) < 3
        across = [*block.rows.names[:200], *block.columns.details]
        clinical = traits >= 0.2 * fields or 2 * sum(says(CLINICAL, n) for n in across) > len(
            across
        )
        samples = 2 * clinical + wordy + bool(_SAMPLE_FILE.search(words(name)))
        if samples > max(drugs, genes):
            return "annotations"
    return None if drugs == genes else "drugs" if drugs > genes else "expression"
