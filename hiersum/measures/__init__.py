"""The measures of the two papers. No I/O."""

from hiersum.measures.detection import detection
from hiersum.measures.hierarchy import chr_costs, cophenetic
from hiersum.measures.utility import random_utility, relative_utility, scaled

__all__ = ["chr_costs", "cophenetic", "detection", "random_utility", "relative_utility", "scaled"]
