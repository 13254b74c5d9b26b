from wmcore import davidson
from wmcore.davidson.effects import Smoked


def pins():
    yield f"natural {davidson.chart_row('small pistol', 'unskilled').effect(Smoked).lowest_face} can still"
    caliver, pistol, cannon = (
        davidson.transfer("flintlock musket", "master", other)
        for other in ("matchlock caliver", "flintlock pistol", "hand cannon")
    )
    yield f"she is {caliver} with it. With a flintlock pistol, of class A, she is {pistol}."
    yield f"leaves her {cannon}"
