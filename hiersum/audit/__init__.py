"""What a site's owner would want to mend. `checks.audit` finds it, with NumPy and no I/O."""

from hiersum.audit.findings import Audit, Fault, Finding, Related
from hiersum.audit.inspected import Inspected, lineages

__all__ = ["Audit", "Fault", "Finding", "Inspected", "Related", "lineages"]
