"""One file a criterion. X is a candidate, Y the target, and W ranges over the picks so far."""

from ..criterion import Criterion
from .cmi import CMI
from .cmim import CMIM
from .disr import DISR
from .jim import JIM
from .jmi import JMI
from .jmi3 import JMI3
from .jmim import JMIM
from .mim import MIM
from .mrmr import MRMR
from .njmim import NJMIM

CRITERIA: dict[str, type[Criterion]] = {
    "mim": MIM,
    "cmim": CMIM,
    "cmi": CMI,
    "mrmr": MRMR,
    "jmi": JMI,
    "jmi3": JMI3,
    "disr": DISR,
    "jmim": JMIM,
    "njmim": NJMIM,
    "jim": JIM,
}
